"""Which way everyone faces, and who is behind whom."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from tussle.events.facts import Square, Terms
from tussle.projections.state import Combatant, Encounter, direction
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rule

if TYPE_CHECKING:
    from tussle.statemachine.kernel.ruleset import Ruleset


__all__ = [
    "Placed",
    "at_first",
    "began_at",
    "direction",
    "is_at_the_back",
    "is_behind",
    "is_unaware",
]


class Placed(Protocol):
    @property
    def team(self) -> str: ...

    @property
    def position(self) -> Square: ...


@rule
def at_first(
    rules: "Ruleset", terms: Terms, who: Placed, given: Square | None, others: Iterable[Placed]
) -> Square | None:
    """The square that a newcomer looks towards. Within one square, that is along x."""
    if not terms.facing:
        return None
    here = who.position
    if given is None:
        enemies = (other.position for other in others if other.team != who.team)
        given = min(enemies, key=lambda square: grid.distance(here, square), default=here)
    if given != here:
        return given
    return here[0] + (1 if grid.is_within(None, (here[0] + 1, 0)) else -1), here[1]


def is_at_the_back(who: Combatant, square: Square) -> bool:
    """Whether the square lies in one of the three directions opposite to the one `who` faces."""
    if who.facing is None or (way := direction(who.position, square)) is None:
        return False
    return who.facing[0] * way[0] + who.facing[1] * way[1] < 0


def is_behind(
    before: Encounter, attacker: Combatant, target: Combatant, at: Square | None = None
) -> bool:
    """Whether an attack from the attacker's square, or from `at`, comes from behind.

    The attacker must have been behind as their turn began or, where turns have no order, in the
    state `before` the action.
    """
    is_there_now = is_at_the_back(target, at or attacker.position)
    return is_there_now and is_at_the_back(target, began_at(before, attacker))


def began_at(before: Encounter, who: Combatant) -> Square:
    earlier = before.combatants.get(who.id, who)
    return (before.terms.turns == "ordered" and earlier.turn_began_at) or earlier.position


@rule
def is_unaware(state: Encounter, who: Combatant) -> bool:
    return "unaware" in who.statuses
