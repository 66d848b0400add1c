"""The autopilot's playbook: its habits, and its guess at a sheet that it may not read."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from tussle.rules import (
    NOT_BY_HABIT,
    Combatant,
    Command,
    Encounter,
    Roll,
    Square,
    facing,
    facts,
    grid,
    is_walled_off,
    modifiers_on,
    rules_of,
)
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.holds import grip_of
from tussle.rulesets.d20.body.means import ADVANCED, CAUGHT_ARROW, MELEE, Means
from tussle.rulesets.d20.body.sheet import KNOWN_TO_ALL, MELEE_KINDS, sheet_of, weapon_of
from tussle.rulesets.d20.combat.attack import Attack, Reversal
from tussle.rulesets.d20.combat.blow import means_of
from tussle.rulesets.d20.combat.defence import Defence, able, standing_die
from tussle.rulesets.d20.combat.deflection import Deflection
from tussle.rulesets.d20.manoeuvres.move import CAUTIOUS
from tussle.rulesets.d20.manoeuvres.parry import Parry

TALLIES = ("unregenerated_damage", "unregenerated_rounds", "choked_for")

_UNARMED = {"choke": 8, "crush": 6, "joint_lock": 3, "paralysis": 5, "disarm": 8, "grab_kick": 14}
_DECLINE = 10
_FACES, _FACE = 20, 10
"""The faces of the die, and the appeal of each one on which an answer works."""
_PRICE = 9
"""An attack is worth so many faces."""


def appeal(state: Encounter, who: Combatant, command: Command) -> int | None:
    if command.declare == "pull_punch":
        return 0
    if state.pending is not None:
        return _answer(state, who, command)
    if attack := rules_of(state).all(Attack).get(command.action):
        liked = _attack(state, who, attack, command)
        return 2 * liked if liked > 0 and _is_from_behind(state, who, command) else liked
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


def _is_from_behind(state: Encounter, who: Combatant, command: Command) -> bool:
    target = state.combatants.get(command.target or "")
    return target is not None and facing.is_behind(state, who, target, command.to)


def footwork(state: Encounter, who: Combatant, command: Command) -> Iterator[Command]:
    for blow in _better_blows(state, who, command):
        yield from _flanking(state, who, blow)
        yield blow
    yield from _flanking(state, who, command)


def _better_blows(state: Encounter, who: Combatant, command: Command) -> list[Command]:
    """An attack that comes with a move is offered only with the plainest blow."""
    rules = rules_of(state)
    attack = rules.all(Attack).get(rules.by_name[command.action].like or command.action)
    if not (attack and command.to and command.target) or command.weapon or command.declare:
        return []
    bare = structs.replace(command, attack=None)
    blows = [structs.replace(bare, attack=known) for known in attack.techniques_of(who)]
    blows += [structs.replace(bare, weapon=item.id) for item in who.holding if attack.armed]

    def liking(blow: Command) -> int:
        return _attack(state, who, attack, blow)

    least = liking(command)
    return sorted((blow for blow in blows if liking(blow) > least), key=liking, reverse=True)


def _flanking(state: Encounter, who: Combatant, command: Command) -> Iterator[Command]:
    """An attack's free move, to where a friend is at the target's back and no enemy at one's own.

    Whoever is attacked turns to the attacker, so going round a lone enemy gains nothing.
    """
    action = rules_of(state).by_name[command.action]
    if not (who.facing and command.target and "to" in action.takes) or len(state.combatants) < 3:
        return
    target, start = state.who(command.target), command.to or who.position
    if grid.distance(start, target.position) != MELEE or _is_from_behind(state, who, command):
        return
    near = [o for o in grid.near(state, target, 2 * MELEE) if o.fighting and o is not who]

    def worth(square: Square) -> int:
        we = structs.replace(who, position=square, facing=facing.direction(square, target.position))
        they = structs.replace(target, facing=facing.direction(target.position, square))
        backs = ((1, they, o) if o.team == who.team else (-1, we, o) for o in near)
        return sum(
            sign * facing.is_at_the_back(whose, other.position)
            for sign, whose, other in backs
            if grid.apart(whose, other) <= MELEE
        )

    x, y = target.position
    around = [(x + dx, y + dy) for dx, dy in grid.DIRECTIONS] if near else []
    least = worth(start)
    better = [
        (-n, grid.distance(who.position, at), at) for at in around if (n := worth(at)) > least
    ]
    yield from (structs.replace(command, to=at) for *_, at in sorted(better))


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
    if not isinstance(means, Means) or command.then_to or command.onto:
        return NOT_BY_HABIT
    known = sheet_of(who).known
    if means.dice:
        worth = _twice_mean(means) ** 2 * len(command.targets or "1") // (3 * attack.cost)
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


def _twice_mean(means: Means) -> int:
    return max(sum(dice.number * (dice.sides + 1) + 2 * dice.plus for dice in means.dice), 1)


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
    rules = rules_of(state)
    if command.action == "decline":
        return _DECLINE
    if deflection := rules.all(Deflection).get(command.action):
        return _deflection(state, who, deflection)
    if (row := rules.all(Defence).get(command.action)) is None:
        return None
    reply = _reply(state, who, row, command)
    if row.name == "simultaneous_attack":
        return min(reply // 2, _DECLINE - 2) if who.actions_left else NOT_BY_HABIT
    faces = 0 if _parries_in_vain(state, who, command) else _faces(state, who, row, command)
    if not faces:
        return NOT_BY_HABIT
    if not row.cost_for(rules, who):
        return 2 * _DECLINE + _FACE * faces + reply
    if not who.actions_left:
        return NOT_BY_HABIT
    # Two who spend every attack on defence never get a turn, so it must be likely to work.
    worth = (_FACE + min(reply, _FACE)) * faces - _FACE * _PRICE
    return worth if worth > 0 else NOT_BY_HABIT


def _reply(state: Encounter, who: Combatant, row: Defence, command: Command) -> int:
    """Twice the damage of the blow that a defence strikes back."""
    if isinstance(row, Reversal):
        return _FACE
    counter = getattr(row, "counter", None)
    means = counter and means_of(state, who, counter, command)
    return _twice_mean(means) if isinstance(means, Means) else 0


def _attack_roll(state: Encounter) -> facts.Rolled | None:
    """The one that is being answered, which everyone has seen."""
    if state.exchange is None or state.pending is None:
        return None
    rolled = (fact for fact in reversed(state.exchange.log) if isinstance(fact, facts.Rolled))
    wanted = "attack", state.pending.against
    return next((roll for roll in rolled if (roll.purpose, roll.combatant) == wanted), None)


def _faces(state: Encounter, who: Combatant, row: Defence, command: Command) -> int:
    """On how many faces of the die that defence succeeds."""
    rules = rules_of(state)
    if (roll := _attack_roll(state)) is None:
        return _FACES // 2
    made_with = command.weapon if isinstance(row, Parry) else command.part
    using = (made_with,) if made_with else ()
    helps = modifiers_on(state, who, Roll("defense", row.name, state.who(roll.combatant), using))
    counter = getattr(rules.all(Defence).get(roll.rule), "counter", None)
    attack = counter or rules.all(Attack).get(roll.rule)
    needs = rolls.to_beat(state, roll.total + row.margin) - (
        attack.defence_penalty if attack else 0
    )
    needs -= sum((rolls.trained(who, row.bonuses) | helps).values())
    if row.stands and (natural := standing_die(rules, who, row.name)):
        return _FACES * (natural >= needs)
    return _faces_from(needs)


def _faces_from(needs: int) -> int:
    return min(max(_FACES + 1 - needs, 0), _FACES)


def _deflection(state: Encounter, who: Combatant, row: Deflection) -> int:
    """By the part of the damage that it spares. Keeping one's feet counts as a third of it."""
    roll = _attack_roll(state)
    bonus = sum(rolls.trained(who, (row.name,)).values())
    faces = _faces_from(rolls.to_beat(state, roll.total) - bonus) if roll else _FACES // 2
    halves = faces * row.success.halves + (_FACES - faces) * row.failure.halves
    spared = _FACES - halves / 2 + row.success.stays_up * faces / 3
    if row.cost and (not who.actions_left or spared <= _PRICE):
        return NOT_BY_HABIT
    worth = round(_FACE * (spared - row.cost * _PRICE))
    return 2 * _DECLINE + worth if worth > 0 else NOT_BY_HABIT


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
        "actions": {name: 1 for name in known if name and name not in KNOWN_TO_ALL},
        "advanced_attacks": [seen.attack] if seen and seen.attack in ADVANCED else [],
        "weapons": [{"id": id, "damage": "1d10"} for id in items if id != CAUGHT_ARROW],
    }
