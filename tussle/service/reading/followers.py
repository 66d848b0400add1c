"""Those who wait for one fight's next events share a read of Redis, and notice a lost history."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from tussle import limits
from tussle.errors import HistoryChanged
from tussle.events.codec import event_hash
from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store import Store
from tussle.events.store.damage import DamagedFight
from tussle.events.subscriptions import EventReader, Watcher
from tussle.projections.documents import EventDocument
from tussle.projections.event_views import seen_from
from tussle.projections.secrecy import Viewpoint
from tussle.projections.state import Encounter
from tussle.service.callers.access import Caller
from tussle.service.callers.tokens import Tokens
from tussle.service.playing.encounters import Encounters, Live

T = TypeVar("T")

BATCH = 200
KEPT_SECONDS = 1
"""A follower who was still sending the batch before this one finds it here."""
WOKEN_AT_ONCE = 4
"""A command needs several turns of the loop, so each turn must stay short."""


def mark_of(hashed: bytes) -> str:
    """Stands for a fight's events up to the one with this hash.

    The hash itself would let a player find a hidden fact by trying every value.
    """
    return sha256(b"history" + hashed).hexdigest()[:16]


class Place(NamedTuple):
    """After event `seq` of a fight that was then at `version`. No mark if `seq` was yet to come."""

    seq: int
    mark: str | None
    version: int


START = Place(0, mark_of(b""), 0)


class Batch:
    """The events after a place. What is made from them is made once for all its followers."""

    def __init__(
        self, events: list[EnvelopedEvent], last: bytes, now: Encounter, tokens: set[str]
    ) -> None:
        self.events = events
        self.now = now
        self.end = Place(events[-1].seq, mark_of(last), now.version)
        self.tokens = tokens
        self._made: dict[tuple[object, Viewpoint], Any] = {}

    def marks(self) -> list[str | None]:
        return [*(mark_of(event.previous) for event in self.events[1:]), self.end.mark]

    def made(self, make: Callable[["Batch", Viewpoint], T], caller: Caller) -> T:
        key = make, caller.viewpoint(self.now)
        if key not in self._made:
            self._made[key] = make(self, key[1])
        made: T = self._made[key]
        return made

    def documents(self, viewpoint: Viewpoint) -> list[EventDocument]:
        return seen_from(viewpoint, self.events, self.now)


class Followers:
    def __init__(
        self,
        store: Store,
        encounters: Encounters,
        reader: EventReader,
        watcher: Watcher,
        tokens: Tokens,
    ) -> None:
        self._store = store
        self._encounters = encounters
        self._reader = reader
        self._watcher = watcher
        self._tokens = tokens
        self._reads: dict[tuple[str, Place], _SharedRead] = {}

    async def place(self, live: Live, seq: int, mark: str | None = None) -> Place:
        """Raises HistoryChanged unless the fight's events up to `seq` are those of the mark."""
        id, version, found = live.state.id, live.state.version, None
        if seq in (0, version):
            found = mark_of(live.head if seq else b"")
        elif seq < version:
            found = mark_of((await self._reader.page(id, seq, seq + 1)).events[0].previous)
        if mark not in (None, found):
            raise history_changed(id)
        return Place(seq, found, version)

    async def after(self, id: str, place: Place, seconds: float) -> Batch | None:
        """None if nothing came in time, or the service is closing. Raises HistoryChanged."""
        key = id, place
        if (read := self._reads.get(key)) is None:
            read = self._reads[key] = _SharedRead(
                lambda: self._read(id, place), lambda: self._reads.pop(key)
            )
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await read.result()
        return None

    async def may_have(self, batch: Batch | None, caller: Caller) -> bool:
        """Whether the caller's token outlived the reading of the batch."""
        now = self._store.clock.now_ms()
        if batch and caller.id in batch.tokens and now < (caller.expires_at or 0):
            return True
        return await self._tokens.still_valid(caller)

    async def _read(self, id: str, place: Place) -> Batch | None:
        partition, name = self._store.keys.locate(id)
        channel = partition.events + name
        batch = None

        async def look(heard: Mapping[bytes, bytes | None]) -> bool:
            nonlocal batch
            # A signal names the new version, which spares a read of the head.
            if (signalled := int(heard.get(channel) or 0)) > place.seq:
                with suppress(DamagedFight):  # It may only have been lost, which the head shows.
                    batch = await self._batch(id, place, signalled)
            batch = batch or await self._batch_to_head(id, place)
            return batch is not None

        if place.seq < place.version:
            await look({})
        while batch is None and not self._watcher.closed:
            await self._watcher.until(look, {channel: partition.slot}, limits.WAIT_SECONDS)
        return batch

    async def _batch_to_head(self, id: str, place: Place) -> Batch | None:
        live = await self._encounters.current(id)
        if live.state.version > place.seq:
            return await self._batch(id, place, live.state.version)
        await self.place(live, place.seq, place.mark)
        return None

    async def _batch(self, id: str, place: Place, version: int) -> Batch | None:
        """The fight has been at `version`, so a token that was revoked before that is gone."""
        until = min(place.seq + BATCH, version)
        (payloads, events, _), tokens = await asyncio.gather(
            self._reader.page(id, place.seq, until), self._tokens.ids_of(id)
        )
        if place.mark not in (None, mark_of(events[0].previous)):
            raise history_changed(id)
        live, last = self._encounters.cached(id), event_hash(payloads[-1])
        if live is None or live.head != last:
            live = await self._encounters.current(id)
        return Batch(events, last, live.state, tokens) if live.state.version >= until else None


def history_changed(id: str) -> HistoryChanged:
    return HistoryChanged(
        f'Redis has lost events of "{id}" that you have seen, in a failover or a restore. '
        "Drop what you hold of this fight, and read it again from its start."
    )


class _SharedRead:
    """It runs while anyone waits for it, and calls `forget` once it is of no more use."""

    def __init__(
        self, read: Callable[[], Awaitable[Batch | None]], forget: Callable[[], object]
    ) -> None:
        self._forget = forget
        self._turns: dict[asyncio.Future[None], None] = {}
        self._task = asyncio.ensure_future(read())
        self._task.add_done_callback(self._finish)
        self._abandoned = False

    async def result(self) -> Batch | None:
        if not self._task.done():
            turn = asyncio.get_running_loop().create_future()
            self._turns[turn] = None
            try:
                await turn
            finally:
                del self._turns[turn]
                if not self._turns and self._task.cancel():
                    self._abandoned = True
                    self._forget()
        return self._task.result()

    def _finish(self, task: asyncio.Future[Batch | None]) -> None:
        batch = None if task.cancelled() or task.exception() else task.result()
        if not self._abandoned:
            if batch:
                task.get_loop().call_later(KEPT_SECONDS, self._forget)
            else:
                self._forget()
        self._wake(deque(self._turns))

    def _wake(self, turns: deque[asyncio.Future[None]]) -> None:
        for _ in range(min(WOKEN_AT_ONCE, len(turns))):
            if not (turn := turns.popleft()).done():
                turn.set_result(None)
        if turns:
            self._task.get_loop().call_soon(self._wake, turns)
