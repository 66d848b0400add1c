"""Success rolls, and the penalties that every DX roll shares."""

from tussle.rules import Check, Combatant, Dice, Encounter, Modifiers, Roll, modifiers_on
from tussle.rulesets.three_d6.sheet import Trait
from tussle.rulesets.three_d6.shock import SHOCK

THREE_DICE = Dice(3, 6)


def against(rule: str, modifiers: Modifiers, later: Modifiers | None = None) -> Check:
    return Check(
        rule, THREE_DICE, modifiers, under=True, sure=(3, 4), hopeless=(17, 18), later=later or {}
    )


def dexterity(
    state: Encounter, who: Combatant, trait: Trait, limbs: tuple[str, ...] = ()
) -> Modifiers:
    """DX or a skill, used with those limbs, outside one's own turn."""
    return {trait[0]: trait[1]} | modifiers_on(state, who, Roll("dx", using=limbs))


def dexterity_in_turn(
    state: Encounter, who: Combatant, trait: Trait, limbs: tuple[str, ...] = ()
) -> Modifiers:
    modifiers = dexterity(state, who, trait, limbs)
    if SHOCK in who.marks:
        modifiers[SHOCK] = -who.marks[SHOCK]
    return modifiers


def level(modifiers: Modifiers) -> int:
    return sum(modifiers.values())


def reeling(who: Combatant, value: int) -> int:
    """Dodge or move, which are halved below a third of HP."""
    return -(-value // 2) if 3 * who.pools["hp"] < who.full["hp"] and value > 0 else value
