"""Strikes: with a fist, a foot, a natural weapon, or a weapon in hand."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Dice,
    Encounter,
    Reason,
    Scene,
    Why,
    common,
    glossary,
    grid,
    reasons,
)
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.body.hold_kinds import NO_STRENGTH
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.rolls import dexterity_in_turn
from tussle.rulesets.three_d6.body.sheet import STRIKING_SKILLS, Trait, Weapon, sheet_of
from tussle.rulesets.three_d6.body.weapons import skill_with, weapon_of
from tussle.rulesets.three_d6.combat.attacks import IN_DETAIL, lands
from tussle.rulesets.three_d6.combat.walking import step_in, with_a_step
from tussle.rulesets.three_d6.harm.armor import through_armor
from tussle.rulesets.three_d6.harm.knockback import knock_back
from tussle.rulesets.three_d6.harm.wounds import wound

_UNARMED = ("punch", "kick")
_WORDS = glossary(*_UNARMED, "range")
# Each of these distances that a shot exceeds is -1. The steps repeat at ten times the distance.
_RANGE_STEPS = (2, 3, 5, 7, 10, 15)


class Blow(NamedTuple):
    skill: Trait
    dice: Dice
    limbs: tuple[str, ...] = ()
    kind: str = "crushing"
    reach: int = 1
    ranged: bool = False
    kick: int = 0
    wounds: bool = True


_NO_SUCH_ATTACK = Why(
    "no_such_attack",
    '{who} has no attack called "{attack:text}". Try punch or kick, or a `weapon`.',
)


def blow_of(
    state: Encounter, who: Combatant, attack: str | None, weapon: str | None
) -> Blow | Reason:
    """The blow that a command names, or why `who` cannot deal it."""
    sheet = sheet_of(who)
    if weapon is None and attack is None and who.holding:
        weapon = who.holding[0].id
    if weapon is not None:
        if attack is not None:
            return reasons.CONFLICTING_FIELDS(action="strike", fields=("weapon", "attack"))
        return _armed(state, who, weapon)
    attack = attack or "punch"
    if (natural := sheet.weapons_by_id.get(attack)) and natural.natural:
        if attack not in _UNARMED:
            return holds.cannot_use_body(who) or _with(who, natural, (), own=True)
    elif attack not in _UNARMED:
        return _NO_SUCH_ATTACK(who=who, attack=attack)
    elif sheet.st is None:
        return NO_STRENGTH(who=who, action=attack)
    blow = _punch(state, who) if attack == "punch" else _kick(who)
    if natural and natural.natural and isinstance(blow, Blow):
        return _with(who, natural, blow.limbs, own=True)
    return blow


def _with(who: Combatant, weapon: Weapon, used: tuple[str, ...], *, own: bool) -> Blow:
    skill, dice = skill_with(who, weapon, own=own), Dice.parse(weapon.damage)
    reach = weapon.range or weapon.reach
    return Blow(skill, dice, used, weapon.type, reach, bool(weapon.range), wounds=weapon.wounds)


_LOCKED = Why("limb_locked", "{who}'s {part}, which has the {item}, is in a lock.")


def _armed(state: Encounter, who: Combatant, id: str) -> Blow | Reason:
    if (item := who.in_hand(id)) is None:
        return reasons.ITEM_NOT_HELD(who=who, item=id)
    arm = limbs.arm_with(state, who, item)
    if arm and arm not in limbs.usable_arms(who):
        return _LOCKED(who=who, part=arm, item=id)
    used, own = (arm,) if arm else (), item.owner == who.id
    return holds.cannot_use_hands(state, who) or _with(who, weapon_of(state, item), used, own=own)


def _punch(state: Encounter, who: Combatant) -> Blow | Reason:
    if not limbs.usable_arms(who):
        return limbs.NO_ARM(who=who, action="punch")
    if reason := holds.cannot_use_hands(state, who):
        return reason
    sheet, arm = sheet_of(who), limbs.freest(who, holds.spare_arms(state, who))
    thrust = sheet.thrust_dice
    dice = Dice(thrust.number, thrust.sides, thrust.plus - 1, thrust.factor)
    return Blow(sheet.dx_or(*STRIKING_SKILLS), dice, (arm,))


_NO_LEGS = Why("no_sound_legs", "{who} cannot kick without sound legs.")


def _kick(who: Combatant) -> Blow | Reason:
    sheet = sheet_of(who)
    if not sheet.legs or limbs.is_lame(who):
        return _NO_LEGS(who=who)
    leg = limbs.freest(who, sheet.legs)
    return holds.cannot_use_body(who) or Blow(
        sheet.dx_or("brawling", "karate"), sheet.thrust_dice, (leg,), kick=-2
    )


def _range_penalty(yards: int) -> int:
    penalty, scale = 0, 1
    while passed := sum(yards > step * scale for step in _RANGE_STEPS):
        penalty, scale = penalty - passed, scale * 10
    return penalty


def _strike(scene: Scene, who: Combatant, command: Command) -> None:
    state, part, charging = scene.state, command.part or "torso", step_in(scene, who, command)
    target, blow = state.who(command.target), blow_of(state, who, command.attack, command.weapon)
    assert isinstance(blow, Blow)
    modifiers = dexterity_in_turn(state, who, blow.skill, blow.limbs)
    modifiers["kick"], modifiers[part] = blow.kick, PARTS[part].to_hit
    if blow.ranged:
        modifiers["range"] = _range_penalty(grid.apart(who, target))
    hits = lands(scene, who, target, modifiers, ranged=blow.ranged, charging=charging)
    if not (hits and scene.succeeds(target)):
        return
    damage = max(scene.roll(who, "damage", blow.dice, "strike"), int(blow.kind != "crushing"))
    if blow.wounds:
        wound(scene, target, damage, "strike", kind=blow.kind, part=part, by=who)
    else:
        scene.remark(target, "no_wound")
    if _knocks_back(state, target, damage, blow.kind, part):
        knock_back(scene, target, damage, away_from=who)


def _knocks_back(state: Encounter, target: Combatant, damage: int, kind: str, part: str) -> bool:
    if kind == "cutting" and house(state).cutting_knockback:
        return not min(through_armor(target, damage, kind, part).values())
    return kind == "crushing" and house(state).strike_knockback


def reaches(state: Encounter, who: Combatant) -> dict[tuple[str | None, str | None], int]:
    """For each `attack` or `weapon` that `who` can strike with now, how far it goes."""
    natural = [weapon.id for weapon in sheet_of(who).weapons if weapon.natural]
    ways: list[tuple[str | None, str | None]] = [(None, item.id) for item in who.holding]
    ways += [(attack, None) for attack in (*natural, *_UNARMED)]
    return {way: blow.reach for way in ways if isinstance(blow := blow_of(state, who, *way), Blow)}


def _strikes(state: Encounter, who: Combatant) -> Iterator[Command]:
    """Every target once. Against the closest, every way to strike and every part."""
    reach_of = reaches(state, who)
    targets = grid.near(state, who, max(reach_of.values())) if reach_of else []
    in_detail = {other.id for other in common.in_detail(state, who, targets, IN_DETAIL)}
    for other in targets:
        gap = grid.apart(who, other)
        ways = (way for way, reach in reach_of.items() if reach >= gap)
        attack, weapon = next(ways)
        yield Command("strike", target=other.id, attack=attack, weapon=weapon)
        if other.id in in_detail:
            for part in sheet_of(other).parts[1:]:
                yield Command("strike", target=other.id, attack=attack, weapon=weapon, part=part)
            for attack, weapon in ways:
                yield Command("strike", target=other.id, attack=attack, weapon=weapon)


def _after_a_step(state: Encounter, who: Combatant) -> Iterator[tuple[Command, int]]:
    for (attack, weapon), reach in reaches(state, who).items():
        yield Command("strike", attack=attack, weapon=weapon), reach


def _cannot_strike(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target, blow = state.who(command.target), blow_of(state, who, command.attack, command.weapon)
    if not isinstance(blow, Blow):
        return blow
    return common.out_of_reach(who, target, blow.reach) or limbs.lacks(target, command.part)


STRIKE = Action(
    "strike",
    _strike,
    _strikes,
    _cannot_strike,
    ("target",),
    ("part", "weapon", "attack"),
    can_fail=True,
    description="Hit someone with a fist, a foot or a weapon.",
)
RECORDS = (with_a_step(STRIKE, _after_a_step),)
