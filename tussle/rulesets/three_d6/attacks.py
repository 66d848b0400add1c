"""What every attack shares: the roll to hit, and whom it is offered against."""

from tussle.rules import Combatant, Modifiers, Scene
from tussle.rulesets.three_d6.defenses import defends
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.rolls import against

IN_DETAIL = 3
"""Targets for whom the options list every variant of an attack."""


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
    rolled = scene.check(who, "attack", against(scene.command.action, modifiers))
    if not rolled.success:
        return False
    if house(scene.state).critical_hits and rolled.natural <= min(
        max((rolled.level or 0) - 10, 4), 6
    ):
        return True
    return not defends(scene, target, who, invisible=invisible, ranged=ranged)
