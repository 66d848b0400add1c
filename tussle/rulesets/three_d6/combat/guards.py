"""What someone can parry or block with, and how well."""

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Modifiers,
    Reason,
    Scene,
    Why,
    glossary,
    reasons,
)
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.parts import ARMS, END_OF, PARTS
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.body.weapons import block_with, parry_with

PARRIES = "parries_with_"
_WORDS = glossary("repeated_parry")
_WITH_ITEM = {"parry": parry_with, "block": block_with}


Guard = tuple[str | None, str | None]
"""An arm, and the id of the item that it uses."""


def _bare(who: Combatant, how: str) -> int | None:
    return sheet_of(who).full_parry if how == "parry" else sheet_of(who).full_block


def _repeated(state: Encounter, who: Combatant, arm: str | None, how: str) -> int:
    earlier = who.marks.get(f"{PARRIES}{arm}", 0) if how == "parry" else 0
    return earlier and -earlier * house(state).repeat_parry_penalty


def free_arms(state: Encounter, who: Combatant) -> tuple[str, ...]:
    """The sound arms that neither hold anyone nor are held."""
    arms = limbs.sound_arms(who)
    if who.grips:
        arms = holds.not_in_a_hold(state, who, arms)
    return tuple([arm for arm in arms if not limbs.hold_on(who, arm)]) if who.held_by else arms


def _guards(state: Encounter, who: Combatant, how: str, arms: tuple[str, ...]) -> list[Guard]:
    """Each of those arms with its best item and bare, the highest level first."""
    arms, bare = arms if how == "parry" else arms[::-1], _bare(who, how)
    armed = [
        (level, item.id, limbs.arm_with(state, who, item))
        for item in who.holding
        if (level := _WITH_ITEM[how](state, who, item)) is not None
    ]
    levels: dict[Guard, int] = {}
    for arm in arms if armed else ():
        if able := [each for each in armed if each[2] == arm]:
            level, id, _ = max(able)
            levels[arm, id] = level
    for arm in () if bare is None else arms:
        levels[arm, None] = bare or 0
    if who.marks and house(state).repeat_parry_penalty:
        levels = {guard: n + _repeated(state, who, guard[0], how) for guard, n in levels.items()}
    return sorted(levels, key=levels.__getitem__, reverse=True)


def choices(state: Encounter, who: Combatant, how: str, arms: tuple[str, ...]) -> list[Guard]:
    """The `part` and `weapon` of each legal answer. An arm beyond the first two is no `part`.

    An answer with neither means the best guard, so a bare extra arm is offered only as that.
    """
    guards = _guards(state, who, how, arms)
    found = [
        (arm if arm in ARMS else None, weapon)
        for arm, weapon in guards
        if arm in ARMS or weapon or (arm, weapon) == guards[0]
    ]
    return found + [(END_OF[arm], None) for arm in arms if arm in ARMS] if how == "parry" else found


def _arm_of(state: Encounter, who: Combatant, how: str, answer: Command) -> str | None:
    if answer.part:
        return PARTS[answer.part].limb
    guards = _guards(state, who, how, free_arms(state, who))
    return next((arm for arm, id in guards if arm not in ARMS and id == answer.weapon), None)


def level_of(state: Encounter, who: Combatant, how: str, answer: Command) -> Modifiers:
    item = who.in_hand(answer.weapon) if answer.weapon else None
    level = _WITH_ITEM[how](state, who, item) if item else _bare(who, how)
    repeated = _repeated(state, who, _arm_of(state, who, how, answer), how) if who.marks else 0
    return {how: level or 0, "repeated_parry": repeated}


def count_parry(scene: Scene, who: Combatant, answer: Command) -> None:
    if house(scene.state).repeat_parry_penalty:
        mark = f"{PARRIES}{_arm_of(scene.state, who, 'parry', answer)}"
        scene.mark(who, mark, who.marks.get(mark, 0) + 1)


def forget_parries(scene: Scene, who: Combatant) -> None:
    for mark in who.marks:
        if mark.startswith(PARRIES):
            scene.mark(who, mark, 0)


_NO_SHIELD = Why("nothing_to_block_with", "{who} has nothing to block with.")
_NO_FREE_ARM = Why("no_free_arm", "{who} has no free arm to {action} with.")
_UNSOUND = Why("limb_unsound", "{who} cannot {action} with the {part}: that takes a sound arm.")
_HOLDING = Why("limb_holding", "{who} cannot {action} with the {part}: it is holding someone.")
_HELD = Why("limb_held", "{who} cannot {action} with the {part}: {holder} is holding it.")


def objection(state: Encounter, who: Combatant, how: str, answer: Command) -> Reason | None:
    """Explains an answer that is not among the `choices`."""
    shields = (block_with(state, who, item) for item in who.holding)
    if how == "block" and _bare(who, how) is None and all(level is None for level in shields):
        return _NO_SHIELD(who=who)
    if holds.hands_are_busy(state, who):
        return reasons.HANDS_HOLDING(who=who)
    arms = limbs.sound_arms(who)
    if answer.part is None:
        free = any(limbs.hold_on(who, arm) is None for arm in arms)
        return None if free else _NO_FREE_ARM(who=who, action=how)
    arm = PARTS[answer.part].limb if how == "parry" else answer.part
    if arm not in arms:
        return _UNSOUND(who=who, action=how, part=answer.part)
    if arm not in holds.not_in_a_hold(state, who, arms):
        return _HOLDING(who=who, action=how, part=answer.part)
    if hold := limbs.hold_on(who, arm):
        return _HELD(who=who, action=how, part=answer.part, holder=state.who(hold.holder))
    return None
