"""The idempotency keys that the client makes, and the nonce that goes with each.

The nonce follows from the key, and the service leaves it out when it compares a retry with the
first attempt. So a caller, who never saw the nonce, can send the command again with an error's
`idempotency_key`. A key of the caller's own may be easy to guess, so it gets no nonce.
"""

import re
import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from tussle.events.commands import Command

_MADE_HERE = re.compile(r"tussle-client-[0-9a-f]{32}")


def new_key(command: Mapping[str, Any] | Command) -> str | None:
    """None if the command has a nonce, which the service then takes as its key."""
    nonce = command.get("nonce") if isinstance(command, Mapping) else getattr(command, "nonce", "")
    return None if nonce else f"tussle-client-{secrets.token_hex(16)}"


def with_nonce(
    command: Mapping[str, Any] | Command, key: str | None
) -> Mapping[str, Any] | Command:
    if key is None or not _MADE_HERE.fullmatch(key):
        return command
    nonce = _nonce_of(key)
    if isinstance(command, Command) and command.nonce is None:
        return replace(command, nonce=nonce)
    if isinstance(command, Mapping) and command.get("nonce") is None:
        return {**command, "nonce": nonce}
    return command


def as_written(command: Command, key: str) -> Command:
    """The command before `with_nonce`."""
    added = command.nonce is not None and command.nonce == _nonce_of(key)
    return replace(command, nonce=None) if added else command


def _nonce_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:32]
