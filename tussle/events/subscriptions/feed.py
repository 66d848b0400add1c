"""Every event of every fight, read with a cursor."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from tussle.errors import CursorExpired, Invalid
from tussle.events import codec
from tussle.events.facts import BITS, BY_TYPE
from tussle.events.store import Store
from tussle.events.store.keys import Partition, to_text
from tussle.events.subscriptions.cursors import ORIGIN, Cursor, Place
from tussle.events.subscriptions.pointers import Pointer, follow
from tussle.events.subscriptions.watcher import Watcher

# A filtered read looks at this many events at a time. After so many rounds, it returns what it has.
SCAN = 1000
ROUNDS = 10
EVENTS_PER_APPEND = 4  # A guess: too high costs a round trip, too low reads entries twice.


@dataclass(frozen=True, slots=True)
class Page:
    """Each event is its encounter's id and its payload. No events means caught up."""

    events: list[tuple[str, bytes]]
    cursor: str


class Feed:
    """Keeps each fight's events in order. Closing the watcher, or the feed, ends long polls."""

    def __init__(self, store: Store, watcher: Watcher | None = None) -> None:
        self._store = store
        self._watcher = watcher or Watcher(store)
        self._partitions = store.keys.partitions
        self._channels = {each.feed: each.slot for each in self._partitions}

    async def read(
        self,
        cursor: str | None = None,
        limit: int = 100,
        wait: float = 0,
        types: Collection[str] | None = None,
    ) -> Page:
        """The events after the cursor, or from the oldest. Waits up to `wait` seconds for one."""
        if limit < 1:
            raise Invalid("limit must be at least 1.")
        if cursor is None:
            at = Cursor(await oldest_places(self._store))
        else:
            at = Cursor.decode(cursor, len(self._partitions))
        events: list[tuple[str, bytes]] = []

        async def look(rung: Mapping[bytes, object]) -> bool:
            order = self._partitions[at.turn :] + self._partitions[: at.turn]
            await self._fill(
                events, at, [each for each in order if each.feed in rung], limit, types
            )
            return bool(events)

        if not await look(self._channels) and wait > 0:
            await self._watcher.until(look, self._channels, wait)
        return Page(events, at.encode())

    async def end(self) -> str:
        """A cursor that gives only what is appended from now on."""
        return Cursor(await newest_places(self._store)).encode()

    async def close(self) -> None:
        await self._watcher.close()

    async def _fill(
        self,
        events: list[tuple[str, bytes]],
        at: Cursor,
        partitions: list[Partition],
        limit: int,
        types: Collection[str] | None,
    ) -> None:
        rounds = 0
        wanted = -1 if types is None else sum(BITS[BY_TYPE[t]] for t in BY_TYPE.keys() & types)
        while partitions and len(events) < limit and not (events and rounds >= ROUNDS):
            rounds += 1
            budget = limit - len(events) if types is None else max(limit, SCAN)
            entries = budget // (EVENTS_PER_APPEND * len(partitions)) + 1
            queues = await pointers_after(self._store, partitions, at.places, entries)
            pointers = _in_turns(queues, budget)
            read = iter(await follow(self._store, [p for p in pointers if p.kinds & wanted]))
            for pointer in pointers:
                number = pointer.partition.number
                at.turn = (number + 1) % len(at.places)
                at.places[number] = pointer.end
                if not pointer.kinds & wanted:
                    continue
                if not (payloads := next(read)):
                    raise expired()
                encounter = to_text(pointer.name)
                for taken, payload in enumerate(payloads, 1):
                    if types is None or codec.type_of(payload) in types:
                        events.append((encounter, payload))
                        if len(events) == limit:
                            at.places[number] = pointer.front(taken).end
                            return
            partitions = [
                each
                for each, queue in zip(partitions, queues, strict=True)
                if len(queue) >= entries or (queue and queue[-1].end != at.places[each.number])
            ]


def expired() -> CursorExpired:
    return CursorExpired(
        "The feed no longer holds the cursor's place: it was trimmed, or Redis failed over or was "
        "restored. Read without a cursor to start at the oldest event."
    )


async def oldest_places(store: Store) -> list[Place]:
    """A feed's first entry only marks where it begins: its own events are no longer promised."""
    return await _places(store, b"XRANGE", b"-", b"+")


async def newest_places(store: Store) -> list[Place]:
    return await _places(store, b"XREVRANGE", b"+", b"-")


async def pointers_after(
    store: Store, partitions: Sequence[Partition], places: Sequence[Place], entries: int
) -> list[list[Pointer]]:
    """For each partition, what follows its place: at least so many entries, unless it runs out."""
    replies = await store.servers.call_all(
        (each.slot, (b"XRANGE", each.feed, places[each.number].offset, b"+", b"COUNT", entries + 1))
        for each in partitions
    )
    return [
        _unread(each, places[each.number], reply)
        for each, reply in zip(partitions, replies, strict=True)
    ]


async def _places(store: Store, command: bytes, start: bytes, stop: bytes) -> list[Place]:
    replies = await store.servers.call_all(
        (each.slot, (command, each.feed, start, stop, b"COUNT", 1))
        for each in store.keys.partitions
    )
    return [Place.after(reply[0][0]) if reply else ORIGIN for reply in replies]


def _unread(partition: Partition, place: Place, entries: list[Any]) -> list[Pointer]:
    if not entries:
        if place != ORIGIN:
            raise expired()
        return []
    held, *rest = [Pointer.of(partition, entry) for entry in entries]
    left = held.end.offset - place.offset
    if held.end.check != place.check or left >= max(held.size, 1):
        raise expired()
    pointers = [held.tail(left), *rest] if left else rest
    offset = place.offset
    for pointer in pointers:
        offset += pointer.size
        if pointer.end.offset != offset:
            raise expired()
    return pointers


def _in_turns(queues: list[list[Pointer]], budget: int) -> list[Pointer]:
    """One append from each partition in turn, up to `budget` events."""
    taken: list[Pointer] = []
    for row in zip_longest(*queues):
        for pointer in filter(None, row):
            if pointer.size >= budget:
                return [*taken, pointer.front(budget)]
            taken.append(pointer)
            budget -= pointer.size
    return taken
