"""What differs in older versions of `3d6`."""

from heapq import nsmallest

from tussle.rules import Combatant, Encounter, Overlay, common, grid

VERSION_1 = Overlay(version=1, core_version=1)


@VERSION_1.replaces(common.in_detail)
def _the_nearest_and_near_enemies(
    state: Encounter, who: Combatant, targets: list[Combatant], most: int, ranges: int = 1
) -> list[Combatant]:
    if len(targets) <= most:
        return targets
    nearest = min(targets, key=lambda other: grid.apart(who, other))
    enemies = [o for o in targets if o.team != who.team and o.fighting and o is not nearest]
    return [nearest, *nsmallest(most - 1, enemies, key=lambda other: grid.apart(who, other))]
