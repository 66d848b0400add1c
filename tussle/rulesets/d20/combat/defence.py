"""A defence as a record, and an attack from its roll, past the defence, to its landing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from tussle.rules import (
    AVOIDED,
    Check,
    Combatant,
    Command,
    Encounter,
    Listener,
    Phrase,
    Reason,
    Remark,
    RuleRecord,
    Ruleset,
    Scene,
    Status,
    Why,
    facing,
    facts,
    glossary,
    literal,
    moments,
    rule,
    rules_of,
    titles,
    words,
)
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.entries import unknown_to
from tussle.rulesets.d20.body.means import D20
from tussle.rulesets.d20.body.sheet import house_of, sheet_of
from tussle.rulesets.d20.combat import undefended
from tussle.rulesets.d20.combat.blow import Blow, roll_attack
from tussle.rulesets.d20.combat.moments import BeforeDefence, Defending

FRIENDS_ASKED = 4

_EVERY_ROLL = tuple(range(1, 21))

Landing = Callable[[bool], None]
"""Deals a blow, given whether its target may deflect it."""


class Choice(NamedTuple):
    defender: Combatant
    defence: "Defence"
    answer: Command


class Attempt(NamedTuple):
    success: bool
    natural: int
    total: int


@lru_cache(maxsize=4096)
def answer(
    action: str,
    weapon: str | None = None,
    part: str | None = None,
    attack: str | None = None,
    declare: str | None = None,
) -> Command:
    return Command(action, weapon=weapon, part=part, attack=attack, declare=declare)


@dataclass(frozen=True)
class Defence(RuleRecord):
    """As it stands, this is a dodge."""

    bonuses: tuple[str, ...] = ()
    cost: int = 1
    margin: int = 0
    """Added to the roll that it must beat."""
    stands: bool = False
    """Its die is kept for later attacks, until another defence is used."""
    exposes: bool = False
    """Its failure forbids a deflection."""
    falls: tuple[bool, bool] = (False, False)
    """Whether it ends prone on a failure, and on a success."""
    for_others: bool = False
    """It can be made for someone else in the same square."""
    description: str = ""
    contains: tuple[str, ...] = ()
    """The actions that it is made of. What forbids one of them forbids it."""

    def phrases(self) -> tuple[Phrase, ...]:
        die = Phrase(f"level.{self.name}", "stands on a die of {level}")
        kept_up = (die, *glossary(f"become_{self.name}", "collapse")) if self.stands else ()
        return (
            *titles(self.name),
            *kept_up,
            Phrase(f"answer.{self.name}", literal(self.description)),
        )

    def status(self) -> Status:
        """For one that `stands`. The die is its level."""
        name = words(self.name)
        return Status(
            self.name, fleeting=True, begins=f"keeps up a {name}", ends=f"ends the {name}"
        )

    def cost_for(self, rules: Ruleset, who: Combatant) -> int:
        return 0 if self.stands and standing_die(rules, who, self.name) else self.cost

    def cannot_use(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        """What rules it out, whatever it would be made with."""
        return None

    def answers(self, state: Encounter, blow: Blow, who: Combatant) -> Iterable[Command]:
        return (answer(self.name),)

    def cannot_answer(
        self, state: Encounter, blow: Blow, who: Combatant, tried: Command
    ) -> Reason | None:
        """Why that way to make it is not among the `answers`."""
        return None

    def made_with(
        self, state: Encounter, blow: Blow, choice: Choice
    ) -> tuple[tuple[str, ...], bool]:
        """The weapon or the part that its roll uses, and whether that dooms it."""
        return (), False

    def play(self, scene: Scene, blow: Blow, choice: Choice, landing: Landing) -> bool:
        """Whether the blow lands."""
        attempt = roll_defence(scene, blow, choice)
        if self.falls[attempt.success]:
            scene.change_if_possible(choice.defender, "fall", self.name)
        if attempt.success:
            self.succeed(scene, blow, choice, attempt)
        else:
            landing(not self.exposes)
            self.fail(scene, blow, choice.defender)
        return not attempt.success

    def succeed(self, scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
        """What it does besides stopping the blow."""

    def fail(self, scene: Scene, blow: Blow, who: Combatant) -> None:
        """What it does all the same, once the blow has landed."""


class _Avoidance(Defence):
    """A reaction from the fight's content has done all that there is to do."""

    def play(self, scene: Scene, blow: Blow, choice: Choice, landing: Landing) -> bool:
        return False


