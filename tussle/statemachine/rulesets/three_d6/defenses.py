"""Active defences: which are open, at what level, and the roll."""

from typing import NamedTuple

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.rulesets.three_d6 import holds, limbs
from tussle.statemachine.rulesets.three_d6.house_rules import house
from tussle.statemachine.rulesets.three_d6.parts import ARMS, END_OF, PARTS, spoken
from tussle.statemachine.rulesets.three_d6.rolls import against, dexterity, reeling
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.rulesets.three_d6.weapons import parry_with
from tussle.statemachine.scene import Scene

_RETREATED = "round_of_last_retreat"
_ARM_LOCK = -4


class Defense(NamedTuple):
    score: str
    when_grappled: int
    retreats: bool = False
    acrobatic: bool = False


DEFENSES = {
    "dodge": Defense("dodge", -1),
    "parry": Defense("parry", -2),
    "block": Defense("block", -2),
    "acrobatic_dodge": Defense("dodge", -1, acrobatic=True),
    "retreat_dodge": Defense("dodge", -1, retreats=True),
    "retreat_parry": Defense("parry", -2, retreats=True),
    "retreat_block": Defense("block", -2, retreats=True),
}
_BARE = {name: Command(name) for name in DEFENSES}
_WITH_ARM = {
    (name, arm): Command(name, part=arm)
    for name, defense in DEFENSES.items()
    if defense.score != "dodge"
    for arm in ARMS
}
_WITH_HAND = {
    (name, arm): Command(name, part=END_OF[arm])
    for name in ("parry", "retreat_parry")
    for arm in ARMS
}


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
        if (defense := DEFENSES.get(answer.action)) is None:
            return f"{answer.action} is not a defence."
        if defense.retreats and no_retreat:
            return no_retreat
        if defense.score == "dodge":
            return _cannot_tumble(who) if defense.acrobatic else None
        return _cannot_ward(state, who, defense.score, answer, ranged=ranged)

    answer = scene.ask(who, "defense", _candidates(state, who), objection, attacker)
    return answer is not None and _roll(scene, who, answer, step_back, invisible=invisible)


def modifiers_of(
    state: Encounter, who: Combatant, answer: Command, *, invisible: bool
) -> Modifiers:
    """All but the outcome of an Acrobatics check."""
    sheet, rules, defense = sheet_of(who), house(state), DEFENSES[answer.action]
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
    if who.held_by:
        if any(hold.state == "locked" for hold in who.held_by):
            modifiers["arm_lock"] = _ARM_LOCK
        elif holds.is_held_whole(who):
            modifiers["grappled"] = defense.when_grappled
    if who.posture == "prone":
        modifiers["prone"] = -rules.prone_defense_penalty
    elif who.posture == "kneeling":
        modifiers["kneeling"] = -rules.kneeling_defense_penalty
    if who.awareness == "stunned":
        modifiers["stunned"] = -rules.stunned_penalty
    if invisible:
        modifiers["invisible_attacker"] = -rules.invisible_penalty
    if defense.retreats:
        dodges = defense.score == "dodge"
        modifiers["retreat"] = rules.retreat_dodge_bonus if dodges else rules.retreat_bonus
    return modifiers


def _roll(
    scene: Scene, who: Combatant, answer: Command, step_back: Square, *, invisible: bool
) -> bool:
    state, sheet, defense = scene.state, sheet_of(who), DEFENSES[answer.action]
    if invisible and defense.score != "dodge":
        per = sheet.iq if sheet.per is None else sheet.per
        notice = against("notice", {"per": per, "invisible_attacker": -house(state).notice_penalty})
        if not scene.check(who, "check", notice, preliminary=True).success:
            return False
    modifiers = modifiers_of(state, who, answer, invisible=invisible)
    if defense.acrobatic:
        tumble = against("acrobatics", dexterity(who, ("acrobatics", sheet.levels["acrobatics"])))
        sign = 1 if scene.check(who, "check", tumble, preliminary=True).success else -1
        modifiers["acrobatics"] = sign * house(state).acrobatic_bonus
    rolled = scene.check(who, "defense", against(answer.action, modifiers))
    if defense.retreats:
        scene.mark(who, _RETREATED, state.round)
        holds.relocate(scene, who, step_back, "retreat")
    return bool(rolled.success)


def _candidates(state: Encounter, who: Combatant) -> list[Command]:
    sheet, arms = sheet_of(who), limbs.sound_arms(who)
    if who.holding:
        guards = _guards(state, who, arms)
        parries, retreats = (
            [Command(name, part=arm, weapon=weapon) for arm, weapon in guards]
            for name in ("parry", "retreat_parry")
        )
    else:
        parries = [_WITH_ARM["parry", arm] for arm in arms]
        retreats = [_WITH_ARM["retreat_parry", arm] for arm in arms]
    shields = () if sheet.block is None else arms[::-1]
    return [
        _BARE["dodge"],
        *parries,
        *[_WITH_HAND["parry", arm] for arm in arms],
        *[_WITH_ARM["block", arm] for arm in shields],
        *([_BARE["acrobatic_dodge"]] if "acrobatics" in sheet.levels else ()),
        _BARE["retreat_dodge"],
        *retreats,
        *[_WITH_HAND["retreat_parry", arm] for arm in arms],
        *[_WITH_ARM["retreat_block", arm] for arm in shields],
    ]


def _guards(
    state: Encounter, who: Combatant, arms: tuple[str, ...]
) -> list[tuple[str, str | None]]:
    """Each arm with its best weapon and bare, the highest parry first."""
    scores: dict[tuple[str, str | None], int] = {}
    for n, arm in enumerate(arms):
        parries = [(parry_with(state, who, item), item.id) for item in who.holding[n :: len(arms)]]
        if able := [(parry, id) for parry, id in parries if parry is not None]:
            parry, id = max(able)
            scores[arm, id] = parry
    scores |= {(arm, None): sheet_of(who).full_parry for arm in arms}
    return sorted(scores, key=lambda guard: -scores[guard])


def _cannot_step(who: Combatant, what: str) -> str | None:
    if who.held_by:
        return f"{who.name} cannot {what} while held."
    if holds.hands_are_busy(who):
        return f"{who.name} cannot {what} while holding someone."
    return f"{who.name} cannot {what} on a crippled leg." if limbs.is_lame(who) else None


def _cannot_retreat(state: Encounter, who: Combatant, to: Square, *, ranged: bool) -> str | None:
    if ranged:
        return "A retreat is no help against a ranged weapon."
    if who.marks.get(_RETREATED) == state.round:
        return f"{who.name} has retreated once in this round already."
    if not (grid.is_open(state, to) and sheet_of(who).full_move):
        return f"{who.name} cannot step back, so cannot retreat."
    return _cannot_step(who, "retreat")


def _cannot_tumble(who: Combatant) -> str | None:
    if "acrobatics" not in sheet_of(who).levels:
        return f"An acrobatic dodge needs Acrobatics, which {who.name} lacks."
    return _cannot_step(who, "dodge acrobatically")


def _cannot_ward(
    state: Encounter, who: Combatant, how: str, answer: Command, *, ranged: bool
) -> str | None:
    if how == "block" and sheet_of(who).block is None:
        return f"{who.name} has nothing to block with."
    if how == "parry" and ranged:
        return "A ranged weapon cannot be parried."
    if holds.hands_are_busy(who):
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
