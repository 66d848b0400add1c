"""The table of defences, which of them can meet a blow, and their roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from tussle.events.commands import Command
from tussle.events.facts import Contested
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.dice import Check
from tussle.statemachine.rulesets.d20 import attacks, blows, holds, movement, rolls
from tussle.statemachine.rulesets.d20.attacks import Attack
from tussle.statemachine.rulesets.d20.blows import Blow, words
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.sheet import house_of, is_secured, sheet_of, weapon_of
from tussle.statemachine.scene import Scene

STUNNED_PENALTY = -4
FRIENDS_ASKED = 4

_EVERY_ROLL = tuple(range(1, 21))


@dataclass(frozen=True, slots=True, eq=False)
class Defence:
    name: str
    way: Literal["dodge", "parry", "catch", "seize", "trade"]
    bonuses: tuple[str, ...] = ()
    cost: int = 1
    margin: int = 0
    """Added to the roll that it must beat."""
    stands: bool = False
    """Its die is kept for later attacks, until another defence is used."""
    all_round: bool = False
    exposes: bool = False
    """Its failure forbids a deflection."""
    acrobatic: bool = False
    escapes_to: int = 0
    """The distance from the attacker that a success reaches, at least."""
    retreats: tuple[int, int] = (0, 0)
    """The squares that it moves away from the attacker on a failure, and on a success."""
    falls: tuple[bool, bool] = (False, False)
    """Whether it ends prone on a failure, and on a success."""
    counter: Attack | None = None
    """The attack that follows, with a roll of its own."""
    turns: Attack | None = None
    """The attack whose effect a success has, without another roll."""

    @property
    def plain_parry(self) -> bool:
        return self.way == "parry" and self.counter is None


_DODGE, _PARRY = ("dodge",), ("parry",)

DEFENCES = {
    row.name: row
    for row in (
        Defence("dodge", "dodge", _DODGE),
        Defence("automatic_dodge", "dodge", ("automatic_dodge",), cost=0),
        Defence("multiple_dodge", "dodge", ("multiple_dodge",), stands=True),
        Defence("parry", "parry", _PARRY),
        Defence("automatic_parry", "parry", ("parry", "automatic_parry"), cost=0),
        Defence(
            "circular_parry",
            "parry",
            ("parry", "circular_parry"),
            cost=0,
            stands=True,
            all_round=True,
        ),
        Defence(
            "back_flip",
            "dodge",
            ("dodge", "back_flip"),
            exposes=True,
            acrobatic=True,
            escapes_to=attacks.LONG_MELEE,
            falls=(True, False),
        ),
        Defence(
            "somersault",
            "dodge",
            ("dodge", "somersault"),
            exposes=True,
            acrobatic=True,
            retreats=(1, 2),
        ),
        Defence(
            "drop_kick",
            "dodge",
            _DODGE,
            exposes=True,
            falls=(True, True),
            counter=attacks.DROP_KICK,
        ),
        Defence(
            "reverse_turning_kick", "dodge", _DODGE, exposes=True, counter=attacks.TURNING_KICK
        ),
        Defence("parry_hand_attack", "parry", _PARRY, exposes=True, counter=attacks.HAND_ATTACK),
        Defence("parry_power_block", "parry", _PARRY, exposes=True, counter=attacks.POWER_BLOCK),
        Defence(
            "automatic_throw",
            "seize",
            ("throw", "automatic_throw"),
            cost=0,
            exposes=True,
            turns=attacks.THROW,
        ),
        Defence(
            "automatic_hold", "seize", ("hold", "automatic_hold"), exposes=True, turns=attacks.HOLD
        ),
        Defence(
            "automatic_joint_lock",
            "seize",
            ("joint_lock", "automatic_joint_lock"),
            exposes=True,
            turns=attacks.JOINT_LOCK,
        ),
        Defence("disarm", "seize", ("disarm",), turns=attacks.DISARM),
        Defence("entangle", "seize", ("entangle",), turns=attacks.ENTANGLE),
        Defence("grab", "catch", ("grab",), margin=4),
        Defence("simultaneous_attack", "trade", counter=attacks.SIMULTANEOUS),
    )
}
STANDING = tuple(name for name, row in DEFENCES.items() if row.stands)


class Choice(NamedTuple):
    defender: Combatant
    defence: Defence
    answer: Command


def able(who: Combatant) -> bool:
    return who.fighting and who.mobility == "free"


def cannot_pay(state: Encounter, who: Combatant, cost: int) -> str | None:
    if cost <= who.actions_left:
        return None
    limit, most = house_of(state).borrow_limit, sheet_of(who).attacks
    if who.borrowed + cost > (most if limit is None else min(limit, most)):
        return f"{who.name} has no attack left to spend, and can borrow no more."
    return None


def cost_of(who: Combatant, row: Defence) -> int:
    return 0 if row.name in who.marks else row.cost


def choose(scene: Scene, blow: Blow) -> Choice | None:
    """The target's defence or, if it makes none, the parry of a friend in its square."""
    target = blow.target
    if not blow.unaware and (choice := ask(scene, blow, target)):
        return choice
    if not blow.attack.parried:
        return None
    asked = 0
    for other in scene.state.combatants.values():
        beside = other.team == target.team and other.position == target.position
        if beside and other.id not in (target.id, blow.attacker.id, blow.thrown) and able(other):
            if choice := ask(scene, blow, other):
                return choice
            if (asked := asked + 1) == FRIENDS_ASKED:
                break
    return None


