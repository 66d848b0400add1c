"""Every event of every fight, read with a cursor."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from tussle.errors import CursorExpired, Invalid
from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store import Store
from tussle.events.store.keys import Partition, to_text
from tussle.events.subscriptions.cursors import ORIGIN, Cursor, Place
from tussle.events.subscriptions.pointers import Pointer, up_to
from tussle.events.subscriptions.reader import Damage, EventReader
from tussle.events.subscriptions.watcher import Watcher
from tussle.events.type_filters import is_of, kinds_of

# A read looks at this many events at a time. After so many rounds, a filtered one returns.
SCAN = 1000
ROUNDS = 10
EVENTS_PER_APPEND = 4  # A guess: too high costs a round trip, too low reads entries twice.


@dataclass(frozen=True, slots=True)
class Page:
    """Each event is its encounter's id and its payload. No events means caught up."""

    events: list[tuple[str, bytes]]
    cursor: str
    decoded: list[tuple[str, EnvelopedEvent]] = field(default_factory=list)
    """The same events, each with its `fork`, `command` and `round`."""
    damaged: list[Damage] = field(default_factory=list)
    """The events that this page passed over, because they cannot be read."""


class LostHistory(CursorExpired):
    """The reader has seen events that Redis no longer has."""

    reason = "history_changed"


class Feed:
    """Keeps each fight's events in order. Closing the watcher ends long polls."""

    def __init__(
        self, store: Store, watcher: Watcher | None = None, reader: EventReader | None = None
    ) -> None:
        self._store = store
        self._watcher = watcher or Watcher(store)
        self._reader = reader or EventReader(store)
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
        page = Page([], "")

        async def look(rung: Mapping[bytes, object]) -> bool:
            order = self._partitions[at.turn :] + self._partitions[: at.turn]
            await self._fill(page, at, [each for each in order if each.feed in rung], limit, types)
            return bool(page.events or page.damaged)

        if not await look(self._channels) and wait > 0:
            await self._watcher.until(look, self._channels, wait)
        return replace(page, cursor=at.encode())

    async def end(self) -> str:
        """A cursor that gives only what is appended from now on."""
        return Cursor(await newest_places(self._store)).encode()

    async def _fill(
        self,
        page: Page,
        at: Cursor,
        partitions: list[Partition],
        limit: int,
        types: Collection[str] | None,
    ) -> None:
        rounds, wanted, events = 0, kinds_of(types), page.events
        while partitions and len(events) < limit and not (types and events and rounds >= ROUNDS):
            rounds += 1
            budget = min(limit - len(events), SCAN) if types is None else SCAN
            entries = budget // (EVENTS_PER_APPEND * len(partitions)) + 1
            queues = await pointers_after(
                self._store, {each: at.places[each.number] for each in partitions}, entries
            )
            in_turns = [each for row in zip_longest(*queues) for each in row if each]
            pointers = up_to(budget, in_turns)
            excerpts = iter(await self._reader.read([p for p in pointers if p.kinds & wanted]))
            for pointer in pointers:
                number = pointer.partition.number
                at.turn = (number + 1) % len(at.places)
                at.places[number] = pointer.end
                if not pointer.kinds & wanted:
                    continue
                payloads, decoded, damage = next(excerpts)
                if damage:
                    _join(page.damaged, damage)
                elif not payloads:
                    raise trimmed()
                encounter, room = to_text(pointer.name), limit - len(events)
                kept = [n for n, event in enumerate(decoded) if is_of(types, event)]
                if is_full := len(kept) >= room:
                    # A result that is not stored has no place of its own, so it stays with its seq.
                    last = decoded[kept[room - 1]].seq
                    kept = [n for n in kept if decoded[n].seq <= last]
                events += [(encounter, payloads[n]) for n in kept]
                page.decoded.extend([(encounter, decoded[n]) for n in kept])
                if is_full:
                    at.places[number] = pointer.front(last - pointer.first + 1).end
                    return
            partitions = [
                each
                for each, queue in zip(partitions, queues, strict=True)
                if len(queue) >= entries or (queue and queue[-1].end != at.places[each.number])
            ]


def trimmed() -> CursorExpired:
    return CursorExpired(
        "The feed was trimmed past the cursor's place. Read without a cursor to start at the "
        "oldest event."
    )


def _lost() -> LostHistory:
    return LostHistory(
        "The feed's history has changed: Redis failed over, was restored or lost data, and events "
        "that you have read may never have happened. Read without a cursor, and replace them."
    )


def _join(damaged: list[Damage], new: Damage) -> None:
    for n, old in enumerate(damaged):
        if (old.encounter, old.last + 1) == (new.encounter, new.first):
            damaged[n] = replace(old, last=new.last)
            return
    damaged.append(new)


async def oldest_places(store: Store) -> list[Place]:
    """A feed's first entry only marks where it begins: its own events are no longer promised."""
    return await _places(store, b"XRANGE", b"-", b"+")


async def newest_places(store: Store) -> list[Place]:
    return await _places(store, b"XREVRANGE", b"+", b"-")


async def pointers_after(
    store: Store, places: Mapping[Partition, Place], entries: int
) -> list[list[Pointer]]:
    """For each partition, what follows its place: at least so many entries, unless it runs out."""
    replies = await store.servers.call_all(
        (each.slot, (b"XRANGE", each.feed, place.offset, b"+", b"COUNT", entries + 1))
        for each, place in places.items()
    )
    queues = []
    for (each, place), reply in zip(places.items(), replies, strict=True):
        if (pointers := _unread(each, place, reply)) is None:
            oldest = (await oldest_places(store))[each.number]
            raise trimmed() if place.offset < oldest.offset else _lost()
        queues.append(pointers)
    return queues


async def _places(store: Store, command: bytes, start: bytes, stop: bytes) -> list[Place]:
    replies = await store.servers.call_all(
        (each.slot, (command, each.feed, start, stop, b"COUNT", 1))
        for each in store.keys.partitions
    )
    return [Place.after(reply[0][0]) if reply else ORIGIN for reply in replies]


def _unread(partition: Partition, place: Place, entries: list[Any]) -> list[Pointer] | None:
    """None if the entries do not go on from the place."""
    if not entries:
        return [] if place == ORIGIN else None
    held, *rest = [Pointer.of(partition, entry) for entry in entries]
    left = held.end.offset - place.offset
    if held.end.check != place.check or left >= max(held.size, 1):
        return None
    pointers = [held.tail(left), *rest] if left else rest
    offset = place.offset
    for pointer in pointers:
        offset += pointer.size
        if pointer.end.offset != offset:
            return None
    return pointers
