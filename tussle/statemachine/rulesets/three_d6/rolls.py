"""Success rolls, and the penalties that every DX roll shares."""

from tussle.projections.state import Combatant
from tussle.statemachine.dice import Check, Dice, Modifiers
from tussle.statemachine.rulesets.three_d6.holds import is_held_whole
from tussle.statemachine.rulesets.three_d6.limbs import hold_on
from tussle.statemachine.rulesets.three_d6.sheet import Trait
from tussle.statemachine.rulesets.three_d6.shock import SHOCK

THREE_DICE = Dice(3, 6)
_GRAPPLED = -4
_DISTRACTION = {"burning": -2, "ablaze": -3}


def against(rule: str, modifiers: Modifiers) -> Check:
    return Check(rule, THREE_DICE, modifiers, under=True, sure=(3, 4), hopeless=(17, 18))


def dexterity(who: Combatant, trait: Trait, limbs: tuple[str, ...] = ()) -> Modifiers:
    """DX or a skill, used with those limbs, outside one's own turn."""
    modifiers = {trait[0]: trait[1]}
    if who.held_by and (is_held_whole(who) or any(hold_on(who, limb) for limb in limbs)):
        modifiers["grappled"] = _GRAPPLED
    if who.fire != "clear":
        modifiers[who.fire] = _DISTRACTION[who.fire]
    return modifiers


def dexterity_in_turn(who: Combatant, trait: Trait, limbs: tuple[str, ...] = ()) -> Modifiers:
    modifiers = dexterity(who, trait, limbs)
    if SHOCK in who.marks:
        modifiers[SHOCK] = -who.marks[SHOCK]
    return modifiers


def level(modifiers: Modifiers) -> int:
    return sum(modifiers.values())


def reeling(who: Combatant, value: int) -> int:
    """Dodge or move, which are halved below a third of HP."""
    return -(-value // 2) if 3 * who.pools["hp"] < who.full["hp"] and value > 0 else value
