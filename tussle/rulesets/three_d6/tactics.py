"""The autopilot's playbook: its habits, and its guess at a sheet that it may not read."""

from typing import Any

from tussle.rules import (
    NOT_BY_HABIT,
    Combatant,
    Command,
    Encounter,
    Roll,
    facts,
    grid,
    is_walled_off,
    modifiers_on,
    rules_of,
)
from tussle.rulesets.three_d6.body.hold_kinds import kind_of
from tussle.rulesets.three_d6.body.holds import hands_are_busy
from tussle.rulesets.three_d6.body.limbs import lacks
from tussle.rulesets.three_d6.body.rolls import level
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.defenses import check_of, defense_of
from tussle.rulesets.three_d6.manoeuvres.strike import Blow, blow_of, reaches
from tussle.rulesets.three_d6.upkeep import WITHOUT_AIR

TALLIES = ("round_of_last_retreat", WITHOUT_AIR)

_FIXED = {
    "diagnose": NOT_BY_HABIT,
    "extinguish": 60,
    "choke": 60,
    "neck_snap": 40,
    "wrench_limb": 20,
    "pin": 8,
    "arm_lock": 5,
}
_LIKELY = 12
_GOOD_SHOT = 10
_CHARGE = 4
"""An attack at the end of a charge lands about a quarter as often."""


def appeal(state: Encounter, who: Combatant, command: Command) -> int | None:
    if state.pending is not None:
        return _defense(state, who, command) if _is_a_defense(state, command) else None
    liked = _action(state, who, command)
    charges = command.target and command.to and grid.distance(who.position, command.to) > 1
    return max(liked // _CHARGE, 1) if charges and liked and liked > 0 else liked


def _action(state: Encounter, who: Combatant, command: Command) -> int | None:
    action = command.action
    if action == "extinguish" and command.target:
        return NOT_BY_HABIT
    if action == "strike":
        return _strike(state, who, command)
    if action == "grapple":
        return _grapple(state, who, command)
    if action == "takedown" and state.who(command.target).posture == "prone":
        return NOT_BY_HABIT
    if action == "move":
        return NOT_BY_HABIT if _can_attack_from_here(state, who) else None
    if action == "shove":
        return 4 if command.using and state.who(command.target).posture != "prone" else 1
    if action == "release" and hands_are_busy(state, who) and state.who(command.target).fighting:
        # Only a neck hold wins a fight, and any other may keep the hands from one for ever.
        return (
            NOT_BY_HABIT
            if any(hold.part == "neck" for hold in who.grips) and who.fire == "clear"
            else 3
        )
    if action == "pick_up":
        return NOT_BY_HABIT if who.holding else 30
    if action == "break_free" and sheet_of(who).telekinesis:
        return 20 if command.using else 1
    return _FIXED.get(action)


def _is_a_defense(state: Encounter, answer: Command) -> bool:
    return answer.action != "decline" and answer.action not in rules_of(state).content_actions


def _defense(state: Encounter, who: Combatant, command: Command) -> int:
    """Only the best of those on offer has any appeal. Of equals, a weapon beats a bare limb."""
    if state.pending is None or state.exchange is None:
        return NOT_BY_HABIT
    attack = state.exchange.log[0]
    unseen = isinstance(attack, facts.Commanded) and kind_of(state, attack.command.using).invisible
    stays = _retreat_wastes_the_turn(state, who, state.pending.against)

    def rank(answer: Command) -> tuple[int, bool]:
        return worth(answer), answer.weapon is not None

    def worth(answer: Command) -> int:
        defense = defense_of(state, answer.action)
        if defense.retreats and stays:
            return -_LIKELY
        check = check_of(state, who, answer, invisible=unseen)
        held = modifiers_on(state, who, Roll("defense", answer.action))
        score = level(check.modifiers | held | check.later)
        if defense.acrobatic:
            return score + (1 if sheet_of(who).levels["acrobatics"] >= _LIKELY else -1)
        return score - 3 if unseen and defense.score != "dodge" else score

    best = max(rank(option) for option in state.pending.options if _is_a_defense(state, option))
    return 10 if rank(command) == best else NOT_BY_HABIT


def _retreat_wastes_the_turn(state: Encounter, who: Combatant, attacker: str | None) -> bool:
    """Whoever steps out of reach at every blow, and has to walk back, never strikes."""
    if attacker is None or who.awareness != "alert" or sheet_of(who).attacks > 1:
        return False
    other = state.who(attacker)
    return grid.apart(who, other) >= _reach(state, who, other)


def _strike(state: Encounter, who: Combatant, command: Command) -> int:
    blow = blow_of(state, who, command.attack, command.weapon)
    if not (isinstance(blow, Blow) and blow.wounds):
        return NOT_BY_HABIT
    if command.part is not None and (command.part != "neck" or blow.skill[1] - 5 < _LIKELY):
        return NOT_BY_HABIT
    dice = blow.dice
    twice_average = max(dice.number * (dice.sides + 1) * dice.factor + 2 * dice.plus, 0)
    # Each point of skill below 12 takes about an eighth off the chance to hit.
    eighths = min(max(8 + blow.skill[1] + blow.kick - _LIKELY, 1), 8)
    return max(min(6 + twice_average**2, 200) * eighths // 8, 1)


def _can_attack_from_here(state: Encounter, who: Combatant) -> bool:
    enemies = (other for other in state.others(who) if other.team != who.team and other.fighting)
    nearest = min(enemies, key=lambda other: grid.apart(who, other), default=None)
    if nearest is None or is_walled_off(state, who, nearest):
        return False
    return grid.apart(who, nearest) <= _reach(state, who, nearest)


def _reach(state: Encounter, who: Combatant, target: Combatant) -> int:
    """Telekinesis wins only by the neck, and whether someone has one is plain to see."""
    reach = min(max(reaches(state, who).values(), default=0), _GOOD_SHOT)
    power = sheet_of(who).telekinesis
    return max(reach, power.range) if power and not lacks(target, "neck") else reach


def _grapple(state: Encounter, who: Combatant, command: Command) -> int:
    if any(hold.part == "neck" and state.who(hold.held).fighting for hold in who.grips):
        return NOT_BY_HABIT
    if command.using:
        return {"neck": 40, "torso": 1}.get(command.part or "torso", NOT_BY_HABIT)
    return (
        NOT_BY_HABIT
        if who.holding
        else {"neck": 10, "torso": 2}.get(command.part or "torso", NOT_BY_HABIT)
    )


def stand_in(other: Combatant, items: list[str], seen: Command | None) -> dict[str, Any]:
    """A fair fighter, as strong as their hit points suggest."""
    weapons = [{"id": id, "damage": "1d+2", "type": "cutting", "skill": 13} for id in items]
    if seen and seen.attack not in (None, "punch", "kick", *items):
        weapons.append({"id": seen.attack, "damage": "1d", "skill": 13, "natural": True})
    hp = other.full["hp"]
    sheet = {"st": min(hp, 30), "dx": 12, "ht": 11, "hp": hp, "fp": other.full.get("fp")}
    return sheet | {"weapons": weapons}
