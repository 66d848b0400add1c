"""Matches what someone answers with what a prompt offers."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tussle.events.commands import Command, Order

ENVELOPE = frozenset({"actor", "rolls", "prompt", "expected_version", "nonce"})


def matching(options: Iterable[Command], answer: Command | Order) -> Command | None:
    """The option that is exactly `answer`, or else the first that fills in what it left out."""
    given: dict[str, Any] = to_builtins(answer)
    wanted = {field: value for field, value in given.items() if field not in ENVELOPE}.items()
    first = None
    for option in options:
        if option.action == answer.action and wanted <= (offered := to_builtins(option).items()):
            if len(offered) == len(wanted):
                return option
            first = first or option
    return first


def completed(answer: Command, option: Command, prompt: str) -> Command:
    """The command as it is stored: the whole option, in the answer's envelope."""
    return replace(
        option,
        actor=answer.actor,
        prompt=prompt,
        rolls=answer.rolls,
        expected_version=answer.expected_version,
        nonce=answer.nonce,
    )
