"""Reads each webhook's group and posts what it gives. Every worker does this."""

import asyncio
import logging
import random
from collections import deque
from contextlib import suppress
from time import monotonic

from tussle.errors import CursorExpired, NotFound, StoreUnavailable
from tussle.events.subscriptions import Delivery, Outcome
from tussle.service.process.tasks import cancel_all
from tussle.service.webhooks.directory import Webhooks
from tussle.service.webhooks.posting import Failure, Poster, open_poster
from tussle.service.webhooks.webhook import SETTLING_SECONDS, Webhook

log = logging.getLogger(__name__)

DISCOVERY_SECONDS = 0.5
POLL_SECONDS = 0.25
"""Waiting for appends would cost a read for each. This way, a busy feed is read in batches."""
FIGHTS_AT_ONCE = 16
"""For each webhook, in each worker."""
DELIVERIES_READ = 256
RENEW_SECONDS = SETTLING_SECONDS / 3
JITTER = 0.1
GONE = 410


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
    """Whatever is not acknowledged when it ends is delivered again once its time is up."""
    try:
        async with open_poster() as poster:
            await _Sender(webhooks, await webhooks.find(name), poster).run()
    except (NotFound, StoreUnavailable):
        pass
    except Exception as error:
        log.exception("A webhook could not be sent", extra={"webhook": name})
        with suppress(StoreUnavailable):
            detail = f"The service failed with {type(error).__name__}. Its log says more."
            await webhooks.note_failure(name, "", detail)


class _Sender:
    """One webhook in one worker. The group sees to it that no other worker has the same fight.

    Only `run` talks to Redis. The tasks that post leave it their outcomes, to record in batches.
    """

    def __init__(self, webhooks: Webhooks, webhook: Webhook, poster: Poster) -> None:
        self._webhooks = webhooks
        self._webhook = webhook
        self._name = webhook.group.name
        self._poster = poster
        self._waiting: deque[list[Delivery]] = deque()
        """Each fight's deliveries that no task has begun."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._held: dict[str, float] = {}
        """The deliveries that have no outcome yet, and when each was read or last renewed."""
        self._outcomes: dict[str, Outcome] = {}
        self._failure: tuple[str, Failure] | None = None
        self._gone: str | None = None
        """The URL that answered 410, until that is recorded."""
        self._minute_logged = -1.0

    async def run(self) -> None:
        """Raises NotFound once the webhook is deleted."""
        try:
            while True:
                has_more = False
                try:
                    await self._record()
                    has_more = await self._read()
                except (StoreUnavailable, CursorExpired) as error:
                    self._warn(error.detail)
                if has_more:
                    await asyncio.wait(self._tasks, timeout=POLL_SECONDS)
                else:
                    await asyncio.sleep(POLL_SECONDS)
        finally:
            await cancel_all(self._tasks)
            with suppress(NotFound, StoreUnavailable, TimeoutError):
                async with asyncio.timeout(RENEW_SECONDS):
                    self._put_back(list(self._held))
                    await self._record()

    async def _record(self) -> None:
        """Tells Redis the outcomes, and that the other deliveries are still in hand."""
        if url := self._gone:
            await self._webhooks.pause(self._name, url)
            self._gone = None
        webhook = await self._webhooks.find(self._name)
        if webhook.id != self._webhook.id:
            raise NotFound("It was deleted, and another has its name.")
        self._webhook = webhook
        if failure := self._failure:
            self._failure = None
            with suppress(StoreUnavailable):  # A full Redis refuses this, but not the outcomes.
                await self._webhooks.note_failure(self._name, failure[0], failure[1].detail)
        now, outcomes = monotonic(), self._outcomes.copy()
        stale = [id for id, at in self._held.items() if RENEW_SECONDS < now - at < self._lease]
        if batch := outcomes | dict.fromkeys(stale, self._lease):
            await self._webhooks.groups.settle(self._name, batch)
        for id in outcomes:
            del self._outcomes[id]
        self._held.update((id, now) for id in stale if id in self._held)

    async def _read(self) -> bool:
        """Starts on what is new, if there is room. True if more is ready once that is posted."""
        for task in [each for each in self._tasks if each.done()]:
            self._tasks.remove(task)
            task.result()
        if self._webhook.paused or self._gone or len(self._tasks) == FIGHTS_AT_ONCE:
            return False
        now, by_fight = monotonic(), dict[str, list[Delivery]]()
        deliveries = await self._webhooks.groups.read(self._name, "sender", DELIVERIES_READ)
        # One whose time ran out while Redis was away can come again while it is still here.
        in_hand = {each.encounter for each in deliveries if each.id in self._held}
        deliveries = [each for each in deliveries if each.encounter not in in_hand]
        for delivery in deliveries:
            by_fight.setdefault(delivery.encounter, []).append(delivery)
            self._held[delivery.id] = now
        self._waiting.extend(by_fight.values())
        for _ in range(min(len(self._waiting), FIGHTS_AT_ONCE - len(self._tasks))):
            self._tasks.add(asyncio.create_task(self._work()))
        return len(deliveries) > DELIVERIES_READ / 2 or any(each.attempt > 1 for each in deliveries)

    async def _work(self) -> None:
        while self._waiting:
            deliveries = deque(self._waiting.popleft())
            while deliveries and await self._may_post(deliveries[0]):
                if not await self._attempt(deliveries.popleft()):
                    break
            self._put_back([each.id for each in deliveries])

    async def _may_post(self, delivery: Delivery) -> bool:
        """Only if the attempt will end while the delivery is still ours."""
        while (age := monotonic() - self._held[delivery.id]) >= SETTLING_SECONDS:
            if age >= self._lease:
                return False
            await asyncio.sleep(POLL_SECONDS)  # Redis is slow, and may yet renew it.
        return self._webhooks.is_current(self._webhook) and not (self._webhook.paused or self._gone)

    async def _attempt(self, delivery: Delivery) -> bool:
        webhook = self._webhook
        outcome: Outcome = "ack"
        if failure := await self._poster.post(webhook, delivery, self._webhooks.now()):
            self._failure = delivery.encounter, failure
            self._warn(failure.detail)
            if failure.status == GONE:
                self._gone, outcome = webhook.url, "put_back"
            else:
                outcome = _pause(webhook, delivery.attempt, failure)
        del self._held[delivery.id]
        self._outcomes[delivery.id] = outcome
        return failure is None

    def _put_back(self, ids: list[str]) -> None:
        for id in ids:
            # Once its time has run out, it may be another worker's.
            if monotonic() - self._held.pop(id) < self._lease:
                self._outcomes[id] = "put_back"

    def _warn(self, problem: str) -> None:
        """A dead receiver must not fill the log."""
        if (minute := monotonic() // 60) != self._minute_logged:
            self._minute_logged = minute
            log.warning("A webhook waits. %s", problem, extra={"webhook": self._name})

    @property
    def _lease(self) -> float:
        return self._webhook.group.visibility


def _pause(webhook: Webhook, attempt: int, failure: Failure) -> float:
    """None follows the last attempt: the next read makes it a dead letter."""
    if attempt > len(webhook.retry_delays):
        return 0
    delay = max(webhook.retry_delays[attempt - 1], failure.retry_after)
    return delay * random.uniform(1, 1 + JITTER)
