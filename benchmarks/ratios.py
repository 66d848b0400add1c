"""The comparisons. Each alternates Tussle and its baseline, and gives their rates."""

import asyncio
import gc
import subprocess
import sys
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from benchmarks import load, peer
from benchmarks.workload import START, command_count, create_all, event_count


async def alternate(rounds, ours, theirs):
    """Medians and ranges. The ratio is the median over pairs that ran back to back."""
    pairs = []
    for _ in range(rounds):
        gc.collect()
        rate = await ours()
        gc.collect()
        pairs.append((rate, await theirs()))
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
    commands = command_count(recordings)

    async def ours():
        fights = [recording.begin("fight") for recording in recordings]
        start = perf_counter()
        for fight, recording in zip(fights, recordings, strict=True):
            for command in recording.commands:
                fight.play(command, START)
        return commands / (perf_counter() - start)

    async def theirs():
        return commands / peer.play(peer.application(), recordings)[0]

    return await alternate(rounds, ours, theirs)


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
    commands, app = command_count(recordings), peer.application(directory / "durable.sqlite")

    async def ours():
        return commands / (await play_durably(service, recordings))[0]

    async def theirs():
        return commands / peer.play(app, recordings)[0]

    return await alternate(rounds, ours, theirs)


async def replay(recordings, rounds, service, directory):
    """Both sides fold every event of one fight after another, with no cache and no snapshot."""
    _, ids = await play_durably(service, recordings)
    await service.store.drop_snapshots()
    _, aggregates = peer.play(peer.application(directory / "replay.sqlite"), recordings)
    app = peer.application(directory / "replay.sqlite", cached=False)

    async def ours():
        start = perf_counter()
        events = sum([(await service.encounters.load(id)).state.version for id in ids])
        assert events == event_count(recordings)
        return events / (perf_counter() - start)

    async def theirs():
        seconds, events = peer.replay(app, aggregates)
        assert events == event_count(recordings)
        return events / seconds

    return await alternate(rounds, ours, theirs)


async def prepared(service, port, recordings):
    """New fights that the service at `port` has loaded, and the requests that play them."""
    ids = await create_all(service, recordings)
    await load.flood(port, [[load.request("GET", f"/v1/encounters/{id}") for id in ids]])
    commands = (recording.commands for recording in recordings)
    return ids, list(map(load.command_requests, ids, commands))


async def http(recordings, rounds, service, directory, port):
    commands = command_count(recordings)
    _, scripts = await prepared(service, port, recordings)
    _, replies = await load.flood(port, scripts)
    recorded = b"[%b]" % b",".join(b"[%b]" % b",".join(bodies) for bodies in replies)
    (directory / "replies.json").write_bytes(recorded)

    with _bare_route(directory / "replies.json") as bare_port:
        await load.flood(bare_port, scripts)

        async def ours():
            _, scripts[:] = await prepared(service, port, recordings)
            return commands / (await load.flood(port, scripts))[0]

        async def theirs():
            return commands / (await load.flood(bare_port, scripts))[0]

        return await alternate(rounds, ours, theirs)


async def two_workers(recordings, rounds, service, port, other_port):
    """Beside one worker. Each command goes to the worker whose copy of its fight is stale."""

    async def rate(*other):
        _, scripts = await prepared(service, port, recordings)
        return command_count(recordings) / (await load.flood(port, scripts, *other))[0]

    return await alternate(rounds, lambda: rate(other_port), rate)


@contextmanager
def _bare_route(replies):
    command = [sys.executable, "-m", "benchmarks.bare_route", replies]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield int(server.stdout.readline())
        finally:
            server.kill()
