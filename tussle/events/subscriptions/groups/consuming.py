"""What consumers do with a group: read, acknowledge, release, and see to dead letters."""

import asyncio
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import ClassVar, Literal

from msgspec.structs import replace

from tussle.errors import Invalid, NotFound
from tussle.events.store import Store
from tussle.events.store.keys import Partition, checked_name
from tussle.events.store.transport.servers import Word
from tussle.events.subscriptions.cursors import Place
from tussle.events.subscriptions.groups import scripts
from tussle.events.subscriptions.groups.deliveries import (
    Delivery,
    Entry,
    copy_of,
    delivery_of,
    excerpts_of,
)
from tussle.events.subscriptions.groups.registry import Registered, Registry
from tussle.events.subscriptions.groups.settings import Group, pauses_of
from tussle.events.subscriptions.reader import EventReader
from tussle.events.subscriptions.watcher import Watcher
from tussle.events.type_filters import kinds_of

log = logging.getLogger(__name__)

DELIVERY_ID = re.compile(r"([0-9]{1,4})-([1-9][0-9]{0,13}-(?:0|[1-9][0-9]{0,9}))")
ROUNDS = 8
"""A read that has something stops looking for more after so many, since its time is running."""

Outcome = Literal["ack", "release", "put_back"] | float
"""`put_back` is for what was not tried. A number holds the delivery for so many seconds."""


@dataclass(frozen=True, slots=True)
class Lag:
    events: int
    """Not yet acknowledged or filtered out."""
    pending: int
    """Deliveries that consumers hold, or that wait for their next attempt."""
    dead: int
    expired: bool
    """An earlier release trimmed the feed past the group."""
    history_changed: bool = False


