"""What the clients and the webhooks cost, beside the worker's own work."""

import asyncio
import re
from itertools import chain
from time import process_time

from benchmarks import load
from benchmarks.rows import compared, cpu_seconds, row
from tests.services import KEY
from tussle.client import AsyncClient, Client

TASKS = 100
_BLOCKING_FIGHTS = 8
_COMMANDS_A_TASK = 30


@row
async def clients(bench):
    """A handle's `send` plays the usual fights: one after another in `Client`, and one for each of
    100 tasks in `AsyncClient`. The worker's cost is without Redis's.
    """
    recordings = bench.now.recordings
    many = (recordings * 2)[:TASKS]

    async def blocking(ids):
        with Client(worker.url, KEY) as client:
            for fight, recording in zip(map(client.fight, ids), recordings, strict=False):
                for command in recording.commands:
                    fight.send(command)
        return sum(len(each.commands) for each in recordings[: len(ids)])

    async def in_tasks(ids):
        async def play(fight, recording):
            return len([await fight.send(each) for each in recording.commands[:_COMMANDS_A_TASK]])

        async with AsyncClient(worker.url, KEY) as client:
            return sum(await asyncio.gather(*map(play, map(client.fight, ids), many)))

    async def costs(play, played):
        ids = await worker.create([each.setup for each in played])
        client, served = process_time(), cpu_seconds(worker.pid)
        commands = await play(ids)
        return (process_time() - client) / commands, (cpu_seconds(worker.pid) - served) / commands

    with bench.now.worker() as worker:
        for what, play, played in (
            ("`Client`", blocking, recordings[:_BLOCKING_FIGHTS]),
            (f"`AsyncClient` with {TASKS} tasks", in_tasks, many),
        ):
            pairs = [await costs(play, played) for _ in range(bench.rounds)]
            yield compared(f"A command in {what}, over the worker's cost", pairs, 0.5, 0.25)


@row
async def webhooks(bench):
    """A worker plays the usual fights to their end for 64 connections. Then it gets a webhook that
    starts at the oldest event, and posts to a receiver that answers at once. The time is the
    worker's and Redis's, for each command.
    """
    everything, results = [], []
    for _ in range(min(bench.rounds, 3)):
        with bench.now.worker() as worker:
            ids, scripts = await worker.prepare()
            before = worker.cpu_seconds()
            last = [replies[-1] for replies in await load.flood(worker.port, scripts)]
            ends = [
                load.request("POST", f"/v1/encounters/{id}/commands", {"action": "end"})
                for id, reply in zip(ids, last, strict=True)
                if b'"status":"ended"' not in reply
            ]
            await load.flood(worker.port, [ends])
            commands = len([*chain(*scripts), *ends])
            producing = (worker.cpu_seconds() - before) / commands
            posts = commands + len(ids)
            everything.append((await _posting(worker, posts) / commands, producing))
            results.append((await _posting(worker, len(ids), "result") / commands, producing))
    yield compared("A webhook for all events, over producing them", everything, 1.5, 0.7)
    yield compared("A webhook for results only, over producing them", results, 0.4, 0.15)


async def _posting(worker, posts, *types):
    """The seconds until so many posts have come."""
    coming = asyncio.Semaphore(0)
    server = await asyncio.get_running_loop().create_server(lambda: _Receiver(coming), "127.0.0.1")
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    async with server, AsyncClient(worker.url, KEY) as client, asyncio.timeout(120):
        before = worker.cpu_seconds()
        await client.create_webhook("bench", url, types=types, start="oldest")
        for _ in range(posts):
            await coming.acquire()
        seconds = worker.cpu_seconds() - before
        await client.delete_webhook("bench")
    return seconds


class _Receiver(asyncio.Protocol):
    def __init__(self, coming):
        self._coming, self._received = coming, b""

    def connection_made(self, transport):
        self._transport = transport

    def data_received(self, data):
        self._received += data
        head, complete, body = self._received.partition(b"\r\n\r\n")
        if complete and len(body) == int(re.search(rb"(?i)content-length: (\d+)", head)[1]):
            self._received = b""
            self._transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")
            self._coming.release()
