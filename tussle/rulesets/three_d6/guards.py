"""What someone can parry or block with, and how well."""

from typing import NamedTuple

from tussle.rules import Combatant, Command, Encounter, Modifiers, Scene
from tussle.rulesets.three_d6 import holds, limbs
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.parts import ARMS, END_OF, PARTS, spoken
from tussle.rulesets.three_d6.sheet import sheet_of
from tussle.rulesets.three_d6.weapons import block_with, parry_with

PARRIES = "parries_with_"
_WITH_ITEM = {"parry": parry_with, "block": block_with}


class Guard(NamedTuple):
    arm: str
    weapon: str | None = None


def _bare(who: Combatant, how: str) -> int | None:
    return sheet_of(who).full_parry if how == "parry" else sheet_of(who).full_block


def _repeated(state: Encounter, who: Combatant, arm: str | None, how: str) -> int:
    earlier = who.marks.get(f"{PARRIES}{arm}", 0) if who.marks and how == "parry" else 0
    return earlier and -earlier * house(state).repeat_parry_penalty


def _guards(state: Encounter, who: Combatant, how: str) -> list[Guard]:
    """Each arm with its best item and bare, the highest level first."""
    arms = holds.not_in_a_hold(state, who, limbs.sound_arms(who))
    arms = arms if how == "parry" else arms[::-1]
    levels: dict[Guard, int] = {}
    for arm in arms if who.holding else ():
        items = (item for item in who.holding if limbs.arm_with(state, who, item) == arm)
        found = ((_WITH_ITEM[how](state, who, item), item.id) for item in items)
        if able := [(level, id) for level, id in found if level is not None]:
            level, id = max(able)
            levels[Guard(arm, id)] = level
    if (bare := _bare(who, how)) is not None:
        levels |= {Guard(arm): bare for arm in arms}
    return sorted(levels, key=lambda guard: -levels[guard] - _repeated(state, who, guard.arm, how))


def choices(state: Encounter, who: Combatant, how: str) -> list[tuple[str | None, str | None]]:
    """The `part` and `weapon` of each answer. An arm beyond the first two is no `part`.

    An answer with neither means the best guard, so a bare extra arm is offered only as that.
    """
    guards = _guards(state, who, how)
    best = next((guard for guard in guards if limbs.hold_on(who, guard.arm) is None), None)
    found: list[tuple[str | None, str | None]] = [
        (guard.arm if guard.arm in ARMS else None, guard.weapon)
        for guard in guards
        if guard.arm in ARMS or guard.weapon or guard is best
    ]
    if how == "parry":
        found += [(END_OF[arm], None) for arm in limbs.sound_arms(who) if arm in ARMS]
    return found


def _arm_of(state: Encounter, who: Combatant, how: str, answer: Command) -> str | None:
    if answer.part:
        return PARTS[answer.part].limb
    extra = (guard for guard in _guards(state, who, how) if guard.arm not in ARMS)
    return next((guard.arm for guard in extra if guard.weapon == answer.weapon), None)


def level_of(state: Encounter, who: Combatant, how: str, answer: Command) -> Modifiers:
    item = who.in_hand(answer.weapon) if answer.weapon else None
    level = _WITH_ITEM[how](state, who, item) if item else _bare(who, how)
    repeated = _repeated(state, who, _arm_of(state, who, how, answer), how)
    return {how: level or 0, "repeated_parry": repeated}


def count_parry(scene: Scene, who: Combatant, answer: Command) -> None:
    if house(scene.state).repeat_parry_penalty:
        mark = f"{PARRIES}{_arm_of(scene.state, who, 'parry', answer)}"
        scene.mark(who, mark, who.marks.get(mark, 0) + 1)


def forget_parries(scene: Scene, who: Combatant) -> None:
    for mark in who.marks:
        if mark.startswith(PARRIES):
            scene.mark(who, mark, 0)


def objection(state: Encounter, who: Combatant, how: str, answer: Command) -> str | None:
    shields = (block_with(state, who, item) for item in who.holding)
    if how == "block" and _bare(who, how) is None and all(level is None for level in shields):
        return f"{who.name} has nothing to block with."
    if holds.hands_are_busy(state, who):
        return f"{who.name} cannot {how}: a hold takes both hands."
    arms = limbs.sound_arms(who)
    if answer.part is None:
        free = any(limbs.hold_on(who, arm) is None for arm in arms)
        return None if free else f"{who.name} has no free arm to {how} with."
    arm = PARTS[answer.part].limb if how == "parry" else answer.part
    cannot = f"{who.name} cannot {how} with the {spoken(answer.part)}"
    if arm not in arms:
        return f"{cannot}: that takes a sound arm."
    if arm not in holds.not_in_a_hold(state, who, arms):
        return f"{cannot}: it is holding someone."
    if hold := limbs.hold_on(who, arm):
        return f"{cannot}: {state.combatants[hold.holder].name} is holding it."
    return None
