"""Folds fights into a generation's shards: from the feed, or from their own streams."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Generic

from tussle.errors import Archived, CursorExpired
from tussle.events.store import Store
from tussle.events.store.damage import DamagedFight
from tussle.events.store.keys import to_text
from tussle.events.subscriptions.cursors import Place
from tussle.events.subscriptions.feed import EVENTS_PER_APPEND, pointers_after, trimmed
from tussle.events.subscriptions.models.documents import FightDocument
from tussle.events.subscriptions.models.projection import Document, Projection
from tussle.events.subscriptions.models.shards import Changes, Shard
from tussle.events.subscriptions.pointers import Pointer, up_to
from tussle.events.subscriptions.reader import EventReader, Excerpt
from tussle.events.type_filters import kinds_of

EVENTS = 1000
FOLDS_AT_ONCE = 4
"""Working out terms is slow, and a service runs its search on the loop that serves commands."""


def shard_gone() -> CursorExpired:
    return CursorExpired("A part of the read model is gone: it was replaced, or Redis lost it.")


class Updater(Generic[Document]):
    def __init__(self, store: Store, projection: Projection[Document], reader: EventReader) -> None:
        self._store = store
        self._projection = projection
        self._reader = reader
        self._kinds = kinds_of(projection.types)
        self._is_sparse = False
        """It passed over most of the last full batch, so it can look at more appends at a time."""

    async def advance(self, shards: Sequence[Shard], goal: Sequence[Place]) -> None:
        """Folds each partition's feed at least up to its goal. Raises CursorExpired."""
        while shards:
            if not all(await asyncio.gather(*(each.load() for each in shards))):
                raise shard_gone()
            shards = [each for each in shards if each.place != goal[each.partition.number]]
            shards = [
                each
                for each in await self.step(shards)
                if each.place.offset < goal[each.partition.number].offset
            ]

    async def step(self, shards: Sequence[Shard]) -> list[Shard]:
        """Folds one batch of the feed into loaded shards. Returns those that may have more."""
        if not shards:
            return []
        kinds, share = self._kinds, EVENTS // len(shards) + 1
        entries = share if self._is_sparse else share // EVENTS_PER_APPEND + 1
        places = {each.partition: each.place for each in shards}
        queues = await pointers_after(self._store, places, entries)
        batches = [up_to(share, queue, kinds) for queue in queues]
        wanted = [each for batch in batches for each in batch if each.kinds & kinds]
        if any(len(queue) >= entries for queue in queues):
            self._is_sparse = sum(each.size for each in wanted) <= sum(map(len, batches))
        excerpts = dict(zip(wanted, await self._reader.read(wanted), strict=True))
        await asyncio.gather(
            *(
                self._fold_into(shard, batch, excerpts)
                for shard, batch in zip(shards, batches, strict=True)
                if batch
            )
        )
        return [
            shard
            for shard, queue in zip(shards, queues, strict=True)
            if queue and (len(queue) >= entries or queue[-1].end != shard.place)
        ]

    async def _fold_into(
        self, shard: Shard, pointers: list[Pointer], excerpts: dict[Pointer, Excerpt]
    ) -> None:
        end = pointers[-1].end
        pointers = [each for each in pointers if each.kinds & self._kinds or each.first == 1]
        names = list({each.name for each in pointers})
        folds = dict(zip(names, await self.stored(shard, names), strict=True))
        begun = {each.name for each in pointers if each.first == 1}
        for name in begun:
            folds[name].forget()  # The id of a forgotten fight can be used again.
        # A fight that is new here may have a past that the feed never showed, if it was restored.
        strangers = [fold for name, fold in folds.items() if not fold.seq and name not in begun]
        await asyncio.gather(*map(self.read_stream, strangers))
        for pointer in pointers:
            if excerpt := excerpts.get(pointer):
                fold = folds[pointer.name]
                if not (excerpt.events or excerpt.damage):
                    raise trimmed()
                if excerpt.damage and excerpt.damage.last > fold.seq:
                    fold.stop(excerpt.damage.detail)
                fold.add(excerpt.events)
        await asyncio.gather(*(self.read_stream(f) for f in folds.values() if f.is_outdated))
        await self.commit(shard, folds.values(), end)

    async def stored(self, shard: Shard, names: Sequence[bytes]) -> list[FightDocument[Document]]:
        return [
            FightDocument(self._projection, to_text(name), record)
            for name, record in zip(names, await shard.records(names), strict=True)
        ]

    async def read_stream(self, fold: FightDocument[Document]) -> Archived | DamagedFight | None:
        """Returns what kept it from reading all of the fight, if anything."""
        try:
            while True:
                async for page in self._reader.pages(fold.encounter, fold.seq):
                    fold.add(page.events)
                if not fold.is_outdated:
                    return None
                fold.start_over()
        except DamagedFight as damage:
            fold.stop(damage.problem)
            return damage
        except Archived as archived:
            return archived

    async def commit(
        self, shard: Shard, folds: Iterable[FightDocument[Document]], place: Place | None = None
    ) -> bool:
        """False if another process came first."""
        changes = Changes()
        for n, fold in enumerate(folds, 1):
            fold.write_to(changes)
            if not n % FOLDS_AT_ONCE:
                await asyncio.sleep(0)
        return await shard.commit(changes, place)
