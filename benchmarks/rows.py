"""What a row of the benchmark is, and how two costs are compared."""

import gc
import inspect
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

SLICES = 5

ROWS = {}
"""By name. Each takes a `Bench` and yields figures, and its docstring is its method."""


def row(measure):
    ROWS[measure.__name__] = measure
    return measure


def method_of(name):
    return " ".join(inspect.getdoc(ROWS[name]).split())


class NotMeasured(Exception):
    """What a row needs is not there."""


@dataclass
class Figure:
    """Less is better. `limit` is the most that it may be, and `aim` what we would like."""

    what: str
    value: float
    detail: str = ""
    limit: float | None = None
    aim: float | None = None


class Cost(NamedTuple):
    seconds: float
    units: int


async def ratio(what, ours, theirs, rounds, limit=None, aim=None):
    """The median over the rounds of our cost for a unit of work, over theirs.

    Each side gives an async generator of the costs of one round's slices. A machine's speed can
    change within a second, so the sides take turns by slice.
    """
    costs = []
    for _ in range(rounds):
        gc.collect()
        sides, slices = (ours(), theirs()), []
        while None not in (pair := [await anext(side, None) for side in sides]):
            slices.append(pair)
        assert pair == [None, None]
        costs.append([_for_each_unit(side) for side in zip(*slices, strict=True)])
    return compared(what, costs, limit, aim)


def compared(what, costs, limit=None, aim=None):
    """`costs` has a pair of seconds for each round."""
    ratios = [ours / theirs for ours, theirs in costs]
    ours, theirs = (median(side) * 1e6 for side in zip(*costs, strict=True))
    detail = f"{ours:,.1f} over {theirs:,.1f} µs; {min(ratios):.2f} to {max(ratios):.2f}"
    return Figure(what, round(median(ratios), 2), detail, limit, aim)


def _for_each_unit(costs):
    return sum(cost.seconds for cost in costs) / sum(cost.units for cost in costs)


def in_slices(work, items):
    """A side that calls `work` for each item here. That gives the units it did, or None for one."""

    async def side():
        for some in sliced(items() if callable(items) else items):
            start = process_time()
            units = sum(work(item) or 1 for item in some)
            yield Cost(process_time() - start, units)

    return side


def sliced(items):
    """In `SLICES` parts of nearly one size."""
    edges = [len(items) * n // SLICES for n in range(SLICES + 1)]
    return [items[start:end] for start, end in pairwise(edges)]


def cpu_seconds(*pids):
    """Of all their threads. Unlike the clock, it leaves out the time of other programs."""
    threads = [each for pid in pids for each in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9
