"""The states that `undo` can go back to."""

from msgspec.structs import astuple

from tussle import limits
from tussle.events.facts import Undone
from tussle.projections.state import Encounter, Saved

_OF_THE_PRESENT = frozenset(
    {"version", "at", "terms", "deadline", "left_ms", "then_ms", "unattended", "quiet_since"}
    | {"deferred", "saved", "undone", "unjoined", "binding", "attended_at"}
)
"""No undo takes these back."""


def save(state: Encounter, *, beat: bool = False) -> None:
    """Keeps the state as it is before the next event."""
    earlier = state.kept()
    earlier.saved = ()
    state.saved = (*state.saved[1 - limits.UNDO :], Saved(state.version + 1, beat, earlier))


def restore(state: Encounter, fact: Undone) -> None:
    """A command that still waits has had no effect, so it is only withdrawn."""
    state.undone = (*(old for old in state.undone if old[0] < fact.first), (fact.first, fact.last))
    if state.deferred and state.deferred[-1][0] == fact.first:
        state.deferred = state.deferred[:-1]
        return
    state.unjoined = state.unjoined | {id: state.combatants[id] for id in fact.unjoined}
    earlier, state.saved = state.saved[-1].state.copy(), state.saved[:-1]
    for name, value in zip(earlier.__struct_fields__, astuple(earlier), strict=True):
        if name not in _OF_THE_PRESENT:
            setattr(state, name, value)
    if state.binding.rules is not None:
        state.bind(state.binding.rules)
