"""Reads each webhook's group and posts what it gives. Every worker does this."""

import asyncio
import logging
import os
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic

import httpx

from tussle.errors import CursorExpired, NotFound, StoreUnavailable
from tussle.events.subscriptions import Delivery
from tussle.service.tasks import cancel_all
from tussle.service.webhooks.directory import Webhooks
from tussle.service.webhooks.posting import new_client, post
from tussle.service.webhooks.webhook import Webhook

log = logging.getLogger(__name__)

DISCOVERY_SECONDS = 0.5
FIGHTS_AT_ONCE = 16
"""For each webhook, in each worker."""
SHORTEST_PAUSE, LONGEST_PAUSE = 0.25, 2.0
PAUSE_FOR_EACH_SECOND_READ = 10
JITTER = 0.1

Read = Callable[[str, str, int], Awaitable[list[Delivery]]]


async def send_webhooks(webhooks: Webhooks) -> None:
    """Keeps one sender running for each webhook, so that none waits for another's receiver."""
    senders: dict[str, asyncio.Task[None]] = {}
    try:
        while True:
            senders = {name: task for name, task in senders.items() if not task.done()}
            with suppress(StoreUnavailable):
                for name in set(await webhooks.names()) - senders.keys():
                    senders[name] = asyncio.create_task(_send(webhooks, name))
            await asyncio.sleep(DISCOVERY_SECONDS)
    finally:
        await cancel_all(senders.values())


async def _send(webhooks: Webhooks, name: str) -> None:
    with _contained(name):
        async with await asyncio.to_thread(new_client) as client:
            await _Sender(webhooks, name, client).run()


class _Sender:
    """One webhook in one worker. The group sees to it that no other worker has the same fight."""

    def __init__(self, webhooks: Webhooks, name: str, client: httpx.AsyncClient) -> None:
        self._webhooks = webhooks
        self._groups = webhooks.groups
        self._name = name
        self._client = client
        self._consumer = os.urandom(8).hex()
        self._fights: set[asyncio.Task[None]] = set()
        self._delivered: asyncio.Queue[str] = asyncio.Queue()
        self._expired = False

    async def run(self) -> None:
        """Raises NotFound once the webhook is deleted.

        It polls. A read that waited for appends would go through a dead receiver's whole backlog
        at each of them, in the Redis that commands need.
        """
        try:
            while True:
                started = monotonic()
                await self._start_fights(self._groups.read)
                pause = PAUSE_FOR_EACH_SECOND_READ * (monotonic() - started)
                await self._follow_up(monotonic() + min(max(pause, SHORTEST_PAUSE), LONGEST_PAUSE))
        finally:
            await cancel_all(self._fights)

    async def _follow_up(self, until: float) -> None:
        """Between two polls, it reads on at once wherever the receiver has taken a delivery."""
        while (left := until - monotonic()) > 0:
            try:
                async with asyncio.timeout(left):
                    ids = [await self._delivered.get()]
            except TimeoutError:
                return
            ids += [self._delivered.get_nowait() for _ in range(self._delivered.qsize())]
            await self._start_fights(partial(self._groups.read_beside, ids=ids))

    async def _start_fights(self, read: Read) -> None:
        self._fights = {task for task in self._fights if not task.done()}
        if not (room := FIGHTS_AT_ONCE - len(self._fights)):
            return
        try:
            webhook = await self._webhooks.find(self._name)
            deliveries = await read(self._name, self._consumer, room)
        except StoreUnavailable:
            return
        except CursorExpired:
            if not self._expired:
                log.error(
                    "The feed was trimmed past a webhook. It sends nothing until you skip the gap",
                    extra={"webhook": self._name},
                )
            self._expired = True
            return
        self._expired = False
        by_fight: dict[str, list[Delivery]] = {}
        for delivery in deliveries:
            by_fight.setdefault(delivery.encounter, []).append(delivery)
        for each in by_fight.values():
            self._fights.add(asyncio.create_task(self._deliver(webhook.id, each)))

    async def _deliver(self, webhook_id: bytes, deliveries: list[Delivery]) -> None:
        """One fight's deliveries, in order, as far as the first failure."""
        with _contained(self._name):
            for n, delivery in enumerate(deliveries):
                # It is read for each attempt, so that a new URL or secret holds at once.
                webhook = await self._webhooks.find(self._name)
                if webhook.id != webhook_id:
                    return
                ids = [each.id for each in deliveries[n:]]
                if n:  # The earlier attempts have used up some of the time for which we hold these.
                    await self._groups.postpone(self._name, ids, webhook.group.visibility)
                if problem := await post(self._client, webhook, delivery):
                    await self._groups.put_back(self._name, ids[1:])
                    await self._failed(webhook, delivery, problem)
                    return
                await self._groups.ack(self._name, [delivery.id])
            self._delivered.put_nowait(deliveries[-1].id)

    async def _failed(self, webhook: Webhook, delivery: Delivery, problem: str) -> None:
        about = {"webhook": self._name, "encounter": delivery.encounter, "problem": problem}
        await self._webhooks.note_failure(self._name, delivery.encounter, problem)
        if delivery.attempt > len(webhook.retry_delays):
            log.warning("A webhook's delivery ran out of attempts", extra=about)
            await self._groups.release(self._name, [delivery.id])
        else:
            log.debug("A webhook's attempt failed", extra=about)
            delay = webhook.retry_delays[delivery.attempt - 1] * random.uniform(1, 1 + JITTER)
            await self._groups.postpone(self._name, [delivery.id], delay)


@contextmanager
def _contained(name: str) -> Iterator[None]:
    """Whatever was not acknowledged is delivered again when its time is up."""
    try:
        yield
    except (NotFound, StoreUnavailable):
        pass
    except Exception:
        log.exception("A webhook could not be sent", extra={"webhook": name})
