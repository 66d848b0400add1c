"""What differs in older versions of `opposed`."""

from collections.abc import Mapping

from tussle.rules import Combatant, Overlay, Scene, healing

VERSION_1 = Overlay(version=1, core_version=1)


@VERSION_1.replaces(healing.react)
def _collapse_only_from_a_loss(scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
    scene.rules.healed(scene, who, gained)
    if gained["hp"] < 0:
        healing.collapse(scene, who)
    healing.revive(scene, who, gained, "healing")
