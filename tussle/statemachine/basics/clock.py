"""Deadlines. They derive from the stamps of commands, so replaying a fight gives the same ones."""

from collections.abc import Sequence

from tussle import limits
from tussle.events.commands import UNATTENDED_SENDERS, Stamp
from tussle.events.facts import (
    BeatStarted,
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
    Undone,
)
from tussle.projections.state import Encounter

_CROWD = 100


def unattended_limit(state: Encounter) -> int:
    """How many commands in a row nobody need send. A crowd takes many between a player's turns."""
    return limits.UNATTENDED_COMMANDS * (1 + len(state.combatants) // _CROWD)


def has_written_enough(state: Encounter, new: int = 0) -> bool:
    """Whether commands that nobody sent must stop for the events that they have written."""
    most = limits.UNATTENDED_EVENTS + _CROWD * len(state.combatants)
    return state.version + new - state.attended_at >= most


def changes(
    state: Encounter,
    terms: Terms,
    new: Sequence[Fact],
    stamp: Stamp,
    *,
    shared: bool = False,
    counts_events: bool = False,
) -> list[ClockSet]:
    """How the clock changes when `new` follows `state`.

    Each prompt, turn and beat has its full time. So has a turn that goes on after a prompt, since
    the wait was somebody else's. But a clock that is `shared` by a whole round runs on meanwhile.
    """
    kinds = {type(fact) for fact in new}
    if Finished in kinds or state.status == "ended":
        return []
    asks = terms.prompts == "ask"
    answered = asks and isinstance(new[0], Commanded) and new[0].command.prompt is not None
    left = state.left_ms if state.deadline is None else state.deadline - stamp.at
    then = state.then_ms
    if _begins_a_turn(state, new) or (answered and not (shared and then is not None)):
        left, then = terms.turn_ms, None
    elif answered and left is not None and then is not None:
        left, then = left + then, None
    if asks and Prompted in kinds:
        time = terms.prompt_ms or (terms.turn_ms if shared else None)
        left, then = time, left - time if shared and left is not None and time else None

    paused = Paused in kinds or (state.status == "paused" and Resumed not in kinds)
    abandoned = stamp.sender in UNATTENDED_SENDERS and (
        state.unattended + 1 >= unattended_limit(state)
        or (counts_events and has_written_enough(state, len(new)))
    )
    if left is None:
        clock = ClockSet()
    elif paused or abandoned:
        clock = ClockSet(left_ms=max(left, 0), then_ms=then)
    else:
        clock = ClockSet(deadline=stamp.at + left, then_ms=then)
    was = ClockSet(state.deadline, state.left_ms, then_ms=state.then_ms)
    return [] if clock == was else [clock]


def _begins_a_turn(state: Encounter, new: Sequence[Fact]) -> bool:
    """An undo that only withdraws a deferred command leaves the prompt open, and its clock."""
    return any(
        isinstance(fact, (TurnStarted, RoundStarted))
        or (isinstance(fact, BeatStarted) and not fact.overtime)
        or (isinstance(fact, Undone) and not state.deferred)
        for fact in new
    )
