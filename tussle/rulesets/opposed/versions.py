"""What differs in older versions of `opposed`."""

from collections.abc import Mapping

from tussle.rules import Combatant, Overlay, Scene, healing, moments
from tussle.rulesets.opposed import contests, harm
from tussle.rulesets.opposed.manoeuvres.grapple import GRAPPLE
from tussle.rulesets.opposed.manoeuvres.strike import STRIKE
from tussle.rulesets.opposed.manoeuvres.trip import TRIP, say_already_down

VERSION_2 = Overlay(version=2, core_version=2)
VERSION_2.answers(None, say_already_down)
VERSION_1 = Overlay(
    *(STRIKE, TRIP, GRAPPLE),  # With no move before them.
    without=(harm.LETHAL_SO_FAR,),
    version=1,
    core_version=1,
)


@VERSION_1.replaces(contests.resists)
def _resist_even_when_dead(scene: Scene, who: Combatant) -> bool:
    return True


@VERSION_1.replaces(healing.react)
def _collapse_only_from_a_loss(scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
    scene.after(moments.Healed(who, dict(gained)))
    if gained["hp"] < 0:
        healing.collapse(scene, who)
    healing.revive(scene, who, gained, "healing")
