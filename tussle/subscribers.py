"""For programs that read Tussle's Redis directly: the feed, consumer groups and projections.

They see every event unblanked. A program that should not have Redis's password uses
`tussle.client` with a consumer's token instead.
"""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import TypeVar

from tussle.errors import Invalid, StoreUnavailable
from tussle.events import facts
from tussle.events.codec import Event, decode
from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store import Store
from tussle.events.subscriptions import (
    Damage,
    Delivery,
    Feed,
    Group,
    Groups,
    Outcome,
    Projection,
    ReadModel,
    Watcher,
)
from tussle.service.process.private_redis import reach
from tussle.service.process.settings import DATA, Settings
from tussle.service.rebuilding import model_of
from tussle.service.unstored_results import consumers_reader

__all__ = [
    "Damage",
    "Delivery",
    "EnvelopedEvent",
    "Event",
    "Group",
    "Projection",
    "ReadModel",
    "Subscriber",
    "connect",
    "decode",
    "facts",
]

log = logging.getLogger(__name__)

_Document = TypeVar("_Document")
_Handler = Callable[[str, list[EnvelopedEvent]], Awaitable[object]]
_OnTrouble = Callable[[Delivery], Awaitable[object]]

_WAIT_SECONDS = 30
_RETRY_SECONDS = 1


class Subscriber:
    """`feed` and `groups` give each event both as stored bytes and decoded."""

    def __init__(self, store: Store, archive: Path | None = None) -> None:
        self._store = store
        self._archive = archive
        self._watcher = Watcher(store)
        reader = consumers_reader(store)
        self.feed = Feed(store, self._watcher, reader)
        self.groups = Groups(store, self._watcher, reader)

    def read_model(self, projection: Projection[_Document]) -> ReadModel[_Document]:
        """Its `catch_up()` or `run()` fills it, and its `get`, `find` and `top` read it."""
        return model_of(self._store, projection, self._archive)

    async def consume(
        self,
        group: str,
        consumer: str,
        handle: _Handler,
        limit: int = 100,
        *,
        on_trouble: _OnTrouble | None = None,
    ) -> None:
        """Calls `handle(encounter, events)` for each command, until `stop` or cancellation.

        What it returns from is acknowledged. What it raises on is logged, and comes again after a
        growing pause, before that fight's later events. It waits out a Redis that is down.
        A delivery that is `damaged`, or whose `history_changed`, goes to `on_trouble` first.
        """
        while not self._watcher.closed:
            try:
                deliveries = await self.groups.read(group, consumer, limit, _WAIT_SECONDS)
                await self.groups.settle(group, await _handled(deliveries, handle, on_trouble))
            except StoreUnavailable as error:
                log.warning("The group %s waits. %s", group, error.detail)
                await asyncio.sleep(_RETRY_SECONDS)

    async def stop(self) -> None:
        """Ends every wait, and each `consume` once it has acknowledged what it holds."""
        await self._watcher.close()


async def _handled(
    deliveries: list[Delivery], handle: _Handler, on_trouble: _OnTrouble | None
) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {each.id: "put_back" for each in deliveries}
    stuck = set()
    for delivery in deliveries:
        if delivery.encounter not in stuck:
            try:
                if on_trouble and (delivery.damaged or delivery.history_changed):
                    await on_trouble(delivery)
                if delivery.events:
                    await handle(delivery.encounter, delivery.events)
            except Exception:
                log.exception("Delivery %s failed on attempt %d", delivery.id, delivery.attempt)
                stuck.add(delivery.encounter)
                outcomes[delivery.id] = "release"
            else:
                outcomes[delivery.id] = "ack"
    return outcomes


@asynccontextmanager
async def connect(
    url: str | None = None, *, data: str | Path | None = None, prefix: str | None = None
) -> AsyncIterator[Subscriber]:
    """By Redis's `url`, or by the `data` directory of a running service with a private Redis.

    The defaults are the service's: TUSSLE_REDIS_URL or else `.tussle`, and TUSSLE_PREFIX.
    Projections read archived fights from TUSSLE_ARCHIVE, or else from where the service has them.
    """
    if url is not None and data is not None:
        raise Invalid("Give only one of `url` and `data`.")
    with ExitStack() as stack:
        if data is not None or not (url := url or os.environ.get("TUSSLE_REDIS_URL")):
            url = stack.enter_context(reach(Path(data or DATA), start=False))
        store = await Store.open(
            url, prefix or os.environ.get("TUSSLE_PREFIX") or Settings().prefix
        )
        archive = os.environ.get("TUSSLE_ARCHIVE")
        subscriber = Subscriber(store, Path(archive) if archive else None)
        try:
            yield subscriber
        finally:
            await subscriber.stop()
            await store.close()
