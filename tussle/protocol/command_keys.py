"""What the client adds to a command, so that it is played once and nobody can foresee its dice.

The service leaves the client's nonce out when it compares a retry with the first attempt. So a
caller, who never saw that nonce, can send the command again with the same key.
"""

import secrets
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tussle.events.commands import Command

_MADE_HERE = "client-"

Sent = Mapping[str, Any] | Command


def made_safe(command: Sent, key: str | None) -> tuple[Sent, str | None]:
    """The command with a nonce, and its key. A caller's own nonce needs no key beside it."""
    nonce = _MADE_HERE + secrets.token_hex(16)
    if isinstance(command, Command) and not command.nonce:
        return replace(command, nonce=nonce), key or secrets.token_hex(16)
    if isinstance(command, Mapping) and not command.get("nonce"):
        return {**command, "nonce": nonce}, key or secrets.token_hex(16)
    return command, key or None


def as_written(command: Command) -> Command:
    """The command before `made_safe`."""
    added = command.nonce and command.nonce.startswith(_MADE_HERE)
    return replace(command, nonce=None) if added else command
