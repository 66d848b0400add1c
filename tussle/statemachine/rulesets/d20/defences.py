"""The table of defences, their cost and their roll."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from tussle.events.commands import Command
from tussle.events.facts import Contested
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.dice import Check
from tussle.statemachine.rulesets.d20 import attacks, guards, leaping, movement, rolls
from tussle.statemachine.rulesets.d20.attacks import Attack
from tussle.statemachine.rulesets.d20.blows import Blow
from tussle.statemachine.rulesets.d20.sheet import house_of, sheet_of
from tussle.statemachine.scene import Scene

STUNNED_PENALTY = -4

_EVERY_ROLL = tuple(range(1, 21))


@dataclass(frozen=True, eq=False)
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
    rises: bool = False
    """Whether a success ends on one's feet."""
    counter: Attack | None = None
    """The attack that follows, with a roll of its own."""
    turns: Attack | None = None
    """The attack whose effect a success has, without another roll."""

    @cached_property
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
            rises=True,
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


def commit(scene: Scene, choice: Choice) -> None:
    """Pays for a defence, which ends a leap, and any other defence that was still standing."""
    who, row, _ = choice
    leaping.break_off(scene, who)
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
    guard = None
    if row.way == "parry":
        chosen = (answer.weapon, answer.part)
        guard = chosen if row.plain_parry else guards.best_guard(state, blow, who)
    doomed = guard is not None and guards.is_aimed_at(blow, who, guard)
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
