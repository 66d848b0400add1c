"""Matches what someone answers with what a prompt offers."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tussle.errors import NotAllowed
from tussle.events.commands import Command, Order
from tussle.messages import OR, Phrase, Reason, Why
from tussle.projections.state import Combatant

ENVELOPE = frozenset({"actor", "rolls", "prompt", "expected_version", "nonce"})


def matching(options: Iterable[Command], answer: Command | Order) -> Command | None:
    """The option that is exactly `answer`, or else the first that fills in what it left out."""
    given: dict[str, Any] = to_builtins(answer)
    for field in ENVELOPE:
        given.pop(field, None)
    wanted, first = given.items(), None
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


_NOT_AN_ANSWER = Why("not_an_answer", "That {action} is not an answer here.")
_OPEN_ANSWERS = Phrase("clause.open_answers", " {who} can answer {answers}.")


def wrong_answer(
    who: Combatant, options: Iterable[Command], tried: Command, reason: Reason | str | None
) -> NotAllowed:
    *others, last = dict.fromkeys(option.action for option in options)
    advice = _OPEN_ANSWERS(who=who, answers=OR(first=others, second=last))
    reason = reason or _NOT_AN_ANSWER(action=tried.action)
    if isinstance(reason, str):
        return NotAllowed(f"{reason}{advice}")
    return NotAllowed(reason.phrase(**reason.values, advice=advice))
