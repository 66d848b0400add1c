"""What a small fight gets from a worker while others load it."""

import asyncio
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from benchmarks import load
from benchmarks.latency import percentiles
from benchmarks.loads import NOTE
from tests.setups import duel
from tussle.service.process.private_redis import private_redis

SETTLE_SECONDS = 3
SECONDS = 8


async def under(name, directory):
    """Each load has a worker and a Redis of its own, and is made by another process."""
    with private_redis(directory / name) as url, load.worker(url) as process:
        process.api.create("small", duel())
        timed = process.api.fight("timed", duel(turns="ordered", turn_seconds=0.2))
        with _loading(name, process.port):
            await asyncio.sleep(SETTLE_SECONDS)
            first, before, started = timed.state["version"], _replies(process), perf_counter()
            command, options, health = await asyncio.gather(
                _probe(process, load.request("POST", "/v1/encounters/small/commands", NOTE)),
                _probe(process, load.request("GET", "/v1/encounters/small/options?actor=ana")),
                _probe(process, load.request("GET", "/healthz")),
            )
            replies, seconds = _replies(process) - before, perf_counter() - started
            events = timed.events(after=first)
    return {
        "command_ms": command,
        "options_ms": options,
        "health_ms": health,
        "deadline_late_ms": _lateness(events),
        "replies_a_second": {code: round(count / seconds) for code, count in replies.items()},
    }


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


async def _probe(worker, data):
    """One request after another, 20 ms apart. A refusal's time counts too."""
    connection, seconds, worked, refused = await load.Connection.open(worker.port), [], [], 0
    until = perf_counter() + SECONDS
    while (sent := perf_counter()) < until or len(seconds) < 2:
        before = _cpu_seconds(worker.process.pid)
        try:
            await connection.send(data)
        except load.Refusal:
            refused += 1
        seconds.append(perf_counter() - sent)
        worked.append(_cpu_seconds(worker.process.pid) - before)
        await asyncio.sleep(0.02)
    connection.transport.close()
    return percentiles(seconds) | {
        "of_the_worker": percentiles(worked),
        "sent": len(seconds),
        "refused": refused,
    }


def _cpu_seconds(pid):
    """Of all its threads. Unlike the clock, it leaves out the time of other programs."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def _lateness(events):
    late, deadline = [], None
    for event in events:
        if event["type"] == "command" and deadline:
            late.append((event["at"] - deadline) / 1000)
        deadline = event["data"].get("deadline", deadline)
    return percentiles(late)
