"""Deadlines. They derive from the stamps of commands, so replaying a fight gives the same ones."""

from collections.abc import Sequence

from tussle import limits
from tussle.events.commands import UNATTENDED_SENDERS, Stamp
from tussle.events.facts import (
    ClockSet,
    Commanded,
    Fact,
    Finished,
    Paused,
    Prompted,
    Resumed,
    RoundStarted,
    Terms,
    TurnStarted,
)
from tussle.projections.state import Encounter

_CROWD = 100


def unattended_limit(state: Encounter) -> int:
    """How many commands in a row nobody need send. A crowd takes many between a player's turns."""
    return limits.UNATTENDED_COMMANDS * (1 + len(state.combatants) // _CROWD)


def changes(state: Encounter, terms: Terms, new: Sequence[Fact], stamp: Stamp) -> list[ClockSet]:
    """How the clock changes when `new` follows `state`.

    Each prompt and each turn has its full time. So has a turn that goes on after a prompt, since
    the wait was somebody else's.
    """
    kinds = {type(fact) for fact in new}
    if Finished in kinds or state.status == "ended":
        return []
    answered = isinstance(new[0], Commanded) and new[0].command.prompt is not None
    if Prompted in kinds:
        left = terms.prompt_ms
    elif answered or kinds & {TurnStarted, RoundStarted}:
        left = terms.turn_ms
    elif state.deadline is not None:
        left = state.deadline - stamp.at
    else:
        left = state.left_ms

    paused = Paused in kinds or (state.status == "paused" and Resumed not in kinds)
    abandoned = stamp.sender in UNATTENDED_SENDERS and state.unattended + 1 >= unattended_limit(
        state
    )
    if left is None:
        clock = ClockSet()
    elif paused or abandoned:
        clock = ClockSet(left_ms=max(left, 0))
    else:
        clock = ClockSet(deadline=stamp.at + left)
    return [] if clock == ClockSet(state.deadline, state.left_ms) else [clock]
