"""What differs in older versions of `3d6`."""

from heapq import nsmallest

from tussle.rules import Combatant, Encounter, Item, Overlay, Scene, common, grid
from tussle.rulesets.three_d6 import crippling, limbs
from tussle.rulesets.three_d6.parts import PARTS

VERSION_1 = Overlay(version=1, core_version=1, without=crippling.RECORDS)


@VERSION_1.replaces(common.in_detail)
def _the_nearest_and_near_enemies(
    state: Encounter, who: Combatant, targets: list[Combatant], most: int, ranges: int = 1
) -> list[Combatant]:
    if len(targets) <= most:
        return targets
    nearest = min(targets, key=lambda other: grid.apart(who, other))
    enemies = [o for o in targets if o.team != who.team and o.fighting and o is not nearest]
    return [nearest, *nsmallest(most - 1, enemies, key=lambda other: grid.apart(who, other))]


@VERSION_1.replaces(limbs.arm_with)
def _items_go_round_the_sound_arms(state: Encounter, who: Combatant, item: Item) -> str | None:
    arms = limbs.sound_arms(who)
    return arms[who.holding.index(item) % len(arms)] if arms else None


@VERSION_1.replaces(crippling.cripple)
def _mark_as_crippled(scene: Scene, who: Combatant, part: str) -> None:
    arms = {item: limbs.arm_with(scene.state, who, item) for item in who.holding}
    scene.mark(who, limbs.CRIPPLED[part], 1)
    for item, arm in arms.items():
        if arm == PARTS[part].limb:
            scene.drop(who, item, "crippled")
    crippling.give_way(scene, who, part)


@VERSION_1.replaces(crippling.mend)
def _remove_the_marks(scene: Scene, who: Combatant) -> None:
    for mark in limbs.CRIPPLED.values():
        scene.mark(who, mark, 0)
