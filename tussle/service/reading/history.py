"""Reads a fight's past: its events as one caller may see them, and its proof."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import closing
from functools import partial
from typing import TypeVar

from tussle import limits
from tussle.audit.bundle import BundleWriter
from tussle.audit.receipts import Keyring, Receipt
from tussle.audit.verify import Verifier
from tussle.errors import Forbidden, Unauthorized
from tussle.events.codec import Event, chained, event_hash, exposes_text
from tussle.events.store import Store
from tussle.events.subscriptions import EventReader, Watcher
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.event_views import seen_from
from tussle.projections.secrecy import is_revealed
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Report
from tussle.service.callers.access import Caller
from tussle.service.callers.tokens import Tokens
from tussle.service.playing.encounters import Encounters
from tussle.service.process import slow_lane
from tussle.service.reading.followers import Batch, Followers, Place, history_changed, mark_of
from tussle.statemachine.questions.narration import timeline

T = TypeVar("T")

STUDIES_AT_ONCE = 2
LONG_PAGES_AT_ONCE = 1
SLICE = 250
"""A page of more events is read and shown in slices, behind players' commands."""


class History:
    def __init__(
        self,
        store: Store,
        encounters: Encounters,
        watcher: Watcher,
        tokens: Tokens,
    ) -> None:
        self._store = store
        self._encounters = encounters
        self._reader = EventReader(store)
        self._long_pages = asyncio.Semaphore(LONG_PAGES_AT_ONCE)
        self.followers = Followers(store, encounters, self._reader, watcher, tokens)
        self.desks = asyncio.Semaphore(STUDIES_AT_ONCE)
        """Held for work on a whole fight, which even a spectator can ask for."""

    async def lines(
        self,
        id: str,
        caller: Caller,
        after: int,
        limit: int,
        wait: float,
        encoded: Callable[[LineDocument], T],
    ) -> list[T]:
        """A page of the timeline. Encoding a long one all at once would hold up commands."""
        events, now, _ = await self.page(id, caller, after, limit, wait)
        if len(events) <= SLICE:
            return list(map(encoded, timeline(events, now)))
        slices = (events[start : start + SLICE] for start in range(0, len(events), SLICE))
        lines = (line for each in slices for line in timeline(each, now))
        return await slow_lane.collect(map(encoded, lines))

    async def page(
        self,
        id: str,
        caller: Caller,
        after: int,
        limit: int,
        wait: float = 0,
        mark: str | None = None,
    ) -> tuple[list[EventDocument], Encounter, str | None]:
        """The events after a seq, a state no older, and the history mark of their end.

        It waits for the first if need be. Raises HistoryChanged if `mark` is not right.
        """
        live = await self._encounters.current(id)
        now = live.state
        if now.version <= after:
            place = await self.followers.place(live, after, mark)
            if not (wait and (batch := await self._wait(id, caller, place, wait))):
                return [], now, place.mark
            now = batch.now
            if batch.end.seq == min(after + limit, now.version):
                return batch.made(Batch.documents, caller), now, batch.end.mark
        until = min(after + limit, now.version)
        if until - after <= SLICE:
            return await self._read(caller, now, after, until, mark)
        async with self._long_pages:
            return await self._read(caller, now, after, until, mark)

    async def _wait(self, id: str, caller: Caller, place: Place, seconds: float) -> Batch | None:
        batch = await self.followers.after(id, place, seconds)
        if batch and not await self.followers.may_have(batch, caller):
            raise Unauthorized("The token expired or was revoked during the wait.")
        return batch

    async def _read(
        self, caller: Caller, now: Encounter, after: int, until: int, mark: str | None
    ) -> tuple[list[EventDocument], Encounter, str | None]:
        documents: list[EventDocument] = []
        size = 0
        async for payloads, events, _ in self._reader.pages(now.id, after, until, SLICE):
            if mark not in (None, mark_of(events[0].previous)):
                raise history_changed(now.id)
            show = partial(seen_from, caller.viewpoint(now), events, now)
            documents += show() if until - after <= SLICE else await slow_lane.run(show)
            mark = mark_of(event_hash(payloads[-1]))
            if (size := size + sum(map(len, payloads))) > limits.PAGE_BYTES:
                break
        return documents, now, mark

    async def study(self, now: Encounter, work: Callable[[list[Event]], T]) -> T:
        """Gives all the fight's events to `work`, in a thread."""
        async with self.desks:
            pages = self._reader.pages(now.id, until=now.version)
            events: list[Event] = [event async for page in pages for event in page.events]
            return await asyncio.to_thread(work, events)

    async def open_to(self, id: str, caller: Caller) -> Encounter:
        """The encounter, if the caller may have its bundle, less the sealed text."""
        now = (await self._encounters.current(id)).state
        if caller.is_staff:
            return now
        if not is_revealed(now):
            raise Forbidden(
                "This shows every sheet, which are secret in this fight. Ask a moderator."
            )
        async with self.desks:
            async for page in self._reader.pages(id, until=now.version, size=SLICE):
                if await slow_lane.run(partial(any, map(exposes_text, page.payloads))):
                    raise Forbidden(
                        "This fight is from before labels and moderators' words were sealed, so "
                        "its signed record holds them. Ask a moderator."
                    )
        return now

    async def bundle(
        self, now: Encounter, keyring: Keyring, *, sealed: bool
    ) -> AsyncIterator[bytes]:
        """With `sealed`, it has the sealed text."""
        writer = BundleWriter(now.id, keyring)
        yield writer.start()
        async for page in self._store.pages(now.id, until=now.version):
            yield writer.add(page if sealed else map(chained, page))
        yield writer.finish()

    async def verify(
        self, now: Encounter, keyring: Keyring, receipts: Iterable[Receipt] = ()
    ) -> Report:
        async with self.desks:
            with closing(Verifier(receipts)) as verifier:
                head = b""
                async for page in self._store.pages(now.id, until=now.version):
                    for start in range(0, len(page), SLICE):
                        await slow_lane.run(partial(verifier.feed, page[start : start + SLICE]))
                    head = event_hash(page[-1])
                seal = keyring.seal(now.id, now.version, head)
                return await asyncio.to_thread(verifier.finish, seal)
