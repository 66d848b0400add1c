"""Encounters folded from the store, with a bounded cache that is never trusted unchecked."""

from collections import OrderedDict

import msgspec

from tussle.errors import NotFound
from tussle.events.codec import Event, decode, event_hash
from tussle.events.store import Head, Store
from tussle.events.subscriptions import EventReader
from tussle.projections import snapshots
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.service.playing.scales import Scales
from tussle.statemachine.basics.seed import Seed


class Live(msgspec.Struct, frozen=True, gc=False):
    """A state, the hash of its last event, and the version of the last snapshot known before it."""

    state: Encounter
    head: bytes
    seed: Seed
    snapshot_at: int


class Encounters:
    """The cache is bounded by a weight, whose unit is the memory of one combatant."""

    def __init__(self, store: Store, capacity: int) -> None:
        self._store = store
        self._capacity = capacity
        self._cache: OrderedDict[str, Live] = OrderedDict()
        self._scales = Scales()

    def __len__(self) -> int:
        return len(self._cache)

    def cached(self, id: str) -> Live | None:
        """It may be stale: an append's version check, or `current`, finds that out."""
        return self._cache.get(id)

    def keep(self, live: Live) -> Live:
        id, cache = live.state.id, self._cache
        cache[id] = live
        cache.move_to_end(id)
        self._scales.put(live.state)
        while self._scales.total > self._capacity and len(cache) > 1:
            self.forget(next(iter(cache)))
        return live

    def forget(self, id: str) -> None:
        self._cache.pop(id, None)
        self._scales.remove(id)

    async def current(self, id: str) -> Live:
        if (live := self._cache.get(id)) is None:
            return self._keep_unless_older(await self.load(id))
        return await self.caught_up(live, await self._store.head(id))

    async def caught_up(self, live: Live, head: Head) -> Live:
        """The encounter at `head`, or later, reading only what `live` lacks."""
        if head.hash == live.head:
            return live
        id, version = live.state.id, live.state.version
        if 0 < head.version - version <= _WORTH_FOLDING:
            payloads = await self._store.read(id, version, head.version - version)
            if events := _following(payloads, version, live.head):
                state, hashed = fold(events, live.state), event_hash(payloads[-1])
                return self._keep_unless_older(Live(state, hashed, live.seed, live.snapshot_at))
        # Far behind, or on a history that a failover or a restore has replaced.
        self.forget(id)
        return self._keep_unless_older(await self.load(id))

    async def load(self, id: str, at: int | None = None) -> Live:
        """From the store alone: the head, or the version `at`."""
        loaded = await self._store.load(id, at)
        if not loaded.version:
            raise NotFound(f'There is no encounter "{id}".')
        if at is not None and at > loaded.version:
            raise NotFound(f"There is no version {at} yet: the fight is at {loaded.version}.")
        until = at or loaded.version
        usable = snapshots.unpack(loaded.snapshot[1]) if loaded.snapshot else None
        state, head = usable or (Encounter(), b"")
        snapshot_at = state.version
        async for page in self._store.pages(id, state.version, until):
            if not (events := _following(page, state.version, head)):
                break
            state, head = fold(events, state), event_hash(page[-1])
        if state.version < until:  # This slower reader finds out why, and raises DamagedFight.
            async for excerpt in EventReader(self._store).pages(id, state.version, until):
                state, head = fold(excerpt.events, state), event_hash(excerpt.payloads[-1])
        if loaded.seed is None:
            raise await self._store.retention.damaged.report(id, "Its seed is missing.")
        return Live(state, head, Seed(loaded.seed), snapshot_at)

    def _keep_unless_older(self, live: Live) -> Live:
        known = self._cache.get(live.state.id)
        return live if known and known.state.version > live.state.version else self.keep(live)


_WORTH_FOLDING = 1000


def _following(payloads: list[bytes], version: int, head: bytes) -> list[Event]:
    """The events, or none unless they can all be read and are those that come next."""
    try:
        events = list(map(decode, payloads))
    except (msgspec.DecodeError, ValueError):
        return []
    follow = events and events[0].previous == head and events[-1].seq == version + len(events)
    return events if follow else []
