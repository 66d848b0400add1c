"""What every attack shares: the roll to hit, and whom it is offered against."""

from heapq import nsmallest

from tussle.projections.state import Combatant
from tussle.statemachine import grid
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.rulesets.three_d6.defenses import defends
from tussle.statemachine.rulesets.three_d6.house_rules import house
from tussle.statemachine.rulesets.three_d6.rolls import against
from tussle.statemachine.scene import Scene

_IN_DETAIL = 3


def lands(
    scene: Scene,
    who: Combatant,
    target: Combatant,
    modifiers: Modifiers,
    *,
    invisible: bool = False,
    ranged: bool = False,
) -> bool:
    """Whether the attack hits, and no defence stops it."""
    rules = house(scene.state)
    if who.posture == "prone":
        modifiers["prone"] = -rules.prone_attack_penalty
    elif who.posture == "kneeling":
        modifiers["kneeling"] = -rules.kneeling_attack_penalty
    rolled = scene.check(who, "attack", against(scene.command.action, modifiers))
    if not rolled.success:
        return False
    if rules.critical_hits and rolled.natural <= min(max((rolled.level or 0) - 10, 4), 6):
        return True
    return not defends(scene, target, who, invisible=invisible, ranged=ranged)


def closest(who: Combatant, targets: list[Combatant]) -> list[Combatant]:
    """The few targets that the options list every variant for: the nearest, and near enemies."""
    if len(targets) <= _IN_DETAIL:
        return targets
    nearest = min(targets, key=lambda other: grid.apart(who, other))
    enemies = [o for o in targets if o.team != who.team and o.fighting and o is not nearest]
    return [nearest, *nsmallest(_IN_DETAIL - 1, enemies, key=lambda o: grid.apart(who, o))]
