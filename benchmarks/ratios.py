"""The comparisons of Tussle with its baselines.

Each side is a generator that plays one round of the workload, and yields the seconds that each
slice of it took. A machine's speed can change within a second, so the sides take turns by slice.
"""

import asyncio
import gc
import subprocess
import sys
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from benchmarks import load, peer
from benchmarks.workload import SLICES, START, command_count, create_all, event_count, sliced


async def alternate(rounds, amount, ours, theirs):
    """Medians and ranges over the rounds, in each of which both sides do that `amount`."""
    pairs = []
    for _ in range(rounds):
        gc.collect()
        sides = ours(), theirs()
        slices = [[await anext(side) for side in sides] for _ in range(SLICES)]
        for side in sides:
            assert await anext(side, None) is None
        pairs.append([amount / sum(seconds) for seconds in zip(*slices, strict=True)])
    tussle, baseline = zip(*pairs, strict=True)
    return {
        "tussle": spread(tussle, 0),
        "baseline": spread(baseline, 0),
        "ratio": spread([a / b for a, b in pairs], 3),
    }


def spread(values, digits):
    figures = {"median": median(values), "min": min(values), "max": max(values)}
    return {name: round(value, digits or None) for name, value in figures.items()}


async def in_process(recordings, rounds):
    async def ours():
        fights = [(recording.begin("fight"), recording.commands) for recording in recordings]
        for some in sliced(fights):
            start = perf_counter()
            for fight, commands in some:
                for command in commands:
                    fight.play(command, START)
            yield perf_counter() - start

    def theirs():
        app = peer.application()
        return peer.play(app, peer.create_all(app, recordings), recordings)

    return await alternate(rounds, command_count(recordings), ours, theirs)


async def play_durably(service, recordings):
    """The seconds that all commands took, and the encounters' ids."""
    ids = await create_all(service, recordings)

    async def play(id, commands):
        for n, command in enumerate(commands):
            await service.referee.command(id, command, key=str(n))

    start = perf_counter()
    await asyncio.gather(*map(play, ids, (recording.commands for recording in recordings)))
    return perf_counter() - start, ids


async def durable(recordings, rounds, service, directory):
    app = peer.application(directory / "durable.sqlite")

    async def ours():
        """All in the middle slice, since at each stop it and Redis would wait for each other."""
        for n in range(SLICES):
            yield (await play_durably(service, recordings))[0] if n == SLICES // 2 else 0

    def theirs():
        return peer.play(app, peer.create_all(app, recordings), recordings)

    return await alternate(rounds, command_count(recordings), ours, theirs)


async def replay(recordings, rounds, service, directory):
    """Both sides fold every event of one fight after another, with no cache and no snapshot."""
    _, ids = await play_durably(service, recordings)
    await service.store.drop_snapshots()
    app = peer.application(directory / "replay.sqlite")
    aggregates = peer.create_all(app, recordings)
    async for _ in peer.play(app, aggregates, recordings):
        pass
    app = peer.application(directory / "replay.sqlite", cached=False)
    events = event_count(recordings)

    async def ours():
        folded = 0
        for some in sliced(ids):
            start = perf_counter()
            folded += sum([(await service.encounters.load(id)).state.version for id in some])
            yield perf_counter() - start
        assert folded == events

    async def theirs():
        folded = 0
        for some in sliced(aggregates):
            start = perf_counter()
            folded += sum(app.repository.get(id).version for id in some)
            yield perf_counter() - start
        assert folded == events

    return await alternate(rounds, events, ours, theirs)


async def prepared(service, port, recordings):
    """New fights that the service at `port` has loaded, and the requests that play them."""
    ids = await create_all(service, recordings)
    await load.flood(port, [[load.request("GET", f"/v1/encounters/{id}") for id in ids]])
    commands = (recording.commands for recording in recordings)
    return ids, list(map(load.command_requests, ids, commands))


async def http(recordings, rounds, service, directory, port):
    _, scripts = await prepared(service, port, recordings)
    _, replies = await load.flood(port, scripts)
    recorded = b"[%b]" % b",".join(b"[%b]" % b",".join(bodies) for bodies in replies)
    (directory / "replies.json").write_bytes(recorded)

    with _bare_route(directory / "replies.json") as bare_port:
        await load.flood(bare_port, scripts)

        async def ours():
            _, scripts[:] = await prepared(service, port, recordings)
            for some in _side_by_side(scripts):
                yield (await load.flood(port, some))[0]

        async def theirs():
            for some in _side_by_side(scripts):
                yield (await load.flood(bare_port, some))[0]

        return await alternate(rounds, command_count(recordings), ours, theirs)


async def two_workers(recordings, rounds, service, port, other_port):
    """Beside one worker. Each command goes to the worker whose copy of its fight is stale."""

    async def side(*other):
        _, scripts = await prepared(service, port, recordings)
        for some in _side_by_side(scripts):
            yield (await load.flood(port, some, *other))[0]

    return await alternate(rounds, command_count(recordings), lambda: side(other_port), side)


def _side_by_side(scripts):
    """For each slice, every fight's share of it."""
    return zip(*map(sliced, scripts), strict=True)


@contextmanager
def _bare_route(replies):
    command = [sys.executable, "-m", "benchmarks.bare_route", replies]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield int(server.stdout.readline())
        finally:
            server.kill()
