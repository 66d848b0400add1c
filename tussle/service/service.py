"""The parts of one service process, and the work that it does in the background."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, Self

from tussle.errors import StoreUnavailable
from tussle.events.store import Store
from tussle.events.subscriptions import Feed, Found, Groups, ReadModel, Watcher
from tussle.projections.documents import Summary
from tussle.projections.index import EncounterIndex
from tussle.service.callers.tokens import Tokens
from tussle.service.playing.deadlines import Deadlines
from tussle.service.playing.encounters import Encounters
from tussle.service.playing.referee import Referee
from tussle.service.process.settings import Settings
from tussle.service.process.tasks import cancel_all, forever
from tussle.service.reading.history import History
from tussle.service.reading.signing import Signing
from tussle.service.unstored_results import consumers_reader
from tussle.service.upkeep.archive import Archive
from tussle.service.upkeep.metrics import Metrics
from tussle.service.upkeep.retention import Retention
from tussle.service.webhooks import Webhooks, send_webhooks

CATCH_UP_SECONDS = 2


class Service:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.settings = settings
        self.store = store
        self.encounters = Encounters(store, settings.cached_combatants)
        self.referee = Referee(store, self.encounters)
        self.watcher = Watcher(store)
        self.tokens = Tokens(store, settings)
        self.history = History(store, self.encounters, self.watcher, self.tokens)
        reader = consumers_reader(store)
        self.feed = Feed(store, self.watcher, reader)
        self.groups = Groups(store, self.watcher, reader)
        self.webhooks = Webhooks(store)
        self.index = ReadModel(store, EncounterIndex())
        self.signing = Signing(store)
        self.deadlines = Deadlines(store, self.referee)
        self.metrics = Metrics(store, self.groups, self.index)
        self.archive = Archive(
            settings.archive, store, self.encounters, self.history, self.index, self.signing
        )
        self.retention = Retention(store, self.referee, self.index, self.archive, self.metrics)

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings, *, background: bool = True) -> AsyncIterator[Self]:
        """Without `background`, it takes no deadlines and keeps no index: for tools."""
        store = await open_store(settings)
        service, tasks = cls(store, settings), []
        try:
            await service.signing.refresh()
            if background:
                tasks = [asyncio.create_task(forever(job)) for job in service._jobs()]
            yield service
        finally:
            await service.watcher.close()
            await cancel_all(tasks)
            await store.close()

    async def search(self, terms: Collection[str], **bounds: Any) -> Found[Summary]:
        """It finds a fight created just before, unless the index is far behind or Redis full."""
        with suppress(TimeoutError, StoreUnavailable):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                await self.index.catch_up()
        return await self.index.find(terms, **bounds)

    def _jobs(self) -> list[Callable[[], Awaitable[None]]]:
        sweeps = partial(self.retention.run, self.settings.retention, self.settings.sweep_seconds)
        webhooks = partial(send_webhooks, self.webhooks)
        deadlines = [partial(self.deadlines.run, each) for each in self.store.keys.partitions]
        return [*deadlines, self.index.run, self.signing.run, webhooks, sweeps]


async def open_store(settings: Settings) -> Store:
    return await Store.open(
        settings.redis_url,
        settings.prefix,
        settings.partitions,
        settings.replicas,
        durable=not settings.allow_data_loss,
    )
