"""Success rolls, and the penalties that every DX roll shares."""

from tussle.rules import Check, Combatant, Dice, Encounter, Modifiers, Roll, modifiers_on, rule
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.sheet import Trait
from tussle.rulesets.three_d6.body.shock import SHOCK, shock_of

THREE_DICE = Dice(3, 6)


def against(name: str, modifiers: Modifiers, later: Modifiers | None = None) -> Check:
    return Check(
        name, THREE_DICE, modifiers, under=True, sure=(3, 4), hopeless=(17, 18), later=later or {}
    )


def dexterity(
    state: Encounter, who: Combatant, trait: Trait, limbs: tuple[str, ...] = ()
) -> Modifiers:
    """DX or a skill, used with those limbs, outside one's own turn."""
    return {trait[0]: trait[1], **modifiers_on(state, who, Roll("dx", using=limbs))}


def dexterity_in_turn(
    state: Encounter, who: Combatant, trait: Trait, limbs: tuple[str, ...] = ()
) -> Modifiers:
    modifiers = dexterity(state, who, trait, limbs)
    if (who.status_details or who.marks) and (shock := shock_of(who)):
        modifiers[SHOCK] = -shock
    return modifiers


def level(modifiers: Modifiers) -> int:
    return sum(modifiers.values())


def reeling(who: Combatant, value: int) -> int:
    """Dodge or move, which are halved below a third of HP."""
    return -(-value // 2) if 3 * who.pools["hp"] < who.full["hp"] and value > 0 else value


def weary(state: Encounter, who: Combatant, value: int) -> int:
    """Dodge or move, which a house rule halves below a third of FP."""
    tired = house(state).tired_halves and 3 * who.pools.get("fp", 0) < who.full.get("fp", 0)
    return -(-value // 2) if tired and value > 0 else value


@rule
def is_limp(state: Encounter, who: Combatant) -> bool:
    """Whether `who` has no use of strength, agility or skill."""
    return not who.can_resist
