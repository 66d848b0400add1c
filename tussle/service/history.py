"""Reads a fight's past: its events as one caller may see them, its proof, and copies of it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import closing
from typing import TypeVar

from tussle import limits
from tussle.audit.bundle import BundleWriter
from tussle.audit.fork import fork, stop_delegating
from tussle.audit.receipts import Keyring, Receipt
from tussle.audit.report import Report
from tussle.audit.verify import Verifier
from tussle.errors import Forbidden, NotFound, TooLarge, Unauthorized
from tussle.events.codec import Event, decode, hash_of
from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store import Store
from tussle.events.subscriptions import EventReader, Watcher
from tussle.fight import now_ms
from tussle.projections.documents import EventDocument
from tussle.projections.event_views import seen_from
from tussle.projections.state import Encounter
from tussle.service.access import Caller
from tussle.service.encounters import Encounters, Live
from tussle.service.referee import Referee, new_seed
from tussle.service.tokens import Tokens

T = TypeVar("T")

STUDIES_AT_ONCE = 2


class History:
    def __init__(
        self,
        store: Store,
        encounters: Encounters,
        referee: Referee,
        watcher: Watcher,
        tokens: Tokens,
    ) -> None:
        self._store = store
        self._encounters = encounters
        self._referee = referee
        self._watcher = watcher
        self._tokens = tokens
        self._reader = EventReader(store)
        self.desks = asyncio.Semaphore(STUDIES_AT_ONCE)
        """Held for work on a whole fight, which even a spectator can ask for."""

    async def page(
        self, id: str, caller: Caller, after: int, limit: int, wait: float = 0
    ) -> tuple[list[EventDocument], Encounter]:
        """The events after a seq, waiting for the first if need be, and a state no older."""
        now = (await self._encounters.current(id)).state
        if now.version <= after and wait and await self._watcher.wait(id, after, wait):
            if not await self._tokens.still_valid(caller):
                raise Unauthorized("The token expired or was revoked during the wait.")
            now = (await self._encounters.current(id)).state
        events: list[EnvelopedEvent] = []
        size = 0
        async for page in self._reader.pages(id, after, min(after + limit, now.version)):
            events += page.events
            if (size := size + sum(map(len, page.payloads))) > limits.PAGE_BYTES:
                break
        return seen_from(caller.viewpoint(now), events, now), now

    async def study(self, now: Encounter, work: Callable[[list[Event]], T]) -> T:
        """Gives all the fight's events to `work`, in a thread."""
        async with self.desks:
            pages = self._store.pages(now.id, until=now.version)
            events = [decode(payload) async for page in pages for payload in page]
            return await asyncio.to_thread(work, events)

    async def open_to(self, id: str, caller: Caller) -> Encounter:
        """The encounter, if the caller may see all of it."""
        now = (await self._encounters.current(id)).state
        if caller.viewpoint(now) is not None:
            raise Forbidden("This shows every sheet, so players get it once the fight has ended.")
        return now

    async def bundle(self, now: Encounter, keyring: Keyring) -> AsyncIterator[bytes]:
        writer = BundleWriter(now.id, keyring)
        yield writer.start()
        async for page in self._store.pages(now.id, until=now.version):
            yield writer.add(page)
        yield writer.finish()

    async def verify(
        self, now: Encounter, keyring: Keyring, receipts: Iterable[Receipt] = ()
    ) -> Report:
        async with self.desks:
            with closing(Verifier(receipts)) as verifier:
                head = b""
                async for page in self._store.pages(now.id, until=now.version):
                    await asyncio.to_thread(verifier.feed, page)
                    head = hash_of(page[-1])
                seal = keyring.seal(now.id, now.version, head)
                return await asyncio.to_thread(verifier.finish, seal)

    async def fork(
        self, id: str, at: int | None, new_id: str, *, take_over: bool = False
    ) -> tuple[Live, bool]:
        now = (await self._encounters.current(id)).state
        if at is not None and at > now.version:
            raise NotFound(f"There is no version {at} yet: the fight is at {now.version}.")
        seed, until = new_seed(), at or now.version
        # One script stores the whole copy, and Redis serves nobody else meanwhile.
        if until > limits.FORK_EVENTS:
            raise TooLarge(f"A fork copies at most {limits.FORK_EVENTS:,} events. Lower `at`.")
        copy = await self.study(now, lambda events: fork(events, until, new_id, seed, now_ms()))
        if take_over:
            await asyncio.to_thread(stop_delegating, copy, now_ms())
        return await self._referee.found(copy, seed, ("fork", id, at, take_over))
