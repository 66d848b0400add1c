"""Plays a rule in a picture once for each way that its dice can fall, in coarse steps."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from typing import NamedTuple, ParamSpec, TypeVar

from msgspec.structs import replace

from tussle import limits
from tussle.events.commands import DECLINE, Command
from tussle.events.facts import Rolled
from tussle.projections.state import Encounter
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.source import Question, Source, Throw

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_FORKS = 5
_RARE = 0.1
"""A trial that has forked so often, or is this unlikely, takes only the likeliest way on."""

Ways = tuple[tuple[float, int], ...]
"""Chances that add up to one, each with the number that stands for it. The likeliest is first."""


class SeenRoll(NamedTuple):
    combatant: str
    purpose: str
    total: int | None
    success: bool | None


class Story(NamedTuple):
    """What everyone has seen of an open exchange. The last of `answers` is the one to try."""

    rolls: tuple[SeenRoll, ...] = ()
    winners: tuple[str | None, ...] = ()
    answers: tuple[Command, ...] = ()


class Trial(Source):
    """Follows the `story`, then the `path` of earlier forks. A prompt gets a free answer."""

    def __init__(
        self, world: Encounter, command: Command, story: Story, path: tuple[int, ...]
    ) -> None:
        self.scene = Scene(world, command, self)
        self.likelihood = 1.0
        self.untried: list[tuple[int, ...]] = []
        self.answers = list(story.answers)
        self._rolls, self._winners = list(story.rolls), list(story.winners)
        self._path, self._forks = path, 0

    def spent(self, id: str) -> int:
        before, after = self.scene.start.combatants[id], self.scene.state.combatants[id]
        return before.actions_left - after.actions_left + after.borrowed - before.borrowed

    def _may_fork(self) -> bool:
        return self._forks < _FORKS and self.likelihood >= _RARE

    def _fork(self, ways: Ways) -> int:
        if len(ways) == 1 or not self._may_fork():
            return ways[0][1]
        if self._forks == len(self._path):
            self.untried += [(*self._path, n) for n in range(1, len(ways))]
            self._path += (0,)
        chance, number = ways[self._path[self._forks]]
        self._forks += 1
        self.likelihood *= chance
        return number

    def roll(self, throw: Throw) -> Rolled:
        told = (roll for roll in self._rolls if roll[:2] == (throw.who.id, throw.purpose))
        seen = next(told, None) if self.answers else None
        check, dice = throw.check, throw.check.dice
        ways: Ways = ()
        if throw.judged:
            ways = _verdicts(dice, check.under, check.margin(0), check.sure, check.hopeless)
        middling = dice.number * (dice.sides + 1) // 2
        if seen is None:
            ways = ways or (_low_and_high(dice) if self._may_fork() else ((1.0, middling),))
            return throw.showing(self._fork(ways))
        self._rolls.remove(seen)
        fitting = (natural for _, natural in ways if check.succeeds(natural) == seen.success)
        rolled = throw.showing(next(fitting, middling))
        total = rolled.total if seen.total is None else seen.total
        return replace(rolled, total=total, success=seen.success)

    def margin(self, ours: Throw, theirs: Throw) -> int:
        if self.answers and self._winners:
            return {ours.who.id: 1, theirs.who.id: -1, None: 0}.get(self._winners.pop(0), 0)
        our, their = ours.check, theirs.check
        lead = our.margin(0) + _second_chance(our) - their.margin(0) - _second_chance(their)
        return self._fork(_margins(our.dice, _step(our), their.dice, _step(their), lead))

    def answer(self, question: Question) -> Command | None:
        who, rules = question.who, self.scene.rules
        if self.answers and self.answers[0].actor == who.id:
            answer = self.answers.pop(0)
            allowed = answer.action != DECLINE.action and not question.objection(answer)
            return answer if allowed else None
        # An answer that costs an action is worth about that action, so it is as good as none.
        return next((a for a in question.answers if not rules.about_answer(who, a.action)[1]), None)


def trials(
    world: Encounter, command: Command, rule: Callable[[Scene], None], story: Story
) -> Iterator[Trial]:
    """Their likelihoods add up to one."""
    paths: list[tuple[int, ...]] = [()]
    while paths:
        trial = Trial(world, command, story, paths.pop())
        trial.scene.state.turn = command.actor if world.terms.turns == "ordered" else None
        rule(trial.scene)
        paths += trial.untried
        yield trial


def guarded(work: Callable[P, Iterable[T]], *args: P.args, **named: P.kwargs) -> list[T]:
    """A picture is partly guessed, so a rule may meet a state in it that no real fight has."""
    try:
        return list(work(*args, **named))
    except Exception:
        log.debug("A rule failed in the autopilot's picture of a fight.", exc_info=True)
        return []


def _second_chance(check: Check) -> int:
    """What the better of two rolls adds on average, or the worse takes: 0.56 of their spread."""
    if not check.keep:
        return 0
    more = round(0.56 * _spread(check.dice) * check.dice.factor)
    return more if check.keep == "best" else -more


def _spread(dice: Dice) -> float:
    return sqrt(dice.number * (dice.sides**2 - 1) / 12)


def _step(check: Check) -> int:
    """What one more pip adds to the margin."""
    return check.margin(1) - check.margin(0)


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Ways:
    """In rising order. Dice with too many totals to count have two, a standard deviation out."""
    if dice.number * dice.sides > limits.ODDS_TOTAL:
        mean = dice.number * (dice.sides + 1) / 2
        spread = _spread(dice)
        return (0.5, round(mean - spread)), (0.5, round(mean + spread))
    throws = dice.sides**dice.number
    return tuple((count / throws, total) for total, count in dice.ways().items())


def _median(ways: Iterable[tuple[float, int]]) -> tuple[float, int]:
    """Ways in rising order, as one."""
    listed = list(ways)
    sums = list(accumulate(chance for chance, _ in listed))
    middle = (way for way, below in zip(listed, sums, strict=True) if 2 * below >= sums[-1])
    return sums[-1], next(middle)[1]


def _merged(*groups: list[tuple[float, int]]) -> Ways:
    return tuple(sorted((_median(group) for group in groups if group), reverse=True))


@lru_cache(maxsize=256)
def _low_and_high(dice: Dice) -> Ways:
    """Two totals that have the mean of the dice."""
    both = dice.number * (dice.sides + 1)
    low = round(both / 2 - sum(p * abs(total - both / 2) for p, total in _totals(dice)))
    return ((0.5, low), (0.5, both - low)) if 2 * low != both else ((1.0, low),)


@lru_cache(maxsize=4096)
def _verdicts(
    dice: Dice, under: bool, lead: int, sure: tuple[int, ...], hopeless: tuple[int, ...]
) -> Ways:
    """A typical success and a typical failure. `lead` is the margin of a roll of nought."""
    step = -dice.factor if under else dice.factor
    groups: tuple[list[tuple[float, int]], ...] = ([], [])
    for chance, n in _totals(dice):
        groups[n in sure or (n not in hopeless and lead + step * n >= 0)].append((chance, n))
    return _merged(*groups)


@lru_cache(maxsize=4096)
def _margins(ours: Dice, our_step: int, theirs: Dice, their_step: int, lead: int) -> Ways:
    """A contest that is not won, one that is won narrowly, and one that is won well."""
    chances: dict[int, float] = {}
    for p, our in _totals(ours):
        for q, their in _totals(theirs):
            margin = lead + our * our_step - their * their_step
            chances[margin] = chances.get(margin, 0) + p * q
    ways = [(chances[margin], margin) for margin in sorted(chances)]
    wins = [way for way in ways if way[1] > 0]
    usual = _median(wins)[1] if wins else 0
    narrow = [way for way in wins if way[1] <= usual]
    return _merged(ways[: len(ways) - len(wins)], narrow, wins[len(narrow) :])
