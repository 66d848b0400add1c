"""Those who wait for one fight's next events share a read of Redis, and notice a lost history."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from tussle import limits
from tussle.errors import HistoryChanged
from tussle.events.codec import hash_of
from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store import Store
from tussle.events.subscriptions import EventReader, Watcher
from tussle.events.wall_clock import now_ms
from tussle.projections.documents import EventDocument
from tussle.projections.event_views import seen_from
from tussle.projections.secrecy import Viewpoint
from tussle.projections.state import Encounter
from tussle.service.access import Caller
from tussle.service.encounters import Encounters, Live
from tussle.service.tokens import Tokens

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
            async for page in self._reader.pages(id, seq, seq + 1):
                found = mark_of(page.events[0].previous)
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
        if batch and caller.id in batch.tokens and now_ms() < (caller.expires_at or 0):
            return True
        return await self._tokens.still_valid(caller)

    async def _read(self, id: str, place: Place) -> Batch | None:
        async def has_moved(_: object) -> bool:
            live = await self._encounters.current(id)
            if live.state.version <= place.seq:
                await self.place(live, place.seq, place.mark)
            seen[:] = [live.state]
            return live.state.version > place.seq

        seen: list[Encounter] = []
        partition, name = self._store.keys.locate(id)
        channel = {partition.events + name: partition.slot}
        if not (place.seq < place.version and await has_moved(None)):
            while not await self._watcher.until(has_moved, channel, limits.WAIT_SECONDS):
                if self._watcher.closed:
                    return None
        [now] = seen
        pages = self._reader.pages(id, place.seq, min(place.seq + BATCH, now.version))
        [(payloads, events, _)] = [page async for page in pages]
        if place.mark not in (None, mark_of(events[0].previous)):
            raise history_changed(id)
        tokens = await self._tokens.ids_of(id)
        return Batch(events, hash_of(payloads[-1]), now, tokens)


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