def ask(
    scene: Scene, blow: Blow, who: Combatant, only_with: list[str] | None = None
) -> Choice | None:
    """`only_with` leaves nothing but a parry with one of those weapons."""
    state = scene.state
    if not able(who) or holds.forbids(state, who, "defend"):
        return None

    def objection(answer: Command) -> str | None:
        if only_with is not None and answer.weapon not in only_with:
            return "Only a paired weapon that did not attack can parry a simultaneous attack."
        return _objection(state, blow, who, answer, parry_only=only_with is not None)

    answer = scene.ask(who, "defense", _candidates(state, blow, who), objection, blow.attacker)
    return None if answer is None else Choice(who, DEFENCES[answer.action], answer)


@lru_cache(maxsize=4096)
def _answer(
    action: str, weapon: str | None = None, part: str | None = None, attack: str | None = None
) -> Command:
    return Command(action, weapon=weapon, part=part, attack=attack)


def _candidates(state: Encounter, blow: Blow, who: Combatant) -> Iterator[Command]:
    known = sheet_of(who).known
    for name, row in DEFENCES.items():
        if name not in known:
            continue
        if row.plain_parry:
            yield from (_answer(name, *guard) for guard in _guards(state, blow, who))
        elif row.counter and row.counter.means is None:
            for technique in blows.techniques_known(who, row.counter):
                yield _answer(name, None, None, technique)
            if row.counter.armed:
                yield from (_answer(name, id) for id in dict.fromkeys(i.id for i in who.holding))
        elif row.turns and row.turns.bodily:
            yield from (_answer(name, None, part) for part in row.turns.parts)
        elif row.turns in (attacks.DISARM, attacks.ENTANGLE):
            items = blow.means.items
            yield Command(name, item=items[0].id) if items else _answer(name, None, blow.means.limb)
        else:
            yield _answer(name)


Guard = tuple[str | None, str | None]
"""What a parry is made with: the id of a weapon, or else a limb."""


def _guards(state: Encounter, blow: Blow, who: Combatant) -> list[Guard]:
    """The best comes first: a weapon with a kata, and never the thing that is being attacked."""
    guards: list[Guard] = [(None, "arm")]
    if who.holding:
        katas = sheet_of(who).kata_weapons
        ids = dict.fromkeys(item.id for item in who.holding if weapon_of(state, item))
        guards[:0] = [(id, None) for id in sorted(ids, key=lambda id: id not in katas)]
    if blow.item or blow.part:
        if _is_aimed_at(blow, who, (None, "arm")):
            guards.append((None, "leg"))
        guards.sort(key=lambda guard: _is_aimed_at(blow, who, guard))
    return guards


def _is_aimed_at(blow: Blow, who: Combatant, guard: Guard) -> bool:
    if who is not blow.target or blow.attack not in (attacks.DISARM, attacks.ENTANGLE):
        return False
    return guard == ((blow.item.id, None) if blow.item else (None, blow.part))


def _guard_of(state: Encounter, blow: Blow, who: Combatant, row: Defence, answer: Command) -> Guard:
    return (answer.weapon, answer.part) if row.plain_parry else _guards(state, blow, who)[0]


def _objection(
    state: Encounter, blow: Blow, who: Combatant, answer: Command, *, parry_only: bool
) -> str | None:
    name = answer.action
    if (row := DEFENCES.get(name)) is None:
        return f"{title(name)} is a deflection, which comes once a blow has landed."
    if name not in sheet_of(who).known:
        return f"{who.name} does not know {title(name)}."
    if (parry_only or who is not blow.target) and not row.plain_parry:
        return f"{who.name} can only parry this attack."
    if cost := cost_of(who, row):
        if blow.attack.only_free_defences:
            return f"{title(blow.attack.name)} is too fast for a defence that costs an attack."
        if reason := cannot_pay(state, who, cost):
            return reason
    if row.acrobatic:
        if who.posture != "standing":
            return f"{who.name} must be standing for {title(name)}."
        return holds.rooted(state, who, words(name))
    if row.way == "parry":
        weapon, _ = _guard_of(state, blow, who, row, answer)
        if reason := _cannot_parry(blow, who, row) or _cannot_block(blow, who, weapon):
            return reason
    elif row.way == "catch":
        return _cannot_catch(state, blow, who)
    elif row.turns:
        return _cannot_seize(state, blow, who, row, row.turns)
    return _cannot_counter(state, blow, who, row.counter, answer) if row.counter else None


