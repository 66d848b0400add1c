"""The exact chance that an option's roll succeeds.

The rule itself is played up to that roll, so the odds come from the very modifiers it would use.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from tussle import limits
from tussle.events.commands import Command
from tussle.events.facts import Rolled
from tussle.messages import Reason
from tussle.projections.documents import OddsDocument
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene

_ways = lru_cache(maxsize=256)(Dice.ways)
_NO_SEED = Seed(b"")


def odds_of(
    rules: Ruleset, state: Encounter, command: Command, viewpoint: Viewpoint
) -> OddsDocument | None:
    """None if the option attempts nothing, or its chance would tell of another team's sheet."""
    try:
        chance = _explore(rules, state, command, viewpoint, ())
    except _Unknowable:
        return None
    if chance is None:
        return None
    return OddsDocument(chance=float(chance), fraction=f"{chance.numerator}/{chance.denominator}")


def _explore(
    rules: Ruleset,
    state: Encounter,
    command: Command,
    viewpoint: Viewpoint,
    outcomes: tuple[bool, ...],
) -> Fraction | None:
    probe = _Probe(rules, state, command, viewpoint, outcomes)
    with suppress(_Stop):
        perform(probe)
        if state.pending is None and rules.by_name[command.action].can_fail:
            return Fraction(0)
    if probe.fork is None:
        return probe.found
    branches = [(p, ok) for p, ok in ((probe.fork, True), (1 - probe.fork, False)) if p]
    after = [(p, _explore(rules, state, command, viewpoint, (*outcomes, ok))) for p, ok in branches]
    return sum((p * chance for p, chance in after if chance), Fraction(0))


class _Stop(Exception):
    pass


class _Unknowable(Exception):
    pass


class _Probe(Scene):
    """Stops at the actor's next roll. Preliminary checks end as `outcomes` says, or `fork`."""

    def __init__(
        self,
        rules: Ruleset,
        state: Encounter,
        command: Command,
        viewpoint: Viewpoint,
        outcomes: tuple[bool, ...],
    ) -> None:
        super().__init__(rules, state, command, _NO_SEED, answers=state.pending is not None)
        self.found: Fraction | None = None
        self.fork: Fraction | None = None
        self._viewpoint = viewpoint
        self._outcomes = list(outcomes)
        self._forced: int | None = None

    def check(
        self,
        who: Combatant,
        purpose: str,
        check: Check,
        *,
        preliminary: bool = False,
        secret: bool = False,
    ) -> Rolled:
        if not self.replaying:
            if who.id != self.latest.actor or self.latest.action == "decline":
                raise _Stop
            ways, succeeds = _countable(check.dice), self.modified(who, purpose, check).succeeds
            chance = Fraction(sum(n for t, n in ways.items() if succeeds(t)), sum(ways.values()))
            if not preliminary:
                self.found = chance
                raise _Stop
            if not self._outcomes:
                self.fork = chance
                raise _Stop
            wanted = self._outcomes.pop(0)
            self._forced = next(total for total in ways if succeeds(total) == wanted)
        return super().check(who, purpose, check, secret=secret)

    def succeeds(self, target: Combatant) -> bool:
        answers = self.replaying or self.latest is not self.command
        if answers or not self.rules.by_name[self.command.action].can_fail:
            return super().succeeds(target)
        self.found = Fraction(1)
        raise _Stop

    def put_off(self, who: Combatant, status: str, turns: int) -> bool:
        return self.replaying and super().put_off(who, status, turns)

    def foregone(self, success: bool) -> None:
        if not self.replaying:
            self.found = Fraction(success)
            raise _Stop

    def contest(self, who: Combatant, check: Check, opponent: Combatant, resisting: Check) -> int:
        if self.replaying:
            return super().contest(who, check, opponent, resisting)
        if not knows(self._viewpoint, opponent):
            raise _Unknowable
        check = self.modified(who, "contest", check)
        resisting = self.modified(opponent, "contest", resisting)
        ours, theirs = _countable(check.dice), _countable(resisting.dice)
        against = [(resisting.margin(total), n) for total, n in theirs.items()]
        wins = sum(
            n * sum(m for margin, m in against if lead > margin)
            for lead, n in ((check.margin(total), n) for total, n in ours.items())
        )
        if who.id == self.latest.actor:
            self.found = Fraction(wins, sum(ours.values()) * sum(theirs.values()))
        raise _Stop

    def ask(
        self,
        who: Combatant,
        kind: str,
        candidates: Iterable[Command],
        objection: Callable[[Command], Reason | str | None],
        against: Combatant | None = None,
        *,
        vetted: bool = False,
    ) -> Command | None:
        if not self.replaying:
            raise _Stop
        return super().ask(who, kind, candidates, objection, against, vetted=vetted)

    def _throw(self, who: Combatant, purpose: str, dice: Dice) -> tuple[int, tuple[int, ...]]:
        if self.replaying:
            return super()._throw(who, purpose, dice)
        forced, self._forced = self._forced, None
        if forced is None:
            raise _Stop
        return forced, ()


def _countable(dice: Dice) -> dict[int, int]:
    if dice.number * dice.sides > limits.ODDS_TOTAL:
        raise _Unknowable
    return _ways(dice)
