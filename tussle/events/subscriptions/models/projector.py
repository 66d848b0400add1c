"""Keeps a read model up to date."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic

from tussle.errors import CursorExpired, Exists, NotAllowed, StoreUnavailable
from tussle.events.store import Store
from tussle.events.store.keys import to_bytes
from tussle.events.subscriptions.feed import newest_places
from tussle.events.subscriptions.models.documents import STOPPED, FightDocument
from tussle.events.subscriptions.models.generations import Generation, Shelf
from tussle.events.subscriptions.models.projection import Document, Projection
from tussle.events.subscriptions.models.rebuild import Archive, Progress, Rebuild
from tussle.events.subscriptions.models.shards import LEASE_SECONDS, Shard, unique
from tussle.events.subscriptions.models.updating import Updater, shard_gone
from tussle.events.subscriptions.reader import EventReader
from tussle.events.subscriptions.watcher import Watcher

log = logging.getLogger(__name__)

SHARDS_AT_ONCE = 4
"""The others are left for other processes meanwhile."""
RETRY_SECONDS = 1.0
IDLE_SECONDS = 60
"""With no events, it looks this often whether the model is still there."""


class Projector(Generic[Document]):
    """Any number of processes may do this at once: of two that fold a batch, one commits."""

    def __init__(
        self,
        store: Store,
        projection: Projection[Document],
        reader: EventReader | None = None,
        archive: Callable[[], Archive] | None = None,
    ) -> None:
        """Without an `archive`, archived fights only keep the documents that they have."""
        self._reader = reader or EventReader(store)
        self._archive = archive
        self._store = store
        self._projection = projection
        self._updater = Updater(store, projection, self._reader)
        self._shelf = Shelf(store, projection.name)

    async def run(self, interval: float = 0.2) -> None:
        """Follows the feed until cancelled, and rests for `interval` seconds once it has caught up.

        The processes that run it share the partitions. It raises NotAllowed as `rebuild` does.
        """
        me, watcher = unique(), Watcher(self._store)
        channels = {each.feed: each.slot for each in self._store.keys.partitions}

        async def look(rung: Mapping[bytes, object]) -> bool:
            rest, busy = await self._take_turn(me, rung, interval)
            await asyncio.sleep(rest)
            return busy

        while True:
            try:
                await watcher.until(look, channels, IDLE_SECONDS)
                while await look(channels):  # Listening would cost a message for each append.
                    pass
            except (StoreUnavailable, CursorExpired, Exists) as error:
                log.debug("Projection %s waits: %s", self._projection.name, error.detail)
                await asyncio.sleep(RETRY_SECONDS)
            except NotAllowed:
                raise
            except Exception:
                log.exception("Projection %s failed, and is stuck", self._projection.name)
                await asyncio.sleep(LEASE_SECONDS)

    async def catch_up(self) -> None:
        """Returns once everything that was appended before the call has been folded.

        It rebuilds a model that is missing, of an older version, or behind a trim of the feed.
        """
        goal = await newest_places(self._store)
        while (live := await self._usable()).version == self._projection.version:
            try:
                await self._updater.advance(live.shards, goal)
            except CursorExpired:
                await self._rebuild(replacing=live.id)
            else:
                return

    async def rebuild(self, progress: Progress | None = None) -> int:
        """Builds it anew from the streams while the old one serves, then switches over.

        `progress` gets the number of fights done and their total. Archived fights are folded from
        their files. It raises NotAllowed if one of them would be missing. Returns the number of
        fights that were read from the store.
        """
        return await self._rebuild(progress)

    async def refresh(self, encounter: str) -> None:
        """Folds a fight from its stream. Call it after a restore, which the feed never shows."""

        async def read(fold: FightDocument[Document]) -> None:
            if fold.seq == STOPPED:
                fold.forget()
            await self._updater.read_stream(fold)

        await self._change([encounter], read)

    async def forget(self, encounter: str, *more: str) -> None:
        """Takes out archived fights' documents, terms and scores."""

        async def forget(fold: FightDocument[Document]) -> None:
            fold.forget()

        await self._change([encounter, *more], forget)

    async def lag(self) -> int | None:
        """How many events of any type it is behind the feed. None if it is not built."""
        live = await self._shelf.live()
        if live is None or not all(await asyncio.gather(*map(Shard.load, live.shards))):
            return None
        ends = zip(await newest_places(self._store), live.shards, strict=True)
        return sum(max(end.offset - shard.place.offset, 0) for end, shard in ends)

    async def drop(self) -> None:
        """Deletes the read model."""
        await self._shelf.clear()

    async def _take_turn(
        self, me: bytes, rung: Mapping[bytes, object], interval: float
    ) -> tuple[float, bool]:
        """Folds a batch in the partitions that rang: how long to rest, and whether it is busy.

        It is busy if a partition may have more, or if most of them had something.
        """
        live = await self._usable()
        if live.version > self._projection.version:
            return LEASE_SECONDS, False  # During a deploy, the newer code keeps it.
        shards = [each for each in live.shards if each.partition.feed in rung]
        random.shuffle(shards)
        behind, elsewhere, folded = False, False, 0
        try:
            for start in range(0, len(shards), SHARDS_AT_ONCE):
                some = shards[start : start + SHARDS_AT_ONCE]
                turns = await asyncio.gather(*(each.claim(me) for each in some))
                if None in turns:
                    raise shard_gone()
                mine = [each for each, turn in zip(some, turns, strict=True) if turn == 1]
                behind |= bool(await self._updater.step(mine))
                folded += len(mine)
                elsewhere |= -1 in turns  # That process may die before it is done.
        except CursorExpired:
            log.warning("Projection %s lost its place, and is rebuilt", self._projection.name)
            await self._rebuild(replacing=live.id)
            return 0, True
        return 0 if behind else interval, behind or elsewhere or 2 * folded > len(live.shards)

    async def _change(
        self, encounters: list[str], change: Callable[[FightDocument[Document]], Awaitable[None]]
    ) -> None:
        left = set(map(to_bytes, encounters))
        while left and (live := await self._usable()).version == self._projection.version:
            for shard, names in live.by_shard(left).items():
                if not await shard.load():
                    await self._rebuild(replacing=live.id)
                    break
                folds = await self._updater.stored(shard, names)
                for fold in folds:
                    await change(fold)
                if await self._updater.commit(shard, folds):
                    left -= set(names)

    async def _usable(self) -> Generation:
        while (live := await self._shelf.live()) is None or live.version < self._projection.version:
            await self._rebuild(replacing=live.id if live else b"")
        return live

    async def _rebuild(
        self, progress: Progress | None = None, replacing: bytes | None = None
    ) -> int:
        rebuild = Rebuild(self._store, self._projection, self._reader)
        return await rebuild.run(progress, self._archive() if self._archive else None, replacing)
