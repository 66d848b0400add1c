"""Commands and replay, beside the last release and beside other software."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from benchmarks import load, peer
from benchmarks.bench import RELEASE
from benchmarks.rows import SLICES, Cost, cpu_seconds, ratio, row, sliced


@row
async def send(bench):
    """`Fight.send` plays the usual fights: 64 random ones of all three rulesets, with two to eight
    combatants and up to 100 commands. Each version plays what its own rules offer.
    """
    sides = (partial(_in_process, tree, "send") for tree in (bench.now, bench.release))
    yield await ratio(f"`Fight.send`, over {RELEASE}", *sides, bench.rounds, 1.05, 0.7)


@row
async def odds(bench):
    """`Fight.options(actor, odds=True)` before every twentieth command of the usual fights, for
    each option.
    """
    sides = (partial(_in_process, tree, "odds") for tree in (bench.now, bench.release))
    yield await ratio(f"Options with odds, over {RELEASE}", *sides, bench.rounds, 0.85, 0.5)


@row
async def durable(bench):
    """`Embedded` plays all the usual fights at once, on a Redis that syncs every write. Redis's
    time counts.
    """

    async def side(tree):
        with tree.redis() as redis:
            before = cpu_seconds(redis.pid)
            seconds, commands, _ = tree.measure("durable", redis.url)
            cost = Cost(seconds + cpu_seconds(redis.pid) - before, commands)
        yield cost

    sides = (partial(side, tree) for tree in (bench.now, bench.release))
    yield await ratio(f"A durable command, over {RELEASE}", *sides, bench.rounds, 1.05, 0.7)


@row
async def http(bench):
    """One worker plays the usual fights for 64 connections, with receipts, metrics and the search
    index on. To replay, it reads each fight's last state but one, with its snapshots deleted. The
    time is the worker's and Redis's.
    """
    with bench.now.worker() as ours, bench.release.worker() as theirs:
        sides = (partial(_over_http, worker) for worker in (ours, theirs))
        yield await ratio(f"A command over HTTP, over {RELEASE}", *sides, bench.rounds, 1.05, 0.7)
        sides = await _replaying(ours, bench.now), await _replaying(theirs, bench.release)
        yield await ratio(f"A replayed command, over {RELEASE}", *sides, bench.rounds, 1.05, 0.7)


@row
async def eventsourcing(bench):
    """The `eventsourcing` package has no rules, and stores as many events for each command, with as
    much data, in its fastest setting. Durably, one thread writes SQLite, which syncs each command,
    and the time is that on the clock. Tussle's side is as in `send`, `durable` and `http`.
    """
    recordings, rounds, file = bench.now.recordings, bench.rounds, bench.directory / "peer.sqlite"
    ours = partial(_in_process, bench.now, "send")
    theirs = partial(peer.commands, recordings)
    yield await ratio("`Fight.send`, over `eventsourcing` in memory", ours, theirs, rounds)

    async def durably():
        with bench.now.redis() as redis:
            _, commands, on_the_clock = bench.now.measure("durable", redis.url)
        yield Cost(on_the_clock, commands)

    theirs = partial(peer.durable_commands, recordings, file)
    yield await ratio("A durable command, over `eventsourcing` on SQLite", durably, theirs, rounds)
    with bench.now.worker() as worker:
        sides = await _replaying(worker, bench.now), peer.replaying(recordings, file)
        yield await ratio("A replayed command, over `eventsourcing` on SQLite", *sides, rounds)


@row
async def bare_route(bench):
    """A Litestar route parses the requests of `http`, and sends the replies that Tussle gave."""
    with bench.now.worker() as worker:
        _, scripts = await worker.prepare()
        replies = await load.flood(worker.port, scripts)
        file = bench.directory / "replies.json"
        file.write_bytes(b"[%b]" % b",".join(b"[%b]" % b",".join(each) for each in replies))
        with _bare_server(file) as (port, pid):

            async def theirs():
                _, scripts = await worker.prepare()
                async for cost in _flooded(scripts, partial(cpu_seconds, pid), port):
                    yield cost

            ours = partial(_over_http, worker)
            yield await ratio("A command over HTTP, over a bare route", ours, theirs, bench.rounds)


@row
async def two_workers(bench):
    """As in `http`, but each command goes to the worker whose copy of its fight is stale."""
    with bench.now.worker() as one, bench.now.worker(redis=one.redis) as other:

        async def in_turn():
            _, scripts = await one.prepare()
            spent = partial(cpu_seconds, one.pid, other.pid, one.redis.pid)
            async for cost in _flooded(scripts, spent, one.port, other.port):
                yield cost

        what = "A command for two workers in turn, over one"
        yield await ratio(what, in_turn, partial(_over_http, one), bench.rounds)


async def _in_process(tree, name):
    for n in range(SLICES):
        yield Cost(*tree.measure(name, n)[:2])


async def _over_http(worker):
    _, scripts = await worker.prepare()
    async for cost in _flooded(scripts, worker.cpu_seconds, worker.port):
        yield cost


async def _flooded(scripts, spent, *ports):
    """Each slice has every fight's share of it."""
    for some in zip(*map(sliced, scripts), strict=True):
        before = spent()
        await load.flood(ports[0], some, *ports[1:])
        yield Cost(spent() - before, sum(map(len, some)))


async def _replaying(worker, tree):
    ids, scripts = await worker.prepare()
    await load.flood(worker.port, scripts)
    worker.redis.drop_snapshots()
    reads = [
        (load.request("GET", f"/v1/encounters/{id}?at={each.events - 1}"), len(each.commands))
        for id, each in zip(ids, tree.recordings, strict=True)
    ]

    async def side():
        for some in sliced(reads):
            requests, commands = zip(*some, strict=True)
            before = worker.cpu_seconds()
            await load.flood(worker.port, [requests])
            yield Cost(worker.cpu_seconds() - before, sum(commands))

    return side


@contextmanager
def _bare_server(replies):
    command = [sys.executable, "-m", "benchmarks.bare_server", replies]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield int(server.stdout.readline()), server.pid
        finally:
            server.kill()