_AVOIDANCE = _Avoidance(AVOIDED.action, cost=0)


def resolve(scene: Scene, blow: Blow, landing: Landing | None = None) -> bool:
    """Whether the blow lands."""
    if not let_fly(scene, blow):
        return False
    landing = landing or (lambda may_deflect: blow.land(scene, may_deflect=may_deflect))
    if (choice := _choose(scene, blow)) is None:
        landing(True)
        return True
    commit(scene, choice)
    return choice.defence.play(scene, blow, choice, landing)


def let_fly(scene: Scene, blow: Blow) -> bool:
    on_target = roll_attack(scene, blow)
    if blow.means.kind == "thrown":
        scene.drop(blow.attacker, blow.means.items[0], "thrown", blow.target.position)
    return on_target


def _choose(scene: Scene, blow: Blow) -> Choice | None:
    """The target's defence or, if it makes none, the parry of someone in its square."""
    target, anyone = blow.target, house_of(scene.state).parry_for == "anyone"
    if blow.behind:
        scene.remark(blow.attacker, undefended.FROM_BEHIND.name, target)
    if blow.unaware and able(target):
        scene.remark(target, "unaware", blow.attacker)
    elif choice := ask(scene, blow, target):
        return choice
    if not blow.attack.parried:
        return None
    asked = 0
    sharing = [other.id for other in scene.state.at_a_glance() if other.position == target.position]
    for other in map(scene.state.who, sharing):
        willing = (anyone or other.team == target.team) and able(other)
        ready = willing and not facing.is_unaware(scene.state, other)
        if ready and other.id not in (target.id, blow.attacker.id, blow.thrown):
            if choice := ask(scene, blow, other):
                return choice
            if (asked := asked + 1) == FRIENDS_ASKED:
                break
    return None


_TOO_SOON = Why(
    "deflection_too_soon", "{action:title} is a deflection, which comes once a blow has landed."
)


def ask(
    scene: Scene,
    blow: Blow,
    who: Combatant,
    limit: Callable[[Command], Reason | None] | None = None,
) -> Choice | None:
    """`limit` speaks against answers that would otherwise be open."""
    state, defences = scene.state, scene.rules.all(Defence)
    if not is_ready(scene, who) or holds.forbids(state, who, "defend"):
        undefended.explain(scene, blow, who, can_pay=not cannot_pay(state, who, 1))
        return None
    # Lazy, since a replay needs only the first in order to know that there was a prompt.
    offered = (
        each
        for row in _known(scene.rules, sheet_of(who).selected)
        if not _cannot_use(state, blow, who, row)
        for each in row.answers(state, blow, who)
        if not (limit and limit(each))
    )

    reacts, first = who is blow.target and not limit, tuple(islice(offered, 1))
    if not (first or (reacts and any(scene.reactions_open_to(who, "defense", blow.attacker)))):
        undefended.explain(scene, blow, who, can_pay=not cannot_pay(state, who, 1))
        return None

    def objection(tried: Command) -> Reason | None:
        if limit and (reason := limit(tried)):
            return reason
        if (row := defences.get(tried.action)) is None:
            return _TOO_SOON(action=tried.action)
        return (
            unknown_to(who, row.name)
            or _cannot_use(state, blow, who, row)
            or row.cannot_answer(state, blow, who, tried)
        )

    chosen = scene.ask(
        who, "defense", chain(first, offered), objection, blow.attacker, vetted=True, reacts=reacts
    )
    if chosen is AVOIDED:
        return Choice(who, _AVOIDANCE, chosen)
    return None if chosen is None else Choice(who, defences[chosen.action], chosen)


@lru_cache(maxsize=1024)
def _known(rules: Ruleset, selected: frozenset[str]) -> tuple[Defence, ...]:
    return tuple(row for name, row in rules.all(Defence).items() if name in selected)


_ONLY_PARRY = Why("can_only_parry", "{who} can only parry this attack.")
_TOO_FAST = Why("attack_too_fast", "{action:title} is too fast for a defence that costs an attack.")


