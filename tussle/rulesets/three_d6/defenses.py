"""Active defences: which are open, at what level, and the roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tussle.rules import (
    Check,
    Combatant,
    Command,
    Encounter,
    Modifier,
    Modifiers,
    Roll,
    RuleRecord,
    Scene,
    Square,
    grid,
    rules_of,
)
from tussle.rulesets.three_d6 import holds, limbs
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.parts import END_OF, PARTS, spoken
from tussle.rulesets.three_d6.rolls import against, dexterity, reeling
from tussle.rulesets.three_d6.sheet import sheet_of
from tussle.rulesets.three_d6.weapons import parry_with

_RETREATED = "round_of_last_retreat"
_ARM_LOCK = -4


@dataclass(frozen=True)
class Defense(RuleRecord):
    score: str
    when_grappled: int
    retreats: bool = False
    acrobatic: bool = False


def defense_of(state: Encounter, name: str) -> Defense:
    return rules_of(state).all(Defense)[name]


def defends(
    scene: Scene, who: Combatant, attacker: Combatant, *, invisible: bool, ranged: bool
) -> bool:
    """Asks `who` for a defence, and says whether it stopped the attack."""
    if scene.command.situation or not who.fighting or who.mobility != "free":
        return False
    if holds.is_pinned(who):
        return False
    state = scene.state
    step_back = next(grid.away(who.position, attacker.position))
    no_retreat = _cannot_retreat(state, who, step_back, ranged=ranged)

    def objection(answer: Command) -> str | None:
        if (defense := scene.rules.all(Defense).get(answer.action)) is None:
            return f"{answer.action} is not a defence."
        if defense.retreats and no_retreat:
            return no_retreat
        if defense.score == "dodge":
            return _cannot_tumble(state, who) if defense.acrobatic else None
        return _cannot_ward(state, who, defense.score, answer, ranged=ranged)

    answer = scene.ask(who, "defense", _candidates(state, who), objection, attacker)
    return answer is not None and _roll(scene, who, answer, step_back, invisible=invisible)


def check_of(state: Encounter, who: Combatant, answer: Command, *, invisible: bool) -> Check:
    """Without the outcome of an Acrobatics check."""
    sheet, rules, defense = sheet_of(who), house(state), defense_of(state, answer.action)
    if defense.score == "dodge":
        dodge = sheet.full_dodge
        modifiers = {"dodge": dodge, "badly_hurt": reeling(who, dodge) - dodge}
    elif defense.score == "block":
        modifiers = {"block": sheet.block or 0}
    elif answer.weapon and (item := who.in_hand(answer.weapon)):
        modifiers = {"parry": parry_with(state, who, item) or 0}
    else:
        modifiers = {"parry": sheet.full_parry}
    modifiers["db"] = sheet.db
    later = {"invisible_attacker": -rules.invisible_penalty} if invisible else {}
    if defense.retreats:
        dodges = defense.score == "dodge"
        later["retreat"] = rules.retreat_dodge_bonus if dodges else rules.retreat_bonus
    return against(answer.action, modifiers, later)


def _in_a_hold(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    if any(hold.state == "locked" for hold in who.held_by):
        return {"arm_lock": _ARM_LOCK}
    defense = rules_of(state).all(Defense).get(roll.rule)
    return {"grappled": defense.when_grappled} if defense and limbs.is_held_whole(who) else {}


def _roll(
    scene: Scene, who: Combatant, answer: Command, step_back: Square, *, invisible: bool
) -> bool:
    state, sheet, defense = scene.state, sheet_of(who), defense_of(scene.state, answer.action)
    if invisible and defense.score != "dodge":
        per = sheet.iq if sheet.per is None else sheet.per
        notice = against("notice", {"per": per, "invisible_attacker": -house(state).notice_penalty})
        if not scene.check(who, "check", notice, preliminary=True).success:
            return False
    check = check_of(state, who, answer, invisible=invisible)
    if defense.acrobatic:
        tumble = against(
            "acrobatics", dexterity(state, who, ("acrobatics", sheet.levels["acrobatics"]))
        )
        sign = 1 if scene.check(who, "check", tumble, preliminary=True).success else -1
        check.later["acrobatics"] = sign * house(state).acrobatic_bonus
    rolled = scene.check(who, "defense", check)
    if defense.retreats:
        scene.mark(who, _RETREATED, state.round)
        holds.relocate(scene, who, step_back, "retreat")
    return bool(rolled.success)


@lru_cache(maxsize=1024)
def _answer(action: str, part: str | None = None, weapon: str | None = None) -> Command:
    return Command(action, part=part, weapon=weapon)


def _candidates(state: Encounter, who: Combatant) -> Iterator[Command]:
    """Lazy, since a replay needs only the first in order to know that there was a prompt."""
    sheet, arms = sheet_of(who), limbs.sound_arms(who)
    for name, defense in rules_of(state).all(Defense).items():
        if defense.score == "dodge":
            yield _answer(name)
        elif defense.score == "parry":
            yield from (_answer(name, *guard) for guard in _guards(state, who, arms))
            yield from (_answer(name, END_OF[arm]) for arm in arms)
        elif sheet.block is not None:
            yield from (_answer(name, arm) for arm in arms[::-1])


def _guards(
    state: Encounter, who: Combatant, arms: tuple[str, ...]
) -> list[tuple[str, str | None]]:
    """Each arm with its best weapon and bare, the highest parry first."""
    if not who.holding:
        return [(arm, None) for arm in arms]
    scores: dict[tuple[str, str | None], int] = {}
    for arm in arms:
        parries = [
            (parry_with(state, who, item), item.id)
            for item in who.holding
            if limbs.arm_with(state, who, item) == arm
        ]
        if able := [(parry, id) for parry, id in parries if parry is not None]:
            parry, id = max(able)
            scores[arm, id] = parry
    scores |= {(arm, None): sheet_of(who).full_parry for arm in arms}
    return sorted(scores, key=lambda guard: -scores[guard])


def _cannot_step(state: Encounter, who: Combatant, what: str) -> str | None:
    if who.held_by:
        return f"{who.name} cannot {what} while held."
    if holds.hands_are_busy(state, who):
        return f"{who.name} cannot {what} while holding someone."
    return f"{who.name} cannot {what} on a crippled leg." if limbs.is_lame(who) else None


def _cannot_retreat(state: Encounter, who: Combatant, to: Square, *, ranged: bool) -> str | None:
    if ranged:
        return "A retreat is no help against a ranged weapon."
    if who.marks.get(_RETREATED) == state.round:
        return f"{who.name} has retreated once in this round already."
    if not (grid.is_open(state, to) and sheet_of(who).full_move):
        return f"{who.name} cannot step back, so cannot retreat."
    return _cannot_step(state, who, "retreat")


def _cannot_tumble(state: Encounter, who: Combatant) -> str | None:
    if "acrobatics" not in sheet_of(who).levels:
        return f"An acrobatic dodge needs Acrobatics, which {who.name} lacks."
    return _cannot_step(state, who, "dodge acrobatically")


def _cannot_ward(
    state: Encounter, who: Combatant, how: str, answer: Command, *, ranged: bool
) -> str | None:
    if how == "block" and sheet_of(who).block is None:
        return f"{who.name} has nothing to block with."
    if how == "parry" and ranged:
        return "A ranged weapon cannot be parried."
    if holds.hands_are_busy(state, who):
        return f"{who.name} cannot {how}: a hold takes both hands."
    arms = limbs.sound_arms(who)
    if answer.part is None:
        free = any(limbs.hold_on(who, arm) is None for arm in arms)
        return None if free else f"{who.name} has no free arm to {how} with."
    arm = PARTS[answer.part].limb if how == "parry" else answer.part
    if arm not in arms:
        return f"{who.name} cannot {how} with the {spoken(answer.part)}: that takes a sound arm."
    if hold := limbs.hold_on(who, arm):
        holder = state.combatants[hold.holder].name
        return f"{who.name} cannot {how} with the {spoken(answer.part)}: {holder} is holding it."
    return None


RECORDS = (
    Defense("dodge", "dodge", -1),
    Defense("parry", "parry", -2),
    Defense("block", "block", -2),
    Defense("acrobatic_dodge", "dodge", -1, acrobatic=True),
    Defense("retreat_dodge", "dodge", -1, retreats=True),
    Defense("retreat_parry", "parry", -2, retreats=True),
    Defense("retreat_block", "block", -2, retreats=True),
    Modifier("held", ("defense",), _in_a_hold),
)
