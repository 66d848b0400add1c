"""How long a command takes, and how long until a subscriber has it, at a steady rate."""

import asyncio
import gc
import re
from random import Random
from statistics import quantiles
from time import perf_counter

from benchmarks import load
from benchmarks.ratios import prepared

FOLLOWED = 8


async def at_rate(recordings, rate, service, port):
    """Commands come at random moments, from fights picked at random.

    Time counts from when a command was due, so a slow reply cannot hide the wait behind it.
    """
    ids, scripts = await prepared(service, port, recordings)
    random = Random(0)
    senders = [n for n, script in enumerate(scripts) for _ in script]
    random.shuffle(senders)
    due, moment = [[] for _ in scripts], 0.0
    for n in senders:
        moment += random.expovariate(rate)
        due[n].append(moment)

    connections = [await load.Connection.open(port) for _ in scripts]
    arrivals = [{} for _ in range(FOLLOWED)]
    followers = [
        asyncio.create_task(_follow(port, *each)) for each in zip(ids, arrivals, strict=False)
    ]
    gc.collect()
    gc.disable()  # A pause of this process would count against the service.
    await asyncio.sleep(0.5)
    start, replied = perf_counter(), []

    async def play(connection, script, moments):
        for data, moment in zip(script, moments, strict=True):
            if (early := start + moment - perf_counter()) > 0:
                await asyncio.sleep(early)
            # A timer can fire before its time, and then the command leaves before it is due.
            sent = min(start + moment, perf_counter())
            await connection.send(data)
            replied.append(perf_counter() - sent)
            yield sent

    async def times(*each):
        return [sent async for sent in play(*each)]

    sent = await asyncio.gather(*map(times, connections, scripts, due))
    await asyncio.sleep(0.5)
    gc.enable()
    for follower in followers:
        follower.cancel()

    delivered = []
    for recording, times_sent, arrived in zip(recordings, sent, arrivals, strict=False):
        seq = len(recording.opening_sizes)
        for sizes, moment in zip(recording.sizes, times_sent, strict=True):
            seq += len(sizes)
            delivered.append(arrived[seq] - moment)
    return {
        "commands_per_second": round(rate),
        "command_ms": percentiles(replied),
        "to_subscriber_ms": percentiles(delivered),
    }


async def _follow(port, id, arrived):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    path = f"/v1/encounters/{id}/events"
    writer.write(load.request("GET", path, headers="Accept: text/event-stream\r\n"))
    try:
        while line := await reader.readline():
            if found := re.match(rb"id: (\d+)", line):
                arrived[int(found[1])] = perf_counter()
    finally:
        writer.close()


def percentiles(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return {"p50": round(cuts[49] * 1000, 2), "p99": round(cuts[98] * 1000, 2)}