def _cannot_parry(blow: Blow, who: Combatant, row: Defence) -> str | None:
    if not blow.attack.parried:
        return f"{title(blow.attack.name)} cannot be parried."
    if blow.means.shot and not blow.means.parryable:
        return "Arrows, bullets and energy blasts cannot be parried."
    if blow.behind and who is blow.target and not row.all_round:
        return f"{title(row.name)} does not work against an attack from behind."
    return None


def _cannot_block(blow: Blow, who: Combatant, weapon: str | None) -> str | None:
    if weapon is not None:
        return None if who.in_hand(weapon) else f"{who.name} is not holding the {weapon}."
    if blow.means.sharp:
        return f"{who.name} needs a weapon to parry the {blow.means.name}."
    return None


def _cannot_catch(state: Encounter, blow: Blow, who: Combatant) -> str | None:
    if blow.means.kind not in ("thrown", "arrow"):
        return "As a defence, Grab only catches a thrown weapon or an arrow."
    if holds.empty_hands(state, who) < 1:
        return f"{who.name} has no empty hand to catch it with."
    return None


def _cannot_seize(
    state: Encounter, blow: Blow, who: Combatant, row: Defence, effect: Attack
) -> str | None:
    attacker, means = blow.attacker, blow.means
    if grid.apart(who, attacker) > attacks.MELEE or means.kind in ("thrown", "body"):
        return f"{title(row.name)} needs an attack that is made by hand from within melee range."
    if effect in (attacks.DISARM, attacks.ENTANGLE):
        if holds.usable_hands(who) < 1:
            return f"{who.name} has no hand free for {title(row.name)}."
        if effect is attacks.ENTANGLE:
            if means.limb is None:
                return f"{attacker.name} attacks with no one limb to entangle."
            return holds.cannot_entangle(who, attacker, holds.WEAPON if means.items else means.limb)
        if not means.items or is_secured(state, means.items[0]):
            return f"{attacker.name} is not attacking with a weapon that can be taken away."
        return None
    if means.ranged:
        return f"{title(row.name)} does not work against a ranged weapon."
    if effect.bodily:
        return blows.cannot_take_hold(state, who, attacker, row.name)
    if holds.usable_hands(who) < 2:
        return f"{who.name} needs both hands for {title(row.name)}."
    return _cannot_parry(blow, who, row) or blows.cannot_lift(state, who, attacker)


def _cannot_counter(
    state: Encounter, blow: Blow, who: Combatant, counter: Attack, answer: Command
) -> str | None:
    if blow.counters >= house_of(state).counter_chain:
        return "The chain of counter-attacks ends with this one."
    means = blows.means_of(state, who, counter, answer)
    if isinstance(means, str):
        return means
    return blows.cannot_attack(state, who, blow.attacker, counter, means)


def commit(scene: Scene, choice: Choice) -> None:
    """Pays for a defence, which ends any other that was still standing."""
    who, row, _ = choice
    if cost := cost_of(who, row):
        scene.spend(who, cost, ahead=True)
    for name in STANDING:
        if name != row.name:
            scene.mark(who, name, 0)


class Attempt(NamedTuple):
    success: bool
    natural: int
    total: int


def roll(scene: Scene, blow: Blow, choice: Choice) -> Attempt:
    state, (who, row, answer) = scene.state, choice
    needs = rolls.to_beat(state, blow.total + row.margin)
    guard = _guard_of(state, blow, who, row, answer) if row.way == "parry" else None
    doomed = guard is not None and _is_aimed_at(blow, who, guard)
    modifiers = rolls.trained(who, row.bonuses) | rolls.hindrance(who) | movement.guard(who)
    if guard is not None:
        modifiers |= rolls.kata(state, who, guard[0])
    elif row.turns is attacks.JOINT_LOCK:
        modifiers |= rolls.lock_bonus(answer.part)
    if who.awareness == "stunned":
        modifiers["stunned"] = STUNNED_PENALTY
    if penalty := blow.attack.defence_penalty:
        modifiers[blow.attack.name] = penalty
    check = Check(row.name, attacks.D20, modifiers, needs=needs, hopeless=_EVERY_ROLL * doomed)

    if natural := who.marks.get(row.name):
        total, success = natural + sum(modifiers.values()), check.succeeds(natural)
        winner, margin = who if success else blow.attacker, abs(total - blow.total)
        scene.record(Contested(row.name, who.id, blow.attacker.id, margin, winner.id))
        return Attempt(success, natural, total)
    rolled = scene.check(who, "defense", check)
    if row.stands:
        scene.mark(who, row.name, rolled.natural)
    return Attempt(bool(rolled.success), rolled.natural, rolled.total)
