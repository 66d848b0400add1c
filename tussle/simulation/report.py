"""Adds up recaps. The records here are what `tussle simulate --json` prints."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import ceil, sqrt
from statistics import NormalDist
from typing import Any

from msgspec import Struct

from tussle.events.commands import AutopilotLevel, Options
from tussle.simulation.matchup import Matchup
from tussle.simulation.recap import Ending, Recap
from tussle.statemachine.autopilot import CROWD

_Z = NormalDist().inv_cdf(0.975)
_PLACES = 4


class Share(Struct, frozen=True):
    """`count` in `of`, with the 95% Wilson interval of that rate. With no trials, it has none."""

    count: int
    of: int
    rate: float | None
    low: float
    high: float


class Side(Struct, frozen=True):
    team: str
    name: str
    members: list[str]
    wins: Share
    wins_going_first: Share


class Lengths(Struct, frozen=True):
    """In rounds, of the fights that ended."""

    mean: float
    shortest: int
    median: int
    p90: int
    longest: int
    histogram: dict[int, int]


class Finish(Struct, frozen=True):
    """`example` numbers the first fight that ended so."""

    winner: str
    state: str
    cause: str
    share: Share
    example: int


class Condition(Struct, frozen=True):
    """Both shares count only fights that somebody won."""

    name: str
    first_to_suffer_lost: Share
    loser_ended_in_it: Share


class Report(Struct, frozen=True):
    title: str
    ruleset: str
    house_rules: dict[str, Any]
    seed: str
    fights: int
    round_limit: int
    interrupted: bool
    notes: tuple[str, ...]
    sides: list[Side]
    draws: Share
    unfinished: Share
    rounds: Lengths | None
    endings: list[Finish]
    conditions: list[Condition]
    autopilot: AutopilotLevel

    @property
    def caption(self) -> str:
        """What it takes to repeat the run."""
        fights = f"{self.fights:,} fight{'s' * (self.fights != 1)}"
        stopped = " (stopped early)" if self.interrupted else ""
        rules = "".join(f", {key}={json.dumps(value)}" for key, value in self.house_rules.items())
        played = f"{self.autopilot} autopilot, {self.ruleset} rules{rules}"
        return f"{fights}{stopped}, seed {self.seed}, {played}"


def share(count: int, of: int) -> Share:
    if not of:
        return Share(0, 0, None, 0.0, 1.0)
    middle = (count + _Z**2 / 2) / (of + _Z**2)
    half = _Z * sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
    rate, low, high = (
        round(x, _PLACES) for x in (count / of, max(middle - half, 0.0), middle + half)
    )
    return Share(count, of, rate, low, high)


def percent(share: Share) -> str:
    """Only none is 0%, and only all is 100%."""
    if not share.of:
        return "-"
    if share.count in (0, share.of):
        return f"{share.count // share.of:.0%}"
    rate = share.count / share.of
    return "<0.1%" if rate < 0.001 else ">99.9%" if rate > 0.999 else f"{rate:.1%}"


class Tally:
    def __init__(self) -> None:
        self.fights = 0
        self._results: Counter[str] = Counter()
        self._wins: Counter[str | None] = Counter()
        self._first: Counter[str | None] = Counter()
        self._wins_first: Counter[str | None] = Counter()
        self._rounds: Counter[int] = Counter()
        self._endings: Counter[tuple[str, Ending]] = Counter()
        self._examples: dict[tuple[str, Ending], int] = {}
        self._suffered: Counter[str] = Counter()
        self._suffered_and_lost: Counter[str] = Counter()
        self._final: Counter[str] = Counter()

    def add(self, recaps: Iterable[Recap]) -> None:
        for recap in recaps:
            self.fights += 1
            winner = recap.winner
            self._results[recap.result] += 1
            self._wins[winner] += 1
            self._first[recap.first] += 1
            self._wins_first[winner] += winner == recap.first
            if recap.result != "unfinished":
                self._rounds[recap.rounds] += 1
            if winner is not None and recap.ending is not None:
                self._endings[winner, recap.ending] += 1
                self._examples.setdefault((winner, recap.ending), self.fights)
            for condition, team in recap.suffered.items():
                self._suffered[condition] += 1
                self._suffered_and_lost[condition] += team != winner
            self._final.update(recap.final)

    def report(
        self,
        matchup: Matchup,
        seed: str,
        round_limit: int,
        *,
        interrupted: bool = False,
        level: AutopilotLevel = "plain",
    ) -> Report:
        setup, fights = matchup.setup, self.fights
        shared = Options.__struct_fields__
        return Report(
            title=matchup.title,
            ruleset=setup.ruleset,
            house_rules={key: value for key, value in setup.options.items() if key not in shared},
            seed=seed,
            fights=fights,
            round_limit=round_limit,
            interrupted=interrupted,
            notes=(*matchup.notes, *_on_levels(matchup, level)),
            autopilot=level,
            sides=[
                Side(
                    team,
                    name,
                    [who.name or who.id for who in setup.combatants if who.team == team],
                    share(self._wins[team], fights),
                    share(self._wins_first[team], self._first[team]),
                )
                for team, name in matchup.sides.items()
            ],
            draws=share(self._results["draw"], fights),
            unfinished=share(self._results["unfinished"], fights),
            rounds=_lengths(self._rounds) if self._rounds else None,
            endings=[
                Finish(winner, *ending, share(count, fights), self._examples[winner, ending])
                for (winner, ending), count in self._endings.most_common()
            ],
            conditions=[
                Condition(
                    name,
                    share(self._suffered_and_lost[name], count),
                    share(self._final[name], self._results["won"]),
                )
                for name, count in self._suffered.most_common()
            ],
        )


def _on_levels(matchup: Matchup, level: AutopilotLevel) -> Iterator[str]:
    """Where the autopilot does not play at the run's level."""
    everyone = matchup.setup.combatants
    if own := [who for who in everyone if who.autopilot_level not in (None, level)]:
        listed = ", ".join(f"{who.name or who.id} ({who.autopilot_level})" for who in own)
        yield f"These play at a level of their own: {listed}."
    if len(everyone) > CROWD and any((who.autopilot_level or level) == "sharp" for who in everyone):
        yield f"While more than {CROWD} are fighting, the sharp autopilot plays as the plain one."


def _lengths(counts: Counter[int]) -> Lengths:
    histogram, total = dict(sorted(counts.items())), counts.total()
    running = list(zip(histogram, accumulate(histogram.values()), strict=True))

    def percentile(hundredths: int) -> int:
        return next(rounds for rounds, n in running if n >= ceil(total * hundredths / 100))

    mean = round(sum(rounds * n for rounds, n in histogram.items()) / total, 2)
    return Lengths(mean, min(counts), percentile(50), percentile(90), max(counts), histogram)
