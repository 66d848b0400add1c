"""What a change in one machine means for the others."""

from typing import TYPE_CHECKING

from tussle.events.facts import Transitioned
from tussle.messages import glossary
from tussle.projections.state import Combatant
from tussle.statemachine.kernel.moments import Changed

if TYPE_CHECKING:
    from tussle.statemachine.kernel.scene import Scene


_WORDS = glossary("death", "unconsciousness", "cannot_move")


def settle(scene: "Scene", who: Combatant, change: Transitioned) -> None:
    """Each change made here is settled in turn, so this runs until nothing changes."""
    if not who.conscious:
        # One cause for both kinds of death, so that apparent death leaves the same events.
        cause = "death" if who.looks_dead else "unconsciousness"
        scene.change_if_possible(who, "fall", cause)
        if who.looks_dead or not scene.rules.unconscious_keep_items:
            for item in who.holding:
                if item in who.holding and not scene.rules.is_secured(scene.state, item):
                    scene.drop(who, item, cause)
        let_go(scene, who, cause)
    elif who.mobility != "free":
        let_go(scene, who, "cannot_move")
    scene.after(Changed(who, change))


def let_go(scene: "Scene", who: Combatant, cause: str) -> None:
    while who.grips:
        scene.free(who.grips[0], cause)
