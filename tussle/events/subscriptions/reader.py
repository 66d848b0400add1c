"""Reads stored events with their envelopes. Damage is reported for its own fight alone."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct

from tussle.errors import StoreUnavailable
from tussle.events import codec
from tussle.events.codec import Event
from tussle.events.envelopes import BEFORE_THE_FIGHT, Envelope, EnvelopedEvent, enveloped
from tussle.events.facts import Created, RoundStarted
from tussle.events.store import Store
from tussle.events.store.damage import DamagedFight
from tussle.events.store.keys import Partition, to_text

PAGE = 1000
REMEMBERED = 10_000
NEAR = 48
"""A gap of so many events is read through, since the next envelope depends on it anyway."""


class Span(Struct, frozen=True):
    """`size` consecutive events of one fight, from seq `first`."""

    partition: Partition
    name: bytes
    first: int
    size: int

    @property
    def last(self) -> int:
        return self.first + self.size - 1


@dataclass(frozen=True, slots=True)
class Damage:
    """Stands for a fight's events from seq `first` to `last`, which cannot be given."""

    encounter: str
    first: int
    last: int
    detail: str


class Excerpt(NamedTuple):
    """All of a span's events, or none. With neither events nor damage, the fight is archived."""

    payloads: list[bytes]
    events: list[EnvelopedEvent]
    damage: Damage | None = None


