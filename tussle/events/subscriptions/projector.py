"""Keeps a read model up to date from the feed, and rebuilds it from the streams."""

import asyncio
import logging
from collections.abc import AsyncIterable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Generic

from tussle.errors import Archived, CursorExpired, Exists, StoreUnavailable
from tussle.events import codec
from tussle.events.envelopes import EnvelopedEvent, enveloped
from tussle.events.store import Store
from tussle.events.store.keys import to_bytes, to_text
from tussle.events.subscriptions.cursors import Cursor, Place
from tussle.events.subscriptions.feed import Feed, newest_places
from tussle.events.subscriptions.folds import Fold, unpacked
from tussle.events.subscriptions.generations import (
    LEASE_SECONDS,
    Changes,
    Generation,
    Shelf,
    unique,
)
from tussle.events.subscriptions.projection import Document, Projection
from tussle.events.subscriptions.reader import EventReader

log = logging.getLogger(__name__)

EVENTS = 1000
FIGHTS = 32
RETRY_SECONDS = 1.0

Progress = Callable[[int, int], object]
Archive = AsyncIterable[tuple[str, Iterable[bytes]]]


class Projector(Generic[Document]):
    """Any number of processes may do this at once: of two that fold a batch, one commits."""

    def __init__(self, store: Store, projection: Projection[Document]) -> None:
        self._store = store
        self._projection = projection
        self._feed = Feed(store)
        self._reader = EventReader(store)
        self._shelf = Shelf(store, projection.name)

    async def run(self, interval: float = 0.2) -> None:
        """Follows the feed until cancelled, in one batch every `interval` seconds at most.

        One process works and the others stand by. An error in the projection is logged and tried
        again: no event is passed over.
        """
        me = unique()
        try:
            while True:
                try:
                    await asyncio.sleep(await self._take_turn(me, interval))
                except (StoreUnavailable, CursorExpired, Exists) as error:
                    log.debug("Projection %s waits: %s", self._projection.name, error.detail)
                    await asyncio.sleep(RETRY_SECONDS)
                except Exception:
                    log.exception("Projection %s failed, and is stuck", self._projection.name)
                    await asyncio.sleep(LEASE_SECONDS)
        finally:
            with suppress(StoreUnavailable):
                await self._shelf.lease(b"running", me, 0)

    async def catch_up(self) -> None:
        """Returns once everything that was appended before the call has been folded.

        It rebuilds a model that is missing, of an older version, or behind a trim of the feed.
        """
        goal = await newest_places(self._store)
        while (live := await self._usable()).version == self._projection.version:
            try:
                if await self._advance(live, goal):
                    return
            except CursorExpired:
                await self._rebuild(replacing=live.id)

    async def rebuild(
        self, progress: Progress | None = None, archive: Archive | None = None
    ) -> int:
        """Builds it anew from the streams while the old one serves, then switches over.

        `progress` gets the number of fights done and their total. Archived fights are folded from
        `archive`, which yields ids and payloads, or else keep their documents of the same version.
        Returns the number of fights that were read from the store.
        """
        return await self._rebuild(progress, archive)

    async def refresh(self, encounter: str) -> None:
        """Folds a fight from its stream. Call it after a restore, which the feed never shows."""
        while (live := await self._usable()).version == self._projection.version:
            [fold] = await self._folds(live, [encounter])
            await self._read_stream(fold)
            if await self._commit(live, [fold]):
                return

    async def forget(self, encounter: str) -> None:
        """Takes out an archived fight's document, terms and scores."""
        while (live := await self._usable()).version == self._projection.version:
            [fold] = await self._folds(live, [encounter])
            fold.forget()
            if await self._commit(live, [fold]):
                return

    async def lag(self) -> int | None:
        """How many events of any type it is behind the feed. None if it is not built."""
        live = await self._shelf.live()
        return None if live is None else _distance(live, await newest_places(self._store))

    async def drop(self) -> None:
        """Deletes the read model."""
        await self._shelf.clear()

    async def _take_turn(self, me: bytes, interval: float) -> float:
        """Does a batch if this process is the one to, and returns how long to rest."""
        live = await self._shelf.live()
        if live and live.version > self._projection.version:
            return LEASE_SECONDS  # During a deploy, the newer code keeps it.
        if not await self._shelf.lease(b"running", me):
            return RETRY_SECONDS
        if live is None or live.version < self._projection.version:
            await self._usable()
            return 0
        try:
            await self._step(live)
            if _distance(live, await newest_places(self._store)) >= EVENTS:
                return 0
            await self._feed.read(live.cursor, 1, wait=LEASE_SECONDS / 2)
        except CursorExpired:
            log.warning("Projection %s lost its place, and is rebuilt", self._projection.name)
            await self._rebuild(replacing=live.id)
        return interval

    async def _usable(self) -> Generation:
        while (live := await self._shelf.live()) is None or live.version < self._projection.version:
            await self._rebuild(replacing=live.id if live else b"")
        return live

    async def _advance(self, generation: Generation, goal: Sequence[Place]) -> bool:
        """Folds the feed at least up to the goal. False if another process came first."""
        while True:
            before = generation.cursor
            committed = await self._step(generation)
            if not _distance(generation, goal):
                return True
            if not committed or generation.cursor == before:
                return committed

    async def _step(self, generation: Generation) -> bool:
        """Folds one page of the feed. False if another process came first."""
        page = await self._feed.read(generation.cursor, EVENTS, types=self._projection.types)
        if page.cursor == generation.cursor:
            return True
        events: dict[str, list[EnvelopedEvent]] = {}
        for encounter, event in page.decoded:
            events.setdefault(encounter, []).append(event)
        folds = await self._folds(generation, list(events))
        # A fight that is new here may have a past that the feed never showed, if it was restored.
        strangers = [fold for fold in folds if not fold.seq and events[fold.encounter][0].seq > 1]
        await asyncio.gather(*map(self._read_stream, strangers))
        for fold in folds:
            fold.add(events[fold.encounter])
        return await self._commit(generation, folds, page.cursor)

    async def _rebuild(
        self,
        progress: Progress | None = None,
        archive: Archive | None = None,
        replacing: bytes | None = None,
    ) -> int:
        """With `replacing`, does nothing if another process replaces that generation first."""
        me = unique()
        while not await self._shelf.lease(b"rebuilding", me):  # noqa: ASYNC110 (another process)
            await asyncio.sleep(0.05)
        renewal = asyncio.create_task(self._renew(me))
        try:
            old = await self._shelf.live()
            if replacing is not None and old and old.id != replacing:
                return 0
            # The cursor comes first. What is appended during the scan is then met twice, not never.
            new = await self._shelf.begin(self._projection.version, await self._feed.end())
            try:
                done = await self._fill(new, old, progress, archive)
            except BaseException:
                with suppress(StoreUnavailable):
                    await self._shelf.end(new, switch=False)
                raise
            await self._shelf.end(new, switch=True)
            return done
        finally:
            renewal.cancel()
            with suppress(StoreUnavailable):
                await self._shelf.lease(b"rebuilding", me, 0)

    async def _renew(self, me: bytes) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            with suppress(StoreUnavailable):
                await self._shelf.lease(b"rebuilding", me)

    async def _fill(
        self,
        new: Generation,
        old: Generation | None,
        progress: Progress | None,
        archive: Archive | None,
    ) -> int:
        report = progress or (lambda done, total: None)
        done, total = 0, await self._store.count()
        report(done, total)
        for partition in self._store.keys.partitions:
            async for names in self._store.names_in(partition):
                for start in range(0, len(names), FIGHTS):
                    batch = names[start : start + FIGHTS]
                    folds = [Fold(self._projection, to_text(name), None) for name in batch]
                    await asyncio.gather(*map(self._read_stream, folds))
                    self._still_building(await self._commit(new, folds))
                    done += len(folds)
                    report(done, max(done, total))
        if archive is not None:
            async for encounter, payloads in archive:
                [fold] = await self._folds(new, [encounter])
                fold.add(enveloped(map(codec.decode, payloads)))
                self._still_building(await self._commit(new, [fold]))
        if old and old.version == new.version:
            await self._carry_over(old, new)
        self._still_building(await self._advance(new, await newest_places(self._store)))
        report(done, done)
        return done

    async def _carry_over(self, old: Generation, new: Generation) -> None:
        """Keeps the documents of archived fights, and refolds any that the scan missed."""
        async for records in old.all_records():
            names = list(records)
            held = await new.records(names)
            missing = [name for name, record in zip(names, held, strict=True) if record is None]
            folds = [Fold(self._projection, to_text(name), None) for name in missing]
            present = await asyncio.gather(*map(self._read_stream, folds))
            for name, fold, is_present in zip(missing, folds, present, strict=True):
                if not is_present:
                    fold.seq, fold.document = unpacked(self._projection, records[name])
            if folds:
                self._still_building(await self._commit(new, folds))

    def _still_building(self, committed: bool) -> None:
        if not committed:
            raise Exists(f"Another rebuild of {self._projection.name!r} took this one's place.")

    async def _read_stream(self, fold: Fold[Document]) -> bool:
        """False if the fight is archived."""
        try:
            async for page in self._reader.pages(fold.encounter, fold.seq):
                fold.add(page.events)
        except Archived:
            return False
        return True

    async def _folds(self, generation: Generation, encounters: list[str]) -> list[Fold[Document]]:
        records = await generation.records([to_bytes(encounter) for encounter in encounters])
        return [
            Fold(self._projection, encounter, record)
            for encounter, record in zip(encounters, records, strict=True)
        ]

    async def _commit(
        self, generation: Generation, folds: list[Fold[Document]], cursor: str | None = None
    ) -> bool:
        changes = Changes()
        for fold in folds:
            fold.write_to(changes)
        return await generation.commit(changes, cursor)


def _distance(generation: Generation, goal: Sequence[Place]) -> int:
    places = Cursor.decode(generation.cursor, len(goal)).places
    return sum(max(end.offset - at.offset, 0) for end, at in zip(goal, places, strict=True))
