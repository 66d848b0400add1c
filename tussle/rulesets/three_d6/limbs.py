"""Which arms and legs a combatant can use now, and what is in which hand."""

from tussle.rules import Combatant, Hold, Item
from tussle.rulesets.three_d6.parts import END_OF, LEGS, PARTS, spoken
from tussle.rulesets.three_d6.sheet import sheet_of

CRIPPLED = {name: f"crippled_{name}" for name, part in PARTS.items() if part.limb}


def is_crippled(who: Combatant, limb: str) -> bool:
    return CRIPPLED[limb] in who.marks or CRIPPLED[END_OF[limb]] in who.marks


def is_lame(who: Combatant) -> bool:
    return bool(who.marks) and any(is_crippled(who, leg) for leg in LEGS)


def sound_arms(who: Combatant) -> tuple[str, ...]:
    arms = sheet_of(who).arms
    return tuple(arm for arm in arms if not is_crippled(who, arm)) if who.marks else arms


def usable_arms(who: Combatant) -> tuple[str, ...]:
    """A held arm still fights, at a penalty. A locked one does not."""
    arms = sound_arms(who)
    if not who.held_by:
        return arms
    locked = [hold.part for hold in who.held_by if hold.state == "locked"]
    return tuple(arm for arm in arms if arm not in locked)


def hold_on(who: Combatant, limb: str | None) -> Hold | None:
    """A hold on that arm or leg, or on its hand or foot."""
    if limb is None or not who.held_by:
        return None
    return next((hold for hold in who.held_by if PARTS[hold.part].limb == limb), None)


def is_held_whole(who: Combatant) -> bool:
    return bool(who.held_by) and any(hold.part == "torso" for hold in who.held_by)


def freest(who: Combatant, limbs: tuple[str, ...]) -> str:
    return next((limb for limb in limbs if hold_on(who, limb) is None), limbs[0])


def arm_with(who: Combatant, item: Item) -> str | None:
    """Items go round the sound hands in order, starting with the right."""
    arms = sound_arms(who)
    return arms[who.holding.index(item) % len(arms)] if arms else None


def lacks(who: Combatant, part: str | None) -> str | None:
    if part is None or part in sheet_of(who).parts:
        return None
    return f"{who.name} has no {spoken(part)}."