class EventReader:
    """It remembers envelopes by their events' hashes, which no change of history can confuse."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._envelopes: OrderedDict[bytes, Envelope] = OrderedDict()

    async def read(self, spans: Sequence[Span]) -> list[Excerpt]:
        """Neighbours share one read of Redis."""
        runs = _runs(spans)
        replies = await self._store.servers.call_all(
            _range(run[0], run[0].first, run[-1].last) for run in runs
        )
        stretches = list(map(_Stretch, replies))
        events = list(map(_Stretch.all_of, stretches, runs))
        befores = [self._known(each[0]) if each else BEFORE_THE_FIGHT for each in events]
        if unknown := [n for n, before in enumerate(befores) if before is None]:
            looks = (self._look_back(runs[n][0]) for n in unknown)
            for n, before in zip(unknown, await asyncio.gather(*looks), strict=True):
                befores[n] = before
        found: dict[Span, Excerpt] = {}
        for n, run in enumerate(runs):
            # Without its first event, a fork could pass for a real fight.
            if events[n] and (before := befores[n]) is not None:
                whole = list(enveloped(events[n], before))
                payloads = list(stretches[n].payloads.values())
                self._remember(codec.event_hash(payloads[-1]), whole[-1].envelope)
                for span in run:
                    part = slice(start := span.first - run[0].first, start + span.size)
                    found[span] = Excerpt(payloads[part], whole[part])
            elif len(run) == 1:
                found[run[0]] = await self._explain(run[0], stretches[n])
            else:  # Only some of its spans may be damaged.
                for span in run:
                    [found[span]] = await self.read([span])
        return [found[span] for span in spans]

    async def pages(
        self, encounter: str, after: int = 0, until: int | None = None, size: int = PAGE
    ) -> AsyncIterator[Excerpt]:
        """One fight's events from `after` + 1 to `until`, or to its head.

        Raises Archived, and DamagedFight once it comes to damage.
        """
        if until is None:
            until = (await self._store.head(encounter)).version
        for start in range(after, until, size):
            yield await self.page(encounter, start, min(start + size, until))

    async def page(self, encounter: str, after: int, until: int) -> Excerpt:
        """Those events in one read. Raises Archived and DamagedFight."""
        partition, name = self._store.keys.locate(encounter)
        [page] = await self.read([Span(partition, name, after + 1, until - after)])
        if page.damage:
            raise DamagedFight(encounter, page.damage.detail)
        if not page.events:
            await self._store.head(encounter)
            raise StoreUnavailable("The fight changed while it was read. Try again.")
        return page

    async def completed(self, encounter: str, part: Excerpt, fight: Sequence[Event]) -> Excerpt:
        """A part of a fight that was read elsewhere, as this reader would give it."""
        return part

    def _known(self, event: Event) -> Envelope | None:
        """The envelope of the event before this one."""
        return BEFORE_THE_FIGHT if event.seq == 1 else self._envelopes.get(event.previous)

    async def _look_back(self, span: Span) -> Envelope | None:
        """The envelope of the event before the span. None if the first event is damaged."""
        later: list[Envelope] = []
        last, count, start = span.first - 1, NEAR, None
        while last and start is None:
            first = max(last - count + 1, 1)
            entries = await self._store.servers.call(*_range(span, first, last))
            events = list(_Stretch(entries).events.values())
            if (start := self._starting_point(events)) is not None:
                events = events[start:]
            if events:
                # Each stretch is summed up at once, so that a long round is never held whole.
                known = self._envelopes.get(events[0].previous)
                *_, end = enveloped(events, known or BEFORE_THE_FIGHT)
                later.append(end.envelope)
                if known or events[0].seq == 1:
                    return _latest(end.fork, later)
            last, count = first - 1, min(4 * count, PAGE)
        entries = await self._store.servers.call(*_range(span, 1, 1))
        if (event := _Stretch(entries).events.get(1)) is None:
            return None
        return _latest(isinstance(event.fact, Created) and bool(event.fact.forked_from), later)

    def _starting_point(self, events: list[Event]) -> int | None:
        """The last of these from which the envelopes of the rest follow, but for `fork`."""
        in_round = False
        for n in reversed(range(len(events))):
            in_round = in_round or isinstance(events[n].fact, RoundStarted)
            if events[n].previous in self._envelopes or (in_round and events[n].salt):
                return n
        return None

    def _remember(self, hashed: bytes, envelope: Envelope) -> None:
        self._envelopes[hashed] = envelope
        if len(self._envelopes) > REMEMBERED:
            self._envelopes.popitem(last=False)

    async def _explain(self, span: Span, stretch: "_Stretch") -> Excerpt:
        """Why a span cannot be given."""
        encounter, last = to_text(span.name), span.last
        seq = next((n for n in range(span.first, last + 1) if n not in stretch.events), 1)
        head = (b"HMGET", span.partition.head + span.name, b"version", b"hash", b"archived")
        (version, hashed, archived), entries = await self._store.servers.call_all(
            [(span.partition.slot, head), _range(span, seq, seq + 1)]
        )
        now = _Stretch(entries)
        if archived or seq in now.events:
            return Excerpt([], [])
        if version and int(version) < seq:
            return Excerpt([], [], Damage(encounter, span.first, last, "Its history has changed."))
        if not version and not await self._store.retention.is_listed(encounter):
            return Excerpt([], [], Damage(encounter, span.first, last, "It has been forgotten."))
        if (payload := now.payloads.get(seq)) is None:
            problem = f"Event {seq} is missing."
        elif _is_newer(payload, now.payloads.get(seq + 1), hashed):
            raise StoreUnavailable(f'A newer Tussle wrote "{encounter}". Upgrade this process.')
        else:
            problem = f"Event {seq} cannot be read."
        await self._store.retention.damaged.report(encounter, problem)
        return Excerpt([], [], Damage(encounter, span.first, last, problem))


class _Stretch:
    """Stream entries by seq. `events` lacks those that cannot be read."""

    __slots__ = ("events", "payloads")

    def __init__(self, entries: list[Any]) -> None:
        self.payloads = {int(id.partition(b"-")[0]): fields[1] for id, fields in entries}
        self.events: dict[int, Event] = {}
        for seq, payload in self.payloads.items():
            try:
                event = codec.decode(payload)
            except (DecodeError, ValueError):
                continue
            if event.seq == seq:
                self.events[seq] = event

    def all_of(self, run: list[Span]) -> list[Event]:
        """The run's events, or none if one is missing or cannot be read."""
        is_whole = len(self.events) == run[-1].last - run[0].first + 1
        return list(self.events.values()) if is_whole else []


def _runs(spans: Sequence[Span]) -> list[list[Span]]:
    runs: list[list[Span]] = []
    open_runs: dict[bytes, list[Span]] = {}
    for span in spans:
        run = open_runs.get(span.name)
        if run is None or not 0 <= span.first - run[-1].last - 1 <= NEAR:
            run = open_runs[span.name] = []
            runs.append(run)
        run.append(span)
    return runs


def _range(span: Span, first: int, last: int) -> tuple[int, tuple[bytes, bytes, int, int]]:
    return span.partition.slot, (b"XRANGE", span.partition.events + span.name, first, last)


def _latest(fork: bool, newest_first: list[Envelope]) -> Envelope:
    """Each stretch gave 0 for what did not begin in it."""
    command = next((each.command for each in newest_first if each.command), 0)
    return Envelope(fork, command, next((each.round for each in newest_first if each.round), 0))


def _is_newer(payload: bytes, following: bytes | None, head: bytes | None) -> bool:
    """An event that is as it was written, and yet unreadable here, is from a later release."""
    hashed = codec.event_hash(payload)
    return hashed == head or hashed in (following or b"")
