"""The autopilot's playbook: its habits, and its guess at a sheet that it may not read."""

from typing import Any

from tussle.rules import (
    NOT_BY_HABIT,
    Combatant,
    Command,
    Encounter,
    facts,
    grid,
    is_walled_off,
    rules_of,
)
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.holds import grip_of
from tussle.rulesets.d20.body.means import CAUGHT_ARROW, MELEE, Means
from tussle.rulesets.d20.body.sheet import MELEE_KINDS, sheet_of, weapon_of
from tussle.rulesets.d20.combat.attack import Attack, Reversal
from tussle.rulesets.d20.combat.blow import means_of
from tussle.rulesets.d20.combat.defence import Defence, able, standing_die
from tussle.rulesets.d20.manoeuvres.move import CAUTIOUS
from tussle.rulesets.d20.manoeuvres.parry import Parry

TALLIES = ("unregenerated_damage", "unregenerated_rounds")

_UNARMED = {"choke": 8, "crush": 6, "joint_lock": 3, "paralysis": 5, "disarm": 8, "grab_kick": 14}
_DEFLECTIONS = {"roll_with_impact": 20, "maintain_balance": 10, "break_fall": 8}


def appeal(state: Encounter, who: Combatant, command: Command) -> int | None:
    if state.pending is not None:
        return (
            NOT_BY_HABIT if _parries_in_vain(state, who, command) else _answer(state, who, command)
        )
    if attack := rules_of(state).all(Attack).get(command.action):
        return _attack(state, who, attack, command)
    match command.action:
        case "maintain":
            return 100
        case "release":
            return _release(state, who, state.who(command.target))
        case "break_free":
            return 20 if holds.forbids(state, who, "attack") or who.suffocating else 2
        case "pick_up":
            return NOT_BY_HABIT if who.holding or command.item == CAUGHT_ARROW else 15
        case "drop":
            return 10 if command.item == CAUGHT_ARROW else NOT_BY_HABIT
        case "move" | "back_flip" | "somersault":
            return _move(state, who, command)
    return None


def _move(state: Encounter, who: Combatant, command: Command) -> int | None:
    """An archer stays put, and nobody runs, which lowers the guard, where walking would do."""
    runs, walk = command.pace == "run", CAUTIOUS.steps(state, who)
    if runs and grid.walk_objection(state, who, command.to, walk) is None:
        return NOT_BY_HABIT
    weapons = [weapon_of(state, item) for item in who.holding]
    shots = [weapon.farthest for weapon in weapons if weapon and weapon.kind not in MELEE_KINDS]
    near = grid.near(state, who, max(shots, default=MELEE))
    enemies = (other for other in near if other.team != who.team and other.fighting)
    return None if all(is_walled_off(state, who, enemy) for enemy in enemies) else NOT_BY_HABIT


def _release(state: Encounter, who: Combatant, target: Combatant) -> int:
    if not target.fighting or target.team == who.team:
        return 100
    grips = [grip_of(state, hold) for hold in who.grips_on(target)]
    if any(grip.maintain for grip in grips):
        return NOT_BY_HABIT
    # A hold that hurts nobody would keep a duel going for ever.
    return 5 if any("attack" in grip.holder.forbids for grip in grips) else NOT_BY_HABIT


def _attack(state: Encounter, who: Combatant, attack: Attack, command: Command) -> int:
    means = means_of(state, who, attack, command)
    if (
        not isinstance(means, Means)
        or command.then_to
        or command.onto
        or command.declare == "pull_punch"
    ):
        return NOT_BY_HABIT
    known = sheet_of(who).known
    if means.dice:
        doubled_mean = sum(dice.number * (dice.sides + 1) + 2 * dice.plus for dice in means.dice)
        worth = max(doubled_mean, 1) ** 2 * len(command.targets or "1") // (3 * attack.cost)
        if command.declare and command.declare != "pin":
            worth = worth * known[command.declare] // 4
        return max(worth, 1)
    target = state.who(command.target)
    if any(grip_of(state, hold).follow_up == attack.name for hold in who.grips_on(target)):
        return 60
    if not able(target) and attack.name not in ("choke", "crush"):
        return NOT_BY_HABIT
    if attack.name == "hold" and command.part == "neck" and "choke" in known:
        return 8
    return _UNARMED.get(attack.name, 1)


def _parries_in_vain(state: Encounter, who: Combatant, answer: Command) -> bool:
    """Whether it parries with the very weapon or limb that the attack is aimed at."""
    row, opening = (
        rules_of(state).all(Defence).get(answer.action),
        state.exchange and state.exchange.log[0],
    )
    if not (isinstance(row, Parry) and isinstance(opening, facts.Commanded)):
        return False
    attack = opening.command
    if attack.target != who.id:
        return False
    if attack.action == "disarm" or attack.item:
        item = rules_of(state).all(Attack)[attack.action].item_aimed_at(state, who, attack)
        return item is not None and item.id == answer.weapon
    return attack.action == "entangle" and answer.part == (attack.part or "arm")


def _answer(state: Encounter, who: Combatant, command: Command) -> int | None:
    if command.action == "decline":
        # Two who spend every attack on defence never get a turn.
        return NOT_BY_HABIT if who.actions_left > 1 else 10
    if (row := rules_of(state).all(Defence).get(command.action)) is None:
        return _DEFLECTIONS.get(command.action)
    if row.name == "simultaneous_attack":
        return 2
    typical = (standing_die(rules_of(state), who, row.name) or 10) + sum(
        rolls.trained(who, row.bonuses).values()
    )
    worth = max(typical - row.margin, 1) ** 2 // 10
    if isinstance(row, Reversal) or hasattr(row, "counter"):
        worth *= 2
    if not row.cost_for(rules_of(state), who):
        return worth * 20
    return worth if who.actions_left else NOT_BY_HABIT


def stand_in(other: Combatant, items: list[str], seen: Command | None) -> dict[str, Any]:
    """A fair fighter, who knows the common moves and the one that they were seen to make."""
    known = ("automatic_parry", *((seen.action, seen.declare) if seen else ()))
    return {
        "level": 4,
        "attacks": 4,
        "hp": other.full["hp"],
        "sdc": other.full["sdc"],
        "ps": 14,
        "pp": 14,
        "pe": 12,
        "damage_bonus": 2,
        "bonuses": {"strike": 2, "parry": 3, "dodge": 3},
        "actions": dict.fromkeys(filter(None, known), 1),
        "advanced_attacks": [seen.attack] if seen and seen.attack else [],
        "weapons": [{"id": id, "damage": "2d6"} for id in items if id != CAUGHT_ARROW],
    }