def _cannot_use(state: Encounter, blow: Blow, who: Combatant, row: Defence) -> Reason | None:
    if who is not blow.target and not row.for_others:
        return _ONLY_PARRY(who=who)
    if cost := row.cost_for(rules_of(state), who) if row.stands else row.cost:
        if blow.attack.only_free_defences:
            return _TOO_FAST(action=blow.attack.name)
        if cost > who.actions_left and (reason := cannot_pay(state, who, cost)):
            return reason
    return row.cannot_use(state, blow, who)


def able(who: Combatant) -> bool:
    return who.fighting and who.mobility == "free"


def is_ready(scene: Scene, who: Combatant) -> bool:
    """For a defence or a deflection."""
    return able(who) and not scene.before(BeforeDefence(who)).prevented


_CANNOT_PAY = Why("cannot_borrow", "{who} has no attack left to spend, and can borrow no more.")


def cannot_pay(state: Encounter, who: Combatant, cost: int) -> Reason | None:
    if cost <= who.actions_left:
        return None
    limit, most = house_of(state).borrow_limit, sheet_of(who).attacks
    if who.borrowed + cost > (most if limit is None else min(limit, most)):
        return _CANNOT_PAY(who=who)
    return None


def pay(scene: Scene, who: Combatant, cost: int) -> None:
    """For a defence or a deflection."""
    scene.after(Defending(who))
    if cost:
        scene.spend(who, cost, ahead=True)


def commit(scene: Scene, choice: Choice) -> None:
    pay(scene, choice.defender, choice.defence.cost_for(scene.rules, choice.defender))
    stand_down(scene, choice.defender, but=choice.defence.name)


@rule
def standing_die(rules: Ruleset, who: Combatant, defence: str) -> int:
    """0 if that defence does not stand."""
    return who.level_of(defence)


@rule
def set_standing_die(scene: Scene, who: Combatant, defence: str, natural: int) -> None:
    """0 ends it."""
    if natural:
        rounds = house_of(scene.state).standing_defence_rounds
        scene.apply(who, defence, f"become_{defence}", rounds=rounds, level=natural)
    else:
        scene.clear(who, defence, "clear" if able(who) else "collapse")


def stand_down(scene: Scene, who: Combatant, but: str | None = None) -> None:
    """Ends the defences that still stand."""
    for name, row in scene.rules.all(Defence).items() if who.marks or who.statuses else ():
        if row.stands and name != but:
            set_standing_die(scene, who, name, 0)


def roll_defence(scene: Scene, blow: Blow, choice: Choice) -> Attempt:
    state, (who, row, _) = scene.state, choice
    using, doomed = row.made_with(state, blow, choice)
    penalty = blow.attack.defence_penalty
    check = Check(
        row.name,
        D20,
        rolls.trained(who, row.bonuses),
        needs=rolls.to_beat(state, blow.total + row.margin),
        hopeless=_EVERY_ROLL * doomed,
        using=using,
        against=blow.attacker.id,
        later={blow.attack.name: penalty} if penalty else {},
    )
    if row.stands and (natural := standing_die(scene.rules, who, row.name)):
        check = scene.modified(who, "defense", check)
        total, success = natural + sum(check.modifiers.values()), check.succeeds(natural)
        tell_standing(scene, blow, choice, attempt := Attempt(success, natural, total))
        return attempt
    rolled = scene.check(who, "defense", check)
    if row.stands:
        set_standing_die(scene, who, row.name, rolled.natural)
    return Attempt(bool(rolled.success), rolled.natural, rolled.total)


@rule
def tell_standing(scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
    who, name = choice.defender, choice.defence.name
    scene.foregone(attempt.success)
    scene.remark(who, "standing_defence", defence=name, total=attempt.total, attack=blow.total)
    record_contest(scene, blow, choice, attempt)


def record_contest(scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
    who, margin = choice.defender, abs(attempt.total - blow.total)
    winner = who if attempt.success else blow.attacker
    scene.record(facts.Contested(choice.defence.name, who.id, blow.attacker.id, margin, winner.id))


def _give_up_the_guard(scene: Scene, changed: moments.Changed) -> None:
    if not able(changed.who):
        holds.free_lost_weapons(scene, changed.who, changed.change.cause)
        stand_down(scene, changed.who)


RECORDS = (
    Listener("collapse", moments.Changed, _give_up_the_guard, at_once=True),
    *undefended.RECORDS,
    Remark("standing_defence", "{who}'s {defence} still stands, for {total} against {attack}."),
)
