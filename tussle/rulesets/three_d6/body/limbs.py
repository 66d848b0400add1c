"""Which arms and legs a combatant can use now, and what is in which hand."""

from tussle.rules import Combatant, Encounter, Hold, Item, Reason, Why, glossary, rule
from tussle.rulesets.three_d6.body.parts import HANDS, LEGS, PARTS
from tussle.rulesets.three_d6.body.sheet import sheet_of

CRIPPLED = {name: f"crippled_{name}" for name, part in PARTS.items() if part.limb}
_WORDS = glossary(*HANDS)
_LIMB_OF = {status: PARTS[part].limb for part, status in CRIPPLED.items()}


def has_crippled(who: Combatant, part: str) -> bool:
    """In version 1 of the rules it is a mark."""
    return CRIPPLED[part] in who.injuries or CRIPPLED[part] in who.marks


def _crippled_limbs(who: Combatant) -> set[str | None]:
    """A crippled hand or foot counts for its arm or leg."""
    return {_LIMB_OF[name] for name in (*who.injuries, *who.marks) if name in _LIMB_OF}


def is_lame(who: Combatant) -> bool:
    return bool(who.injuries or who.marks) and not _crippled_limbs(who).isdisjoint(LEGS)


def sound_arms(who: Combatant) -> tuple[str, ...]:
    arms = sheet_of(who).hands
    if (who.injuries or who.marks) and (crippled := _crippled_limbs(who)):
        return tuple([arm for arm in arms if arm not in crippled])
    return arms


NO_ARM = Why("no_usable_arm", "{who} has no arm to {action} with.")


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
    for limb in limbs:
        if hold_on(who, limb) is None:
            return limb
    return limbs[0]


@rule
def arm_with(state: Encounter, who: Combatant, item: Item) -> str | None:
    """None for a body with no hands, which has its weapons in some other way."""
    return next(iter(who.hands_with(item)), None)


_MISSING = Why("part_missing", "{who} has no {part}.")


def lacks(who: Combatant, part: str | None) -> Reason | None:
    if part is None or part in sheet_of(who).parts:
        return None
    return _MISSING(who=who, part=part)
