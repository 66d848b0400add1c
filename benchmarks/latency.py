"""How long a command takes, and how long until a subscriber has it, at a steady rate."""

import asyncio
import gc
import re
from random import Random
from statistics import quantiles
from time import perf_counter

from benchmarks import load
from benchmarks.rows import Figure, row

FOLLOWED = 8


@row
async def latency(bench):
    """Commands of the usual fights come at random moments, at half of the worker's peak rate, and
    eight fights are followed by server-sent events. Time is on the clock, and counts from when a
    command was due, so a slow reply cannot hide the wait behind it.
    """
    with bench.now.worker() as worker:
        _, scripts = await worker.prepare()
        start = perf_counter()
        await load.flood(worker.port, scripts)
        peak = sum(map(len, scripts)) / (perf_counter() - start)
        replied, delivered = await _at_rate(bench.now.recordings, peak / 2, worker)
    for what, seconds in (("a reply", replied), ("a subscriber's event", delivered)):
        detail = f"p50 {percentile(seconds, 50)} ms, at {peak / 2:,.0f} commands a second"
        yield Figure(f"The p99 until {what}, in ms", percentile(seconds, 99), detail)


async def _at_rate(recordings, rate, worker):
    (ids, scripts), port = await worker.prepare(), worker.port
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
        seq = len(recording.sizes[0])
        for sizes, moment in zip(recording.sizes[1:], times_sent, strict=True):
            seq += len(sizes)
            delivered.append(arrived[seq] - moment)
    for connection in connections:
        connection.transport.close()
    return replied, delivered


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


def percentile(seconds, nth):
    """In milliseconds."""
    return round(quantiles(seconds, n=100, method="inclusive")[nth - 1] * 1000, 1)
