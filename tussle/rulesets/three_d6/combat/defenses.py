"""Active defences: which are open, at what level, and the roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import structs

from tussle.rules import (
    AVOIDED,
    Check,
    Combatant,
    Command,
    Encounter,
    Modifier,
    Modifiers,
    Phrase,
    Reason,
    Roll,
    RuleRecord,
    Scene,
    Square,
    Why,
    facing,
    glossary,
    grid,
    literal,
    reasons,
    rules_of,
)
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.rolls import against, dexterity, reeling, weary
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.body.weapons import defense_bonus
from tussle.rulesets.three_d6.combat import guards

_RETREATED = "round_of_last_retreat"
_ARM_LOCK = -4
_WORDS = glossary(
    *("badly_hurt", "tired", "db", "invisible_attacker", "retreat", "notice"),
    *("out_of_the_fight", "dodge_acrobatically"),
)


@dataclass(frozen=True)
class Defense(RuleRecord):
    score: str
    when_grappled: int
    retreats: bool = False
    acrobatic: bool = False
    description: str = ""

    def phrases(self) -> tuple[Phrase]:
        return (Phrase(f"answer.{self.name}", literal(self.description)),)


def defense_of(state: Encounter, name: str) -> Defense:
    return rules_of(state).all(Defense)[name]


_NO_DEFENCE = Why("not_a_defence", "That {action} is not a defence.")


def defends(
    scene: Scene, who: Combatant, attacker: Combatant, *, invisible: bool, ranged: bool
) -> bool:
    """Asks `who` for a defence, and says whether it stopped the attack."""
    if condition := _defenseless(who):
        scene.remark(who, "cannot_defend", condition=condition)
        return False
    if scene.command.situation or facing.is_unaware(scene.state, who):
        scene.remark(who, "unseen_attack")
        return False
    state = scene.state

    def objection(answer: Command) -> Reason | None:
        if (defense := scene.rules.all(Defense).get(answer.action)) is None:
            return _NO_DEFENCE(action=answer.action)
        if defense.retreats and (reason := _cannot_retreat(state, who, attacker, ranged=ranged)):
            return reason
        if defense.score == "dodge":
            return _cannot_tumble(state, who) if defense.acrobatic else None
        if defense.score == "parry" and ranged:
            return reasons.CANNOT_PARRY_SHOT()
        return guards.objection(state, who, defense.score, answer)

    legal = _legal_answers(scene, who, attacker, ranged=ranged)
    answer = scene.ask(who, "defense", legal, objection, attacker, vetted=True, reacts=True)
    if answer is AVOIDED:
        return True
    return answer is not None and _roll(scene, who, answer, attacker, invisible=invisible)


def _defenseless(who: Combatant) -> str | None:
    """Every team reads it, so it does not tell the dead from those who only look it."""
    if not who.fighting:
        return "unconscious" if who.awareness == "unconscious" else "out_of_the_fight"
    if who.mobility != "free":
        return who.mobility
    return "pinned" if holds.is_pinned(who) else None


def check_of(state: Encounter, who: Combatant, answer: Command, *, invisible: bool) -> Check:
    """Without the outcome of an Acrobatics check."""
    sheet, rules, defense = sheet_of(who), house(state), defense_of(state, answer.action)
    if defense.score == "dodge":
        dodge, hurt = sheet.full_dodge, reeling(who, sheet.full_dodge)
        tired = weary(state, who, hurt) - hurt
        modifiers = {"dodge": dodge, "badly_hurt": hurt - dodge, "tired": tired}
    else:
        modifiers = guards.level_of(state, who, defense.score, answer)
    modifiers["db"] = defense_bonus(state, who)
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
    scene: Scene, who: Combatant, answer: Command, attacker: Combatant, *, invisible: bool
) -> bool:
    state, sheet, defense = scene.state, sheet_of(who), defense_of(scene.state, answer.action)
    if invisible and defense.score != "dodge":
        per = sheet.iq if sheet.per is None else sheet.per
        notice = against("notice", {"per": per, "invisible_attacker": -house(state).notice_penalty})
        if not scene.check(who, "check", notice, preliminary=True).success:
            scene.remark(who, "unnoticed_attack")
            return False
    check = check_of(state, who, answer, invisible=invisible)
    if defense.acrobatic:
        tumble = against(
            "acrobatics", dexterity(state, who, ("acrobatics", sheet.levels["acrobatics"]))
        )
        sign = 1 if scene.check(who, "check", tumble, preliminary=True).success else -1
        check.later["acrobatics"] = sign * house(state).acrobatic_bonus
    rolled = scene.check(who, "defense", structs.replace(check, against=attacker.id))
    if defense.score == "parry":
        guards.count_parry(scene, who, answer)
    if defense.retreats:
        scene.mark(who, _RETREATED, state.round)
        holds.relocate(scene, who, _step_back(who, attacker), "retreat")
    return bool(rolled.success)


@lru_cache(maxsize=1024)
def _answer(action: str, part: str | None = None, weapon: str | None = None) -> Command:
    return Command(action, part=part, weapon=weapon)


def _legal_answers(
    scene: Scene, who: Combatant, attacker: Combatant, *, ranged: bool
) -> Iterator[Command]:
    """Lazy, since a replay needs only the first in order to know that there was a prompt."""
    state, arms, may_retreat = scene.state, None, None
    choices: dict[str, list[guards.Guard]] = {"parry": []} if ranged else {}
    for name, defense in scene.rules.all(Defense).items():
        if defense.retreats:
            if may_retreat is None:
                may_retreat = not _cannot_retreat(state, who, attacker, ranged=ranged)
            if not may_retreat:
                continue
        if (how := defense.score) == "dodge":
            if not (defense.acrobatic and _cannot_tumble(state, who)):
                yield _answer(name)
            continue
        if how not in choices:
            arms = guards.free_arms(state, who) if arms is None else arms
            choices[how] = guards.choices(state, who, how, arms)
        for part, weapon in choices[how]:
            yield _answer(name, part, weapon)


_HELD = Why("cannot_step_while_held", "{who} cannot {action} while held.")
_HOLDING = Why("cannot_step_while_holding", "{who} cannot {action} while holding someone.")
_LAME = Why("cannot_step_while_lame", "{who} cannot {action} on a crippled leg.")


def _cannot_step(state: Encounter, who: Combatant, what: str) -> Reason | None:
    if who.held_by:
        return _HELD(who=who, action=what)
    if who.grips and holds.is_holding_on(state, who):
        return _HOLDING(who=who, action=what)
    return _LAME(who=who, action=what) if limbs.is_lame(who) else None


def _step_back(who: Combatant, attacker: Combatant) -> Square:
    return next(grid.away(who.position, attacker.position))


_RANGED = Why("retreat_from_shot", "A retreat is no help against a ranged weapon.")
_RETREATED_ALREADY = Why("retreated_already", "{who} has retreated once in this round already.")
_NO_ROOM = Why("no_room_to_retreat", "{who} cannot step back, so cannot retreat.")


def _cannot_retreat(
    state: Encounter, who: Combatant, attacker: Combatant, *, ranged: bool
) -> Reason | None:
    if ranged:
        return _RANGED()
    if who.marks.get(_RETREATED) == state.round:
        return _RETREATED_ALREADY(who=who)
    if not (
        grid.can_step(state, who.position, _step_back(who, attacker)) and sheet_of(who).full_move
    ):
        return _NO_ROOM(who=who)
    return _cannot_step(state, who, "retreat")


_NO_ACROBATICS = Why("no_acrobatics", "An acrobatic dodge needs Acrobatics, which {who} lacks.")


def _cannot_tumble(state: Encounter, who: Combatant) -> Reason | None:
    if "acrobatics" not in sheet_of(who).levels:
        return _NO_ACROBATICS(who=who)
    return _cannot_step(state, who, "dodge_acrobatically")


_DODGE = Defense("dodge", "dodge", -1, description="Get out of the way.")
_PARRY = Defense("parry", "parry", -2, description="Turn the attack aside with an arm or a weapon.")
_BLOCK = Defense("block", "block", -2, description="Catch the attack on a shield.")
_TUMBLE = "Dodge with a tumble, which helps if an Acrobatics roll succeeds and hinders if it fails."


def _retreating(plain: Defense) -> Defense:
    description = f"Step back, once a round, for a better {plain.name}."
    return replace(plain, name=f"retreat_{plain.name}", retreats=True, description=description)


DEFENSES = (
    *(_DODGE, _PARRY, _BLOCK),
    replace(_DODGE, name="acrobatic_dodge", acrobatic=True, description=_TUMBLE),
    *map(_retreating, (_DODGE, _PARRY, _BLOCK)),
)
RECORDS = (*DEFENSES, Modifier("held", ("defense",), _in_a_hold))
