"""Consumer groups: several consumers share the feed, and each command reaches one at least once."""

import asyncio
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from tussle import limits
from tussle.errors import CursorExpired, Exists, Invalid, NotFound
from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store import Store
from tussle.events.store.keys import Partition, checked_name, to_text
from tussle.events.store.servers import RedisCommand, Script
from tussle.events.subscriptions import group_scripts as scripts
from tussle.events.subscriptions.cursors import Place
from tussle.events.subscriptions.feed import newest_places, oldest_places
from tussle.events.subscriptions.pointers import Pointer, is_of, kinds_of
from tussle.events.subscriptions.reader import Damage, EventReader, Excerpt
from tussle.events.subscriptions.watcher import Watcher

MAX_ATTEMPTS = 1000
WEBHOOK_GROUPS = b"webhook-groups"
DELIVERY_ID = re.compile(r"([0-9]{1,4})-([1-9][0-9]{0,13}-(?:0|[1-9][0-9]{0,9}))")

REGISTER = Script("""
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
return redis.call('HGET', KEYS[1], ARGV[1])
""")


class Group(msgspec.Struct, frozen=True):
    """A group's settings."""

    name: str
    start: Literal["oldest", "end"] = "oldest"
    types: frozenset[str] | None = None
    """The event types that it wants. None means all."""
    visibility: float = 30
    """Seconds after which a delivery that nobody acknowledged is made again."""
    max_attempts: int = 5
    """Deliveries after which it becomes a dead letter."""
    forks: bool = True
    """Whether it wants the events of forks."""


@dataclass(frozen=True, slots=True)
class Delivery:
    """One command's events, less those that the group filters out. `attempt` counts from 1."""

    id: str
    encounter: str
    payloads: list[bytes]
    attempt: int
    events: list[EnvelopedEvent] = field(default_factory=list)
    """The payloads decoded, each with its `fork`, `command` and `round`."""
    damaged: Damage | None = None
    """In place of events that cannot be read."""
    history_changed: bool = False
    """Redis lost events that the group had been given. It stays set until `skip_gap`."""


@dataclass(frozen=True, slots=True)
class Lag:
    events: int
    """Not yet acknowledged, of any type."""
    pending: int
    """Deliveries that consumers hold."""
    dead: int
    expired: bool
    """The feed was trimmed past the group."""
    history_changed: bool = False


class _Registered(msgspec.Struct, frozen=True):
    group: Group
    instance: bytes
    """Its name in Redis. A group that is deleted and created again shares nothing with the old."""


