"""What grows with a fight's library, its crowd and its length, and with the number of fights."""

import io
import tracemalloc
from functools import partial
from time import process_time

import msgspec

from benchmarks import load, workload
from benchmarks.rows import SLICES, Cost, Figure, compared, in_slices, ratio, row
from tests.services import KEY
from tussle import Fight, limits
from tussle.audit import verify_bundle
from tussle.client import Client

_FIRST_FIGHTS, _FIGHTS = 1000, 3000
_SWING = {"actor": "c0", "action": "strike", "target": "c1"}
_DODGE = {"actor": "c1", "action": "standing_orders", "orders": ["dodge"]}


@row
async def library(bench):
    """A new worker, whose cache has room for all, creates duels that have the same library. Memory
    is the growth of its resident set, and time is the worker's and Redis's. Both are for 3,000
    duels after the first 1,000, in which the worker also grows once to its working size.
    """
    memory, at_first, seconds = [], [], []
    for content in (workload.library(150), {}):
        setup = workload.crowd(2) | {"content": content}
        with bench.now.worker("--cache", 10**7) as worker:
            new = worker.resident_bytes()
            await worker.create([setup] * _FIRST_FIGHTS)
            held, spent = worker.resident_bytes(), worker.cpu_seconds()
            at_first.append((held - new) / 1e6)
            await worker.create([setup] * _FIGHTS)
            memory.append((worker.resident_bytes() - held) / _FIGHTS / 1000)
            seconds.append((worker.cpu_seconds() - spent) / _FIGHTS)
    what = "A fight with a library of 150 actions, over one with none"
    detail = "{:.1f} over {:.1f} kB; {:.0f} and {:.0f} MB for the first".format(*memory, *at_first)
    yield Figure(f"{what}: memory", round(memory[0] / memory[1], 2), detail, 4, 2)
    yield compared(f"{what}: creation", [seconds], 5, 2)


@row
async def crowd(bench):
    """One combatant strikes its neighbour, who dodges by a standing order. Odds are those of
    `check`. Through `Client`, the time is the client's, the worker's and Redis's. The menu is that
    of someone with 20 spells, where everyone stands on one square.
    """

    async def side(begin, ask, size, spent):
        fight = begin(workload.crowd(size))
        fight.send(_DODGE)
        for _ in range(SLICES):
            before = spent()
            for _ in range(60):
                getattr(fight, ask)(_SWING)
            yield Cost(spent() - before, 60)

    with bench.now.worker() as worker, Client(worker.url, KEY) as client:
        ids = map(str, range(10**6))
        for way, begin, spent in (
            ("`Fight`", Fight, process_time),
            (
                "`Client`",
                lambda setup: client.start_fight(next(ids), setup),
                lambda: process_time() + worker.cpu_seconds(),
            ),
        ):
            for thing, ask in (("A command", "send"), ("One option's odds", "check")):
                sides = (partial(side, begin, ask, size, spent) for size in (800, 8))
                what = f"{thing} in {way}, among 800 over among 8"
                yield await ratio(what, *sides, bench.rounds, 2.5, 1.5)

    setup = workload.crowd(limits.COMBATANTS) | {"content": workload.library(20)}
    for combatant in setup["combatants"]:
        combatant["position"] = [0, 0]
    fight, start = Fight(setup), process_time()
    options = fight.options("c0", odds=True)
    detail = f"{len(options):,} options in {process_time() - start:.2f} s"
    megabytes = round(len(msgspec.json.encode(options)) / 1e6, 2)
    yield Figure("One combatant's menu with odds among 1,000, in MB", megabytes, detail)


@row
async def length(bench):
    """Two who are too tough to fall trade blows over HTTP. A cold command goes to a worker whose
    cache holds only one fight. Memory is the most that Python holds beside the bundle.
    """
    with bench.now.worker("--cache", 2) as worker, Client(worker.url, KEY) as client:
        long, short = [await _grown(worker, client, events) for events in (20_000, 1_000)]
        other = await _grown(worker, client, 0)

        async def commands(fight, cold):
            for _ in range(SLICES):
                seconds = 0
                for _ in range(20):
                    (other if cold else fight).state  # noqa: B018
                    before = worker.cpu_seconds()
                    fight.send({"action": "end_round"})
                    seconds += worker.cpu_seconds() - before
                yield Cost(seconds, 20)

        for kind in ("warm", "cold"):
            sides = (partial(commands, fight, kind == "cold") for fight in (long, short))
            what = f"A {kind} command after 20,000 events, over after 1,000"
            yield await ratio(what, *sides, bench.rounds)
        for fight in (long, short):
            fight.send({"action": "end"})
        bundles = [client.export_bundle(fight.id) for fight in (long, short)]
    sides = (in_slices(verified, [bundle] * SLICES) for bundle in bundles)
    yield await ratio("Verifying an event of 20,000, over one of 1,000", *sides, 1)
    tracemalloc.start()
    verified(bundles[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Figure("Memory for verifying 20,000 events, in MB", round(peak / 1e6, 1))


@row
async def memory(bench):
    """A worker with the default cache plays the usual fights, and then creates more of them. Redis
    holds events, the feed, idempotency records, snapshots and the search index.
    """
    recordings = bench.now.recordings
    with bench.now.worker() as worker:
        before = worker.redis.bytes_held()
        await load.flood(worker.port, (await worker.prepare())[1])
        events = sum(each.events for each in recordings)
        detail = f"{events:,} events, {sum(len(each.commands) for each in recordings):,} commands"
        held = round((worker.redis.bytes_held() - before) / events)
        yield Figure("Redis's memory for an event, in bytes", held, detail)
        setups = [each.setup for each in recordings]
        for total in (6_400, 12_800):
            await worker.create(setups * 100)
            megabytes = round(worker.resident_bytes() / 1e6)
            yield Figure(f"A worker's memory with {total:,} live fights, in MB", megabytes)


def verified(bundle):
    """How many events it has."""
    report = verify_bundle(io.BytesIO(bundle))
    assert report.ok, report.failure
    return report.events


async def _grown(worker, client, events):
    fight = client.start_fight(f"of-{events}", workload.crowd(2))
    fight.send(_DODGE)
    blows = [*[_SWING] * 20, {"action": "end_round"}]
    requests = [load.request("POST", f"/v1/encounters/{fight.id}/commands", c) for c in blows]
    while fight.state["version"] < events:
        await load.flood(worker.port, [requests])
    return fight
