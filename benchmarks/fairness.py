"""What a small fight gets from a worker while others load it."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager
from time import perf_counter

from benchmarks import load
from benchmarks.latency import percentiles
from benchmarks.loads import NOTE
from tests.services import ServiceProcess
from tests.setups import duel
from tussle.service.private_redis import private_redis

SETTLE_SECONDS = 3
SECONDS = 8


async def under(name, directory):
    """Each load has a worker and a Redis of its own, and is made by another process."""
    with private_redis(directory / name) as url, ServiceProcess("--redis", url) as process:
        process.api.create("small", duel())
        timed = process.api.fight("timed", duel(turns="ordered", turn_seconds=0.2))
        with _loading(name, process.port):
            await asyncio.sleep(SETTLE_SECONDS)
            first = timed.state["version"]
            command, health = await asyncio.gather(
                _probe(process.port, load.request("POST", "/v1/encounters/small/commands", NOTE)),
                _probe(process.port, load.request("GET", "/healthz")),
            )
            events = timed.events(after=first)
    return {"command_ms": command, "health_ms": health, "deadline_late_ms": _lateness(events)}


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


async def _probe(port, data):
    """One request after another, 20 ms apart. A refusal's time counts too."""
    connection, seconds, refused = await load.Connection.open(port), [], 0
    until = perf_counter() + SECONDS
    while (sent := perf_counter()) < until or len(seconds) < 2:
        try:
            await connection.send(data)
        except load.Refusal:
            refused += 1
        seconds.append(perf_counter() - sent)
        await asyncio.sleep(0.02)
    connection.transport.close()
    return percentiles(seconds) | {"sent": len(seconds), "refused": refused}


def _lateness(events):
    late, deadline = [], None
    for event in events:
        if event["type"] == "command" and deadline:
            late.append((event["at"] - deadline) / 1000)
        deadline = event["data"].get("deadline", deadline)
    return percentiles(late)