class Groups:
    """A fight's events go to one consumer at a time, in order. Other fights do not wait for it."""

    def __init__(
        self, store: Store, watcher: Watcher | None = None, *, registry: bytes = b"groups"
    ) -> None:
        self._store = store
        self._servers = store.servers
        self._partitions = store.keys.partitions
        self._watcher = watcher or Watcher(store)
        self._slot, self._registry = store.keys.shared(registry)
        self._reader = EventReader(store)
        self._furthest: dict[bytes, dict[Partition, Place]] = {}
        """What this process has delivered for each group, by which it notices a loss."""
        self._turn = 0

    async def create(self, group: Group) -> bool:
        """False if it exists with the same settings. Raises Exists if with others."""
        name = checked_name(group.name, "A group's name")
        _check(group)
        standing = await self._servers.call(self._slot, (b"HGET", self._registry, name))
        created = False
        if standing is None:
            new = _Registered(group, b"%s:%s" % (name, os.urandom(4).hex().encode()))
            places = await (newest_places if group.start == "end" else oldest_places)(self._store)
            # It is registered last, so that nobody sees a group that some partitions lack.
            await self._run(
                new,
                scripts.CREATE,
                {each: (places[each.number].entry_id,) for each in self._partitions},
            )
            record = msgspec.msgpack.encode(new)
            standing = await self._servers.call(
                self._slot, REGISTER((self._registry,), name, record)
            )
            if not (created := standing == record):
                await self._destroy(new)
        if _decode(standing).group != group:
            raise Exists(f"The group {group.name!r} exists with other settings. Delete it first.")
        return created

    async def get(self, name: str) -> Group:
        return (await self._find(name)).group

    async def delete(self, name: str) -> None:
        found = await self._find(name)
        await self._servers.call(self._slot, (b"HDEL", self._registry, name))
        await self._destroy(found)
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
        history has changed. Raises CursorExpired if the feed was trimmed past the group, until
        `skip_gap` is called.
        """
        checked_name(consumer, "A consumer's name")
        if limit < 1:
            raise Invalid("limit must be at least 1.")
        found = await self._find(name)
        await self._run(found, scripts.FIND_LOST, self._entries(seen))
        clock = asyncio.get_running_loop().time
        deadline = clock() + wait
        self._turn = (self._turn + 1) % len(self._partitions)
        order = self._partitions[self._turn :] + self._partitions[: self._turn]
        deliveries, timeout = await self._take(found, consumer, limit, order)
        if deliveries or wait <= 0:
            return deliveries
        channels = {key: each.slot for each in self._partitions for key in _keys(found, each)[:2]}

        async def look(rung: Mapping[bytes, object]) -> bool:
            nonlocal deliveries, timeout
            changed = [each for each in order if any(key in rung for key in _keys(found, each))]
            deliveries, timeout = await self._take(found, consumer, limit, changed)
            # No signal tells of a timeout, so one that falls inside this wait must shorten it.
            return bool(deliveries) or clock() + timeout < wake_at

        while not deliveries and not self._watcher.closed and clock() < deadline:
            wake_at = min(deadline, clock() + timeout)
            await self._watcher.until(look, channels, wake_at - clock())
        return deliveries

    async def ack(self, name: str, ids: Iterable[str]) -> int:
        """Marks deliveries as handled. Returns how many were still open."""
        return sum(await self._on_ids(await self._find(name), scripts.SETTLE, "ack", ids))

    async def release(self, name: str, ids: Iterable[str]) -> int:
        """Gives deliveries back without waiting for their timeout. The attempt still counts."""
        return sum(await self._on_ids(await self._find(name), scripts.SETTLE, "release", ids))

    async def postpone(self, name: str, ids: Iterable[str], seconds: float) -> int:
        """Holds deliveries and their fights for so long from now. Then they come again."""
        ms = str(max(round(seconds * 1000), 0))
        return sum(await self._on_ids(await self._find(name), scripts.SETTLE, ms, ids))

    async def put_back(self, name: str, ids: Iterable[str]) -> int:
        """Gives back deliveries that were not tried. The attempt does not count."""
        return sum(await self._on_ids(await self._find(name), scripts.SETTLE, "put_back", ids))

    async def dead_letters(self, name: str, limit: int = 100) -> list[Delivery]:
        """What ran out of attempts. One whose fight has been archived since has no payloads."""
        if limit < 1:
            raise Invalid("limit must be at least 1.")
        found = await self._find(name)
        replies = await self._servers.call_all(
            (each.slot, (b"ZRANGE", _keys(found, each)[2], 0, limit - 1))
            for each in self._partitions
        )
        pointers = []
        for partition, letters in zip(self._partitions, replies, strict=True):
            for letter in letters:
                entry_id, first, size, encounter = letter.split(b":", 3)
                end = Place.after(entry_id)
                pointers.append(Pointer(partition, end, encounter, int(first), int(size)))
        del pointers[limit:]
        return [
            _delivery(found.group, pointer, excerpt, found.group.max_attempts)
            for pointer, excerpt in zip(pointers, await self._reader.read(pointers), strict=True)
        ]

    async def retry(self, name: str, ids: Iterable[str]) -> int:
        """Gives dead letters fresh attempts. Later events of their fights may have passed."""
        replies = await self._on_ids(await self._find(name), scripts.REVIVE, "retry", ids)
        if trimmed := sum(trimmed for _, trimmed in replies):
            raise CursorExpired(
                f"{trimmed} of these dead letters have been trimmed from the feed, and any others "
                "were retried. Take their events from the list of dead letters, then discard them."
            )
        return sum(done for done, _ in replies)

    async def discard(self, name: str, ids: Iterable[str]) -> int:
        """Deletes dead letters."""
        replies = await self._on_ids(await self._find(name), scripts.REVIVE, "discard", ids)
        return sum(done for done, _ in replies)

    async def lag(self, name: str) -> Lag:
        replies = await self._run(
            await self._find(name), scripts.LAG, dict.fromkeys(self._partitions, ())
        )
        events, pending, dead, expired, changed = map(sum, zip(*replies, strict=True))
        return Lag(events, pending, dead, bool(expired), bool(changed))

    async def skip_gap(self, name: str) -> None:
        """Accepts a loss: the group goes on from the feed's oldest event if it was behind that.

        It also clears `history_changed`.
        """
        await self._run(await self._find(name), scripts.SKIP, dict.fromkeys(self._partitions, ()))

    async def close(self) -> None:
        """Ends every waiting read."""
        await self._watcher.close()

    async def _take(
        self, found: _Registered, consumer: str, limit: int, partitions: Sequence[Partition]
    ) -> tuple[list[Delivery], float]:
        """Deliveries, and the seconds until one that is held elsewhere times out."""
        terms = (consumer, round(found.group.visibility * 1000), found.group.max_attempts)
        deliveries: list[Delivery] = []
        await self._notice_losses(found, partitions)
        while not deliveries:
            looks = await self._run(found, scripts.TAKE, dict.fromkeys(partitions, (*terms, 0, 0)))
            ready = [each for each, look in zip(partitions, looks, strict=True) if look[1]]
            last = [each for each, look in zip(partitions, looks, strict=True) if look[2]]
            if last:  # A last attempt goes alone, lest it crash a consumer that holds others.
                deliveries, _ = await self._claim(found, {last[0]: (*terms, 1, 1)})
            elif ready:
                deliveries = await self._share_out(found, terms, limit, ready)
            else:
                return [], min(look[3] for look in looks) / 1000
        return deliveries, 0

    async def _notice_losses(self, found: _Registered, partitions: Sequence[Partition]) -> None:
        furthest = self._furthest.get(found.instance, {})
        asked = {each: (furthest[each].entry_id,) for each in partitions if each in furthest}
        for each, lost in zip(asked, await self._run(found, scripts.FIND_LOST, asked), strict=True):
            if lost:
                furthest.pop(each, None)

    async def _share_out(
        self, found: _Registered, terms: RedisCommand, limit: int, ready: list[Partition]
    ) -> list[Delivery]:
        """Takes equal shares from the partitions, and again while there is room."""
        deliveries: list[Delivery] = []
        while ready and (room := limit - len(deliveries)):
            share, extra = divmod(room, len(ready))
            held = self._entries(each.id for each in deliveries)
            asked = {
                each: (*terms, share + (n < extra), 0, *held.get(each, ()))
                for n, each in enumerate(ready[:room])
            }
            claimed, more = await self._claim(found, asked)
            deliveries += claimed
            ready = ready[room:] + more
        return deliveries

    async def _claim(
        self, found: _Registered, asked: Mapping[Partition, RedisCommand]
    ) -> tuple[list[Delivery], list[Partition]]:
        """What the partitions gave, and which of them have more."""
        replies = dict(zip(asked, await self._run(found, scripts.TAKE, asked), strict=True))
        taken = {
            Pointer.of(partition, entry): attempt
            for partition, reply in replies.items()
            for entry, attempt in reply[0]
        }
        kinds = kinds_of(found.group.types)
        wanted = [pointer for pointer in taken if pointer.kinds & kinds]
        furthest, deliveries = self._furthest.setdefault(found.instance, {}), []
        for pointer, excerpt in zip(wanted, await self._reader.read(wanted), strict=True):
            if not (excerpt.events or excerpt.damage):
                raise _behind(found.group)
            partition = pointer.partition
            changed = bool(replies[partition][4])
            delivery = _delivery(found.group, pointer, excerpt, taken[pointer], changed)
            if delivery.events or delivery.damaged:
                deliveries.append(delivery)
                furthest[partition] = max(furthest.get(partition, pointer.end), pointer.end)
                del taken[pointer]
        await self._on_ids(found, scripts.SETTLE, "ack", map(_delivery_id, taken))
        return deliveries, [partition for partition, reply in replies.items() if reply[1]]

    async def _on_ids(
        self, found: _Registered, script: Script, verb: str, ids: Iterable[str]
    ) -> list[Any]:
        args = {partition: (verb, *entries) for partition, entries in self._entries(ids).items()}
        return await self._run(found, script, args)

    def _entries(self, ids: Iterable[str]) -> dict[Partition, list[str]]:
        entries: dict[Partition, list[str]] = {}
        for delivery_id in ids:
            parts = DELIVERY_ID.fullmatch(delivery_id)
            if not parts or int(parts[1]) >= len(self._partitions):
                raise Invalid(f"{delivery_id[:40]!r} is not the id of a delivery.")
            entries.setdefault(self._partitions[int(parts[1])], []).append(parts[2])
        return entries

    async def _run(
        self, found: _Registered, script: Script, args: Mapping[Partition, Sequence[Any]]
    ) -> list[Any]:
        replies = await self._servers.call_all(
            (each.slot, script(_keys(found, each), found.instance, *words))
            for each, words in args.items()
        )
        if scripts.GONE in replies and script is not scripts.DESTROY:
            raise _missing(found.group.name)
        if scripts.BEHIND in replies:
            raise _behind(found.group)
        return replies

    async def _destroy(self, found: _Registered) -> None:
        await self._run(found, scripts.DESTROY, dict.fromkeys(self._partitions, ()))

    async def _find(self, name: str) -> _Registered:
        command = (b"HGET", self._registry, checked_name(name, "A group's name"))
        if record := await self._servers.call(self._slot, command):
            return _decode(record)
        raise _missing(name)

    async def list(self) -> Sequence[Group]:
        """In order of name."""
        records = await self._servers.call(self._slot, (b"HVALS", self._registry))
        return sorted((_decode(record).group for record in records), key=lambda group: group.name)


_decode = msgspec.msgpack.Decoder(_Registered).decode


def _check(group: Group) -> None:
    if group.start not in ("oldest", "end"):
        raise Invalid("start must be 'oldest' or 'end'.")
    if group.types is not None and not (isinstance(group.types, frozenset) and group.types):
        raise Invalid("types must be a frozenset of at least one event type, or None for all.")
    if not 0.001 <= group.visibility <= limits.SECONDS:
        raise Invalid(f"visibility must be from 0.001 to {limits.SECONDS} seconds.")
    if not 1 <= group.max_attempts <= MAX_ATTEMPTS:
        raise Invalid(f"max_attempts must be from 1 to {MAX_ATTEMPTS}.")


def _keys(found: _Registered, partition: Partition) -> tuple[bytes, ...]:
    own = (partition.root + kind + found.instance for kind in (b"group:", b"dead:", b"lost:"))
    return partition.feed, *own


def _delivery(
    group: Group, pointer: Pointer, excerpt: Excerpt, attempt: int, history_changed: bool = False
) -> Delivery:
    kept = [
        n
        for n, event in enumerate(excerpt.events)
        if is_of(group.types, event) and (group.forks or not event.fork)
    ]
    return Delivery(
        _delivery_id(pointer),
        to_text(pointer.name),
        [excerpt.payloads[n] for n in kept],
        attempt,
        [excerpt.events[n] for n in kept],
        excerpt.damage,
        history_changed,
    )


def _delivery_id(pointer: Pointer) -> str:
    return f"{pointer.partition.number}-{pointer.end.entry_id.decode()}"


def _missing(name: str) -> NotFound:
    return NotFound(f"There is no consumer group {name!r}.")


def _behind(group: Group) -> CursorExpired:
    return CursorExpired(
        f"The feed was trimmed past events that the group {group.name!r} had not acknowledged. "
        "Recover them from the fights' own streams if you need them, then skip the gap."
    )
