"""The exact chance that an option's roll succeeds.

The rule itself is played up to that roll, so the odds come from the very modifiers it would use.
"""

from fractions import Fraction
from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from tussle import limits
from tussle.events.commands import Command
from tussle.events.facts import Rolled
from tussle.projections.documents import OddsDocument
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Encounter
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.content.hiding import forget_unseen
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel.exchange import Exchange
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.source import Question, Throw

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
    ways, out_of = chance.as_integer_ratio()
    return {"chance": ways / out_of, "fraction": f"{ways}/{out_of}"}


def _explore(
    rules: Ruleset,
    state: Encounter,
    command: Command,
    viewpoint: Viewpoint,
    outcomes: tuple[bool, ...],
) -> Fraction | None:
    probe = _Probe(state, command, viewpoint, outcomes)
    try:
        probe.run(probe.play)
    except _Stop:
        pass
    else:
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


class _Probe(Exchange):
    """Stops at the actor's next roll. Preliminary checks end as `outcomes` says, or `fork`."""

    def __init__(
        self, state: Encounter, command: Command, viewpoint: Viewpoint, outcomes: tuple[bool, ...]
    ) -> None:
        super().__init__(state, command, _NO_SEED, answers=state.pending is not None)
        self.found: Fraction | None = None
        self.fork: Fraction | None = None
        self._viewpoint = viewpoint
        self._outcomes = list(outcomes)
        self._settled: tuple[Throw, Rolled] | None = None

    def play(self, scene: Scene) -> None:
        self._state = scene.state
        self._forget_once_replayed()
        perform(scene)

    def _forget_once_replayed(self) -> None:
        """What has happened in an open exchange was decided with every hidden status."""
        if self._state.content and not self.replaying:
            forget_unseen(self._state, self._viewpoint)

    def roll(self, throw: Throw) -> Rolled:
        if self.replaying:
            return super().roll(throw)
        if self._settled and self._settled[0] is throw:  # It is made twice.
            return self._settled[1]
        if not throw.judged or throw.who.id != self.latest.actor or self.latest.action == "decline":
            raise _Stop
        chance = _chance(_nameless(throw.check))
        if not throw.preliminary:
            self.found = chance
            raise _Stop
        if not self._outcomes:
            self.fork = chance
            raise _Stop
        wanted = self._outcomes.pop(0)
        ways, succeeds = _countable(throw.check), throw.check.succeeds
        self._settled = throw, throw.showing(next(t for t in ways if succeeds(t) == wanted))
        return self._settled[1]

    def margin(self, ours: Throw, theirs: Throw) -> int | None:
        if self.replaying:
            return None
        if not knows(self._viewpoint, theirs.who):
            raise _Unknowable
        chance = _chance_to_win(_nameless(ours.check), _nameless(theirs.check))
        if ours.who.id == self.latest.actor:
            self.found = chance
        raise _Stop

    def answer(self, question: Question) -> Command | None:
        if not self.replaying:
            raise _Stop
        answer = super().answer(question)
        self._forget_once_replayed()
        return answer

    def succeeded(self) -> None:
        if not self.replaying and self.latest.prompt is None:
            self.foregone(True)

    def foregone(self, success: bool) -> None:
        if not self.replaying:
            self.found = Fraction(success)
            raise _Stop

    def can_wait(self) -> bool:
        return self.replaying


def _nameless(check: Check) -> bytes:
    """Without its names, most checks are the same as one whose chance has been worked out."""
    added = {"": sum(check.modifiers.values())}
    return msgpack.encode(replace(check, rule="", modifiers=added, using=(), against=None))


@lru_cache(maxsize=4096)
def _chance(nameless: bytes) -> Fraction:
    check = msgpack.decode(nameless, type=Check)
    ways = _countable(check)
    return Fraction(sum(n for t, n in ways.items() if check.succeeds(t)), sum(ways.values()))


@lru_cache(maxsize=4096)
def _chance_to_win(ours: bytes, theirs: bytes) -> Fraction:
    leads, against = _margins(ours), _margins(theirs)
    wins = sum(n * m for lead, n in leads for margin, m in against if lead > margin)
    return Fraction(wins, sum(n for _, n in leads) * sum(m for _, m in against))


def _margins(nameless: bytes) -> list[tuple[int, int]]:
    """The margin of each natural total, and its ways."""
    check = msgpack.decode(nameless, type=Check)
    return [(check.margin(total), n) for total, n in _countable(check).items()]


def _countable(check: Check) -> dict[int, int]:
    """In how many ways each natural total comes to count."""
    dice = check.dice
    if dice.number * dice.sides > limits.ODDS_TOTAL:
        raise _Unknowable
    ways = _ways(dice)
    if not check.keep:
        return ways
    kept, beaten = {}, 0
    for total in sorted(ways, key=check.rank, reverse=check.keep == "worst"):
        kept[total] = (beaten + ways[total]) ** 2 - beaten**2
        beaten += ways[total]
    return kept