class Groups:
    """A fight's events go to one consumer at a time, in order. Other fights do not wait for it."""

    kind: ClassVar[str] = "group"
    _registry_key: ClassVar[bytes] = b"groups"

    def __init__(
        self, store: Store, watcher: Watcher | None = None, reader: EventReader | None = None
    ) -> None:
        self._store = store
        self._partitions = store.keys.partitions
        self._watcher = watcher or Watcher(store)
        self._reader = reader or EventReader(store)
        self._registry = Registry(store, self.kind.encode(), self._registry_key)
        self._furthest: dict[bytes, dict[Partition, Place]] = {}
        """What this process has delivered for each group, by which it notices a loss."""
        self._turn = 0

    async def create(self, group: Group) -> bool:
        """False if it exists with the same settings. Raises Exists if with others."""
        return await self._registry.create(group)

    async def get(self, name: str) -> Group:
        return (await self._registry.find(name)).group

    async def delete(self, name: str) -> None:
        found = await self._registry.find(name)
        await self._registry.delete(found)
        self._furthest.pop(found.instance, None)

    async def read(
        self,
        name: str,
        consumer: str,
        limit: int = 100,
        wait: float = 0,
        *,
        seen: Iterable[str] = (),
    ) -> list[Delivery]:
        """Up to `limit` deliveries, to be handled in order. Waits up to `wait` seconds for one.

        `seen` are deliveries that the consumer had earlier. If Redis has lost one, the group's
        history has changed.
        """
        checked_name(consumer, "A consumer's name")
        if limit < 1:
            raise Invalid("limit must be at least 1.")
        found = await self._registry.find(name)
        await self._registry.run(found, scripts.FIND_LOST, self._by_partition(seen))
        clock = asyncio.get_running_loop().time
        deadline = clock() + wait
        self._turn = (self._turn + 1) % len(self._partitions)
        order = self._partitions[self._turn :] + self._partitions[: self._turn]
        deliveries, timeout = await self._take(found, limit, order)
        if deliveries or wait <= 0:
            return deliveries
        own = {each: scripts.keys_of(each, found.instance)[:2] for each in order}
        channels = {key: each.slot for each in order for key in own[each]}

        async def look(rung: Mapping[bytes, object]) -> bool:
            nonlocal deliveries, timeout
            changed = [each for each in order if any(key in rung for key in own[each])]
            deliveries, timeout = await self._take(found, limit, changed)
            # No signal tells of a timeout, so one that falls inside this wait must shorten it.
            return bool(deliveries) or clock() + timeout < wake_at

        while not deliveries and not self._watcher.closed and clock() < deadline:
            wake_at = min(deadline, clock() + timeout)
            await self._watcher.until(look, channels, wake_at - clock())
        return deliveries

    async def ack(self, name: str, ids: Iterable[str]) -> int:
        """Marks deliveries as handled. Returns how many were still open."""
        return await self.settle(name, dict.fromkeys(ids, "ack"))

    async def release(self, name: str, ids: Iterable[str]) -> int:
        """Says that deliveries failed. Each comes again after a growing pause."""
        return await self.settle(name, dict.fromkeys(ids, "release"))

    async def put_back(self, name: str, ids: Iterable[str]) -> int:
        """Gives back deliveries that were not tried. The attempt does not count."""
        return await self.settle(name, dict.fromkeys(ids, "put_back"))

    async def settle(self, name: str, outcomes: Mapping[str, Outcome]) -> int:
        """An outcome for each delivery, in one step for each partition."""
        return await self._settle(await self._registry.find(name), outcomes)

    async def dead_letters(self, name: str, limit: int = 100) -> list[Delivery]:
        """What ran out of attempts, with its events."""
        if limit < 1:
            raise Invalid("limit must be at least 1.")
        found = await self._registry.find(name)
        letters: list[Entry] = []
        for each in self._partitions:
            if room := limit - len(letters):
                [replies] = await self._registry.run(found, scripts.DEAD_LETTERS, {each: (room,)})
                letters += (Entry.of(each, reply) for reply in replies)
        excerpts = await excerpts_of(letters, self._store, self._reader)
        return [
            delivery_of(found.group, replace(letter, attempt=found.group.max_attempts), excerpt)
            for letter, excerpt in zip(letters, excerpts, strict=True)
        ]

    async def retry(self, name: str, ids: Iterable[str]) -> int:
        """Gives dead letters fresh attempts. Later events of their fights may have passed."""
        return await self._revive(name, "retry", ids)

    async def discard(self, name: str, ids: Iterable[str]) -> int:
        """Deletes dead letters."""
        return await self._revive(name, "discard", ids)

    async def lag(self, name: str) -> Lag:
        replies = await self._registry.run_everywhere(await self._registry.find(name), scripts.LAG)
        events, pending, dead, expired, changed = map(sum, zip(*replies, strict=True))
        return Lag(events, pending, dead, bool(expired), bool(changed))

    async def skip_gap(self, name: str) -> None:
        """Accepts a loss: it clears `history_changed` and `expired`."""
        await self._registry.run_everywhere(await self._registry.find(name), scripts.SKIP)

    async def prepare_for_trimming(self) -> None:
        """Afterwards each group holds back what it needs, also one that an earlier release stored.

        What is left of a deleted one holds back nothing.
        """
        await self._registry.destroy_leftovers()
        for found in await self._registry.all():
            with suppress(NotFound):
                for start in count(0, scripts.SCAN):
                    replies = await self._registry.run_everywhere(found, scripts.UNKEPT, start)
                    if not any(replies):
                        break
                    for partition, letters in zip(self._partitions, replies, strict=True):
                        await self._bury(found, [Entry.of(partition, each) for each in letters])

    def _attempts(self, group: Group) -> tuple[int, str]:
        """How many there are and the pauses between them, as the scripts take them."""
        return group.max_attempts, _in_ms(pauses_of(group))

    async def _take(
        self, found: Registered, limit: int, partitions: Sequence[Partition]
    ) -> tuple[list[Delivery], float]:
        """Deliveries, and the seconds until one that is held or paused is due."""
        deliveries: list[Delivery] = []
        await self._notice_losses(found, partitions)
        asked = dict.fromkeys(partitions, self._attempts(found.group))
        while not deliveries:
            looks = await self._registry.run(found, scripts.LOOK, asked)
            ready = [each for each, look in zip(partitions, looks, strict=True) if look[0]]
            last = [each for each, look in zip(partitions, looks, strict=True) if look[1]]
            if last:  # A last attempt goes alone, lest it crash a consumer that holds others.
                deliveries, _ = await self._claim(found, {last[0]: 1}, last_attempt=True)
            elif ready:
                deliveries = await self._share_out(found, limit, ready)
            else:
                return [], min(look[2] for look in looks) / 1000
        return deliveries, 0

    async def _notice_losses(self, found: Registered, partitions: Sequence[Partition]) -> None:
        furthest = self._furthest.get(found.instance, {})
        asked = {each: (furthest[each].entry_id,) for each in partitions if each in furthest}
        replies = await self._registry.run(found, scripts.FIND_LOST, asked)
        for each, lost in zip(asked, replies, strict=True):
            if lost:
                furthest.pop(each, None)

    async def _share_out(
        self, found: Registered, limit: int, ready: list[Partition]
    ) -> list[Delivery]:
        """Takes equal shares from the partitions, and again while there is room."""
        deliveries: list[Delivery] = []
        for _ in range(ROUNDS):
            if not (ready and (room := limit - len(deliveries))):
                break
            share, extra = divmod(room, len(ready))
            rooms = {each: share + (n < extra) for n, each in enumerate(ready[:room])}
            claimed, more = await self._claim(found, rooms, deliveries)
            deliveries += claimed
            ready = ready[room:] + more
        return deliveries

    async def _claim(
        self,
        found: Registered,
        rooms: Mapping[Partition, int],
        held: Sequence[Delivery] = (),
        *,
        last_attempt: bool = False,
    ) -> tuple[list[Delivery], list[Partition]]:
        """What the partitions gave, and which of them have more."""
        group = found.group
        newest = {each.encounter: each for each in held}.values()
        after = self._by_partition(each.id for each in newest if each.attempt == 1)
        attempts = self._attempts(group)
        terms = (int(last_attempt), _in_ms([group.visibility]), _wanted_bits(group))
        asked: dict[Partition, Sequence[Word]] = {
            each: (*attempts, room, *terms, *after.get(each, ())) for each, room in rooms.items()
        }
        replies = dict(
            zip(asked, await self._registry.run(found, scripts.TAKE, asked), strict=True)
        )
        entries = [Entry.of(each, entry) for each, reply in replies.items() for entry in reply[0]]
        excerpts = await excerpts_of(entries, self._store, self._reader)
        furthest = self._furthest.setdefault(found.instance, {})
        deliveries, spent, unwanted = [], [], []
        for entry, excerpt in zip(entries, excerpts, strict=True):
            delivery = delivery_of(group, entry, excerpt, bool(replies[entry.partition][2]))
            if not (delivery.events or delivery.damaged):
                unwanted.append(delivery.id)
            elif entry.attempt > group.max_attempts:
                spent.append(entry)
                about = {self.kind: group.name, "encounter": delivery.encounter}
                message = "Delivery %s of the %s %s is a dead letter. Retry or discard it."
                log.error(message, delivery.id, self.kind, group.name, extra=about)
            else:
                deliveries.append(delivery)
                end = Place.after(entry.id)
                furthest[entry.partition] = max(furthest.get(entry.partition, end), end)
        await self._bury(found, spent)
        await self._settle(found, dict.fromkeys(unwanted, "ack"))
        return deliveries, [partition for partition, reply in replies.items() if reply[1]]

    async def _bury(self, found: Registered, entries: Sequence[Entry]) -> None:
        """Makes them dead letters, each with a copy of its events."""
        args: dict[Partition, list[Word]] = {}
        excerpts = await excerpts_of(entries, self._store, self._reader)
        for entry, excerpt in zip(entries, excerpts, strict=True):
            args.setdefault(entry.partition, []).extend((entry.id, copy_of(excerpt)))
        await self._registry.run(found, scripts.BURY, args)

    async def _settle(self, found: Registered, outcomes: Mapping[str, Outcome]) -> int:
        args: dict[Partition, list[Word]] = {}
        attempts = self._attempts(found.group)
        for id, how in outcomes.items():
            partition, entry = self._locate(id)
            word = how if isinstance(how, str) else _in_ms([how])
            args.setdefault(partition, [*attempts]).extend((entry, word))
        return sum(await self._registry.run(found, scripts.SETTLE, args))

    async def _revive(self, name: str, verb: str, ids: Iterable[str]) -> int:
        found = await self._registry.find(name)
        args = {each: (verb, *entries) for each, entries in self._by_partition(ids).items()}
        return sum(await self._registry.run(found, scripts.REVIVE, args))

    def _by_partition(self, ids: Iterable[str]) -> dict[Partition, list[str]]:
        entries: dict[Partition, list[str]] = {}
        for partition, entry in map(self._locate, ids):
            entries.setdefault(partition, []).append(entry)
        return entries

    def _locate(self, delivery_id: str) -> tuple[Partition, str]:
        parts = DELIVERY_ID.fullmatch(delivery_id)
        if not parts or int(parts[1]) >= len(self._partitions):
            raise Invalid(f"{delivery_id[:40]!r} is not the id of a delivery.")
        return self._partitions[int(parts[1])], parts[2]

    async def list(self) -> Sequence[Group]:
        """In order of name."""
        return [each.group for each in await self._registry.all()]


class WebhookGroups(Groups):
    """Apart from the consumers' groups, so that no consumer's token can take a delivery."""

    kind, _registry_key = "webhook", b"webhook-groups"

    def _attempts(self, group: Group) -> tuple[int, str]:
        """The sender names each pause itself."""
        return group.max_attempts, "0"


def _in_ms(seconds: Iterable[float]) -> str:
    return " ".join(str(max(round(1000 * each), 0)) for each in seconds)


def _wanted_bits(group: Group) -> str:
    """One by one, since Lua's own operations on bits stop at 32."""
    if group.types is None:
        return "all"
    kinds = kinds_of(group.types)
    return " ".join(str(1 << n) for n in range(kinds.bit_length()) if kinds >> n & 1)
