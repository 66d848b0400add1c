"""What a small fight gets from a worker while others load it."""

import asyncio
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from time import perf_counter

from benchmarks import load
from benchmarks.latency import percentile
from benchmarks.loads import LOADS, NOTE, sharp_fights
from benchmarks.rows import Figure, row
from tests.setups import duel

SETTLE_SECONDS = 2
SECONDS = 5

_PROBES = {
    "command": load.request("POST", "/v1/encounters/small/commands", NOTE),
    "menu": load.request("GET", "/v1/encounters/small/options?actor=ana&odds=true"),
    "health": load.request("GET", "/healthz"),
}


@row
async def menu_wait(bench):
    """One worker plays four duels between `sharp` autopilots with 50 actions, and another duel asks
    for its menu with odds every 20 ms, for ten seconds. Time is on the clock.
    """
    seconds, _ = await _under(bench, sharp_fights, 2 * SECONDS)
    what = "The longest wait for a duel's menu beside four `sharp` fights, in seconds"
    detail = f"p50 {percentile(seconds['menu'], 50)} ms of {len(seconds['menu'])}"
    yield Figure(what, round(max(seconds["menu"]), 3), detail, 0.1, 0.02)


@row
async def fairness(bench):
    """Another process loads a worker. For five seconds, a duel's commands, its menu with odds and
    `/healthz` are each timed every 20 ms, and so is how late a fight's 0.2 s turns are ended. The
    figure is the commands' p99, in milliseconds on the clock. A refusal's time counts too.
    """
    for each in LOADS.values():
        if each is not sharp_fights:
            seconds, replies = await _under(bench, each, SECONDS)
            p99 = {name: percentile(times, 99) for name, times in seconds.items()}
            command = p99.pop("command")
            detail = ", ".join(f"{name} {value}" for name, value in p99.items())
            yield Figure(each.__doc__.rstrip("."), command, f"{detail}; replies a second {replies}")


async def _under(bench, making_load, duration):
    """The seconds that each thing took, and the worker's replies a second by code."""
    with bench.now.worker() as worker:
        worker.api.create("small", duel())
        timed = worker.api.fight("timed", duel(turns="ordered", turn_seconds=0.2))
        with _loading(making_load.__name__, worker.port):
            await asyncio.sleep(SETTLE_SECONDS)
            first, before, started = timed.state["version"], _replies(worker), perf_counter()
            probes = (_probe(worker.port, each, duration) for each in _PROBES.values())
            seconds = dict(zip(_PROBES, await asyncio.gather(*probes), strict=True))
            replies, passed = _replies(worker) - before, perf_counter() - started
            seconds["deadline"] = _lateness(timed.events(after=first))
    return seconds, {code: round(count / passed) for code, count in replies.items()}


def _replies(worker):
    """How many it has given to anyone, by code."""
    counts, pattern = Counter(), r'tussle_request_seconds_count{.*code="(\w+)".*} (\S+)'
    for code, count in re.findall(pattern, worker.api.get("/metrics").text):
        counts[code] += float(count)
    return counts


@contextmanager
def _loading(name, port):
    command = [sys.executable, "-m", "benchmarks.loads", name, str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield
            assert process.poll() is None, f"The load {name} failed."
        finally:
            process.kill()


async def _probe(port, data, duration):
    connection, seconds = await load.Connection.open(port), []
    until = perf_counter() + duration
    while (sent := perf_counter()) < until or len(seconds) < 2:
        try:
            await connection.send(data)
        except load.Refusal as refusal:
            if refusal.retry_after is None:
                raise
        seconds.append(perf_counter() - sent)
        await asyncio.sleep(0.02)
    connection.transport.close()
    return seconds


def _lateness(events):
    late, deadline = [], None
    for event in events:
        if event["type"] == "command" and deadline:
            late.append((event["at"] - deadline) / 1000)
        deadline = event["data"].get("deadline", deadline)
    return late
