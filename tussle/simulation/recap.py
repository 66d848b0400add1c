"""What one fight came to, read from its events."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tussle.events.codec import Event
from tussle.events.facts import NO_STATUS, Damaged, Surrendered, Transitioned, TurnStarted
from tussle.projections.state import RESTING, Encounter
from tussle.statemachine import registry

_OUT = ("unconscious", "apparently_dead", "dead")
_HARMLESS = frozenset((*RESTING.values(), NO_STATUS, *_OUT))


class Ending(NamedTuple):
    """How the last loser went down or was put out, and what last hurt them, or else its cause."""

    state: str
    cause: str


class Recap(NamedTuple):
    """`first` is the team that had the first turn.

    `suffered` has the team that suffered each condition first, and `final` has the conditions that
    the last loser was in on going down.
    """

    result: Literal["won", "draw", "unfinished"]
    winner: str | None
    rounds: int
    first: str | None
    ending: Ending | None
    suffered: dict[str, str]
    final: frozenset[str]


def recap_of(events: Iterable[Event], state: Encounter, rounds: int) -> Recap:
    """A fight that has entered a round past `rounds` counts as cut off, even if it ended there."""
    first = ending = None
    statuses = registry.bind(state).statuses.values()
    untold = _HARMLESS | {status.name for status in statuses if status.fleeting}
    final: frozenset[str] = frozenset()
    suffered: dict[str, str] = {}
    hurt_by: dict[str, str] = {}
    now: dict[str, dict[tuple[str | None, ...], str]] = {id: {} for id in state.combatants}
    for event in events:
        match fact := event.fact:
            case TurnStarted() if first is None and fact.combatant:
                first = state.who(fact.combatant).team
            case Damaged() if any(fact.lost.values()):
                hurt_by[fact.combatant] = fact.cause
            case Surrendered(combatant=id, out=str(out)) if state.who(id).team != state.winner:
                ending = Ending(f"out_by_{out}", hurt_by.get(id, "nothing"))
                final = frozenset(now[id].values()) - untold
            case Transitioned() if fact.cause != "carry":
                states, team = now[fact.combatant], state.who(fact.combatant).team
                was_fighting = states.get(("awareness", None, None)) not in _OUT
                if fact.to in _OUT and team != state.winner and was_fighting:
                    ending = Ending(fact.to, hurt_by.get(fact.combatant, fact.cause))
                    final = frozenset(states.values()) - untold
                elif fact.to not in untold and was_fighting:
                    suffered.setdefault(fact.to, team)
                states[fact.machine, fact.holder, fact.part] = fact.to
    if state.status != "ended" or state.round > rounds:
        return Recap("unfinished", None, rounds, first, None, {}, frozenset())
    if state.winner is None:
        return Recap("draw", None, state.round, first, None, {}, frozenset())
    return Recap("won", state.winner, state.round, first, ending, suffered, final)
