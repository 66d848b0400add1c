"""What every attack shares: the roll to hit, and whom it is offered against."""

from msgspec import structs

from tussle.rules import Combatant, Modifiers, Scene, glossary
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.rolls import against, level
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.defenses import defends

IN_DETAIL = 3
"""Targets for whom the options list every variant of an attack."""

_CHARGE, _BEST_IN_A_CHARGE = -4, 9
_WORDS = glossary("size", "charge", "limit_of_a_charge")


def _critical_on(skill: int) -> int:
    return min(max(skill - 10, 4), 6)


def lands(
    scene: Scene,
    who: Combatant,
    target: Combatant,
    modifiers: Modifiers,
    *,
    invisible: bool = False,
    ranged: bool = False,
    charging: bool = False,
) -> bool:
    """Whether the attack hits, and no defence stops it."""
    check = against(scene.command.action, modifiers | {"size": sheet_of(target).size})
    check = structs.replace(check, against=target.id)
    if charging:
        check.later["charge"] = _CHARGE
        unlimited = level(scene.modified(who, "attack", check).modifiers)
        check.later["limit_of_a_charge"] = min(_BEST_IN_A_CHARGE - unlimited, 0)
    rolled = scene.check(who, "attack", check)
    if not rolled.success:
        return False
    if house(scene.state).critical_hits and rolled.natural <= _critical_on(rolled.level or 0):
        scene.remark(who, "critical_hit", target)
        return True
    return not defends(scene, target, who, invisible=invisible, ranged=ranged)
