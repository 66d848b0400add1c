"""Builds a new generation of a read model from the streams, while the old one serves."""

import asyncio
from collections.abc import AsyncIterable, Callable, Iterable
from contextlib import suppress
from typing import Generic

from tussle.errors import Archived, Exists, NotAllowed, StoreUnavailable
from tussle.events import codec
from tussle.events.envelopes import enveloped
from tussle.events.store import Store
from tussle.events.store.damage import DamagedFight
from tussle.events.store.keys import to_bytes, to_text
from tussle.events.subscriptions.feed import newest_places, oldest_places
from tussle.events.subscriptions.models.documents import STOPPED, FightDocument
from tussle.events.subscriptions.models.generations import Generation, Shelf, Unpartitioned
from tussle.events.subscriptions.models.projection import Document, Projection
from tussle.events.subscriptions.models.shards import LEASE_SECONDS, Shard, unique
from tussle.events.subscriptions.models.updating import Updater
from tussle.events.subscriptions.reader import EventReader, Excerpt

FIGHTS = 32

Progress = Callable[[int, int], object]
Archive = AsyncIterable[tuple[str, Iterable[bytes]]]


class Rebuild(Generic[Document]):
    """One rebuild. Others of the same model wait for it."""

    def __init__(self, store: Store, projection: Projection[Document], reader: EventReader) -> None:
        self._store = store
        self._projection = projection
        self._shelf = Shelf(store, projection.name)
        self._updater = Updater(store, projection, reader)
        self._reader = reader
        self._read: set[bytes] = set()
        """The fights whose events it has found, in Redis or in the archive."""
        self._me = unique()
        self._old: Generation | Unpartitioned | None = None
        """The generation whose documents stand in for fights that cannot be read."""

    async def run(
        self,
        progress: Progress | None = None,
        archive: Archive | None = None,
        replacing: bytes | None = None,
    ) -> int:
        """With `replacing`, does nothing if another process replaces that generation first.

        Given an `archive`, it raises NotAllowed rather than leave out an archived fight.
        """
        while not await self._shelf.lease(self._me):  # noqa: ASYNC110 (another process)
            await asyncio.sleep(0.05)
        renewal = asyncio.create_task(self._renew())
        try:
            live, version = await self._shelf.live(), self._projection.version
            if replacing is not None and live and live.id != replacing:
                return 0
            old = live or await self._shelf.unpartitioned()
            if old and (self._projection.documents_since or version) <= old.version <= version:
                self._old = old
            # The places come first. What is appended during the scan is then met twice, not never.
            new = await self._shelf.begin(version, await newest_places(self._store))
            try:
                done = await self._fill(new, progress or (lambda done, total: None), archive)
            except BaseException:
                with suppress(StoreUnavailable):
                    await self._shelf.end(new, switch=False)
                raise
            await self._shelf.end(new, switch=True)
            return done
        finally:
            renewal.cancel()
            with suppress(StoreUnavailable):
                await self._shelf.lease(self._me, 0)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            with suppress(StoreUnavailable):
                await self._shelf.lease(self._me)

    async def _fill(self, new: Generation, report: Progress, archive: Archive | None) -> int:
        done, total = 0, await self._store.count()
        report(done, total)
        async for ids in self._store.encounters(FIGHTS):
            [(shard, names)] = new.by_shard(map(to_bytes, ids)).items()
            await self._commit(shard, await asyncio.gather(*map(self._fold, names)))
            done += len(names)
            report(done, max(done, total))
        if archive is not None:
            await self._fold_archived(new, archive)
        if self._old:
            async for records in self._old.all_records():
                await self._carry_over(records, new)
        await self._updater.advance(new.shards, await newest_places(self._store))
        report(done, done)
        return done

    async def _fold_archived(self, new: Generation, archive: Archive) -> None:
        if not (archived := await self._store.retention.archived()):
            return
        async for encounter, stored in archive:
            [(shard, names)] = new.by_shard([to_bytes(encounter)]).items()
            [fold] = await self._updater.stored(shard, names)
            payloads = list(stored)
            events = list(enveloped(map(codec.decode, payloads)))
            whole = await self._reader.completed(encounter, Excerpt(payloads, events), events)
            fold.add(whole.events)
            while fold.is_outdated:
                fold.start_over()
                fold.add(whole.events)
            await self._commit(shard, [fold])
            self._read.update(names)
        if (unread := archived - self._read) and not await self._old_has_seen_all():
            raise NotAllowed(
                f"The projection {self._projection.name!r} was not rebuilt, because it would lack "
                f"{len(unread)} of the archived fights, such as {to_text(min(unread))!r}. Name the "
                "archive directory in TUSSLE_ARCHIVE. If a file is lost, `tussle forget` its fight."
            )

    async def _old_has_seen_all(self) -> bool:
        """A fight is archived once it has left the feed, so it has unless it fell behind."""
        if not isinstance(self._old, Generation):
            return self._old is not None
        pairs = zip(self._old.shards, await oldest_places(self._store), strict=True)
        return all([await shard.load() and shard.place >= oldest for shard, oldest in pairs])

    async def _fold(self, name: bytes, old_record: bytes | None = None) -> FightDocument[Document]:
        """`old_record` is kept if the fight is no longer in Redis."""
        fold = FightDocument(self._projection, to_text(name), None)
        problem = await self._updater.read_stream(fold)
        if not isinstance(problem, Archived):
            self._read.add(name)
        if isinstance(problem, DamagedFight) and self._old:
            fold.keep(*await self._old.records([name]))
            fold.stop(problem.problem)
        elif not fold.seq:
            fold.keep(old_record)
            if fold.seq == STOPPED and problem:
                fold.stop("It could not be folded before it was archived.")
            elif fold.seq == STOPPED:
                fold.forget()  # Nothing is left from which it could ever be folded.
        return fold

    async def _carry_over(self, records: dict[bytes, bytes], new: Generation) -> None:
        """Keeps the documents of archived fights, and folds any fight that the scan missed."""
        for shard, names in new.by_shard(records).items():
            held = await shard.records(names)
            missing = [name for name, record in zip(names, held, strict=True) if record is None]
            if folds := await asyncio.gather(*(self._fold(n, records[n]) for n in missing)):
                await self._commit(shard, folds)

    async def _commit(self, shard: Shard, folds: Iterable[FightDocument[Document]]) -> None:
        if not await self._updater.commit(shard, folds):
            raise Exists(f"Another rebuild of {self._projection.name!r} took this one's place.")
