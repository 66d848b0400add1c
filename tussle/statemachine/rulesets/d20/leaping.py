"""A leap takes three attacks, and for that long the leaper can do nothing else."""

from tussle.projections.state import Combatant
from tussle.statemachine.rulesets.d20.attacks import LEAP
from tussle.statemachine.scene import Scene

# Counts the leap's turns that are not yet over. The blows are struck in the first.
TURNS = "leap_turns"


def take_off(scene: Scene, who: Combatant) -> None:
    scene.mark(who, TURNS, LEAP.cost)


def aloft(who: Combatant) -> bool:
    """Whether the blows are still being struck, so that the leap can be broken off."""
    return who.marks.get(TURNS) == LEAP.cost


def committed(who: Combatant) -> bool:
    """Whether the blows are over, but the turns that they cost are not."""
    return 0 < who.marks.get(TURNS, 0) < LEAP.cost


def break_off(scene: Scene, who: Combatant) -> None:
    scene.mark(who, TURNS, 0)


def count_turn(scene: Scene, who: Combatant) -> None:
    """Free turns have no order to wait in, so there all three pass at once."""
    if TURNS in who.marks:
        ordered = scene.state.terms.turns == "ordered"
        scene.mark(who, TURNS, who.marks[TURNS] - 1 if ordered else 0)
