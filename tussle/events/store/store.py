"""The store: opens Redis, appends to fights and reads them back."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Self

from tussle.errors import Invalid
from tussle.events.store import appends, layout
from tussle.events.store.appends import Append, Conflict, Recorded, Stored
from tussle.events.store.keys import MAX_PARTITIONS, Keys, Partition, checked_name, to_text
from tussle.events.store.refusals import Refusals
from tussle.events.store.retention import Retention
from tussle.events.store.settings import Settings
from tussle.events.store.transport.failures import STREAM_DAMAGED, RedisFailure
from tussle.events.store.transport.inspector import Inspector
from tussle.events.store.transport.servers import RedisCommand, Script, Servers
from tussle.events.store.transport.signals import Signals

PAGE = 1000
LAST_SEQ = 2**53

LOAD = Script("""
local head = redis.call('HMGET', KEYS[1], 'version', 'archived')
local snapshot = redis.call('ZREVRANGEBYSCORE', KEYS[3], ARGV[1], '0', 'LIMIT', '0', '1')[1]
return {head[1] or '0', head[2] or '', redis.call('HGET', KEYS[2], 'seed') or '', snapshot or ''}
""")

REPLACE_SNAPSHOTS = Script("""
local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
if not entry or entry[2][2] ~= ARGV[2] then return 0 end
redis.call('UNLINK', KEYS[2])
for n = 3, #ARGV do redis.call('ZADD', KEYS[2], string.match(ARGV[n], '%d+'), ARGV[n]) end
return 1
""")


@dataclass(frozen=True, slots=True)
class Head:
    """Where a fight stands. Version 0 means that there is no such fight."""

    version: int
    hash: bytes
    recorded: Recorded | None


@dataclass(frozen=True, slots=True)
class Loaded:
    """What a fold starts from. `version` is the head's, and 0 if there is no such fight."""

    seed: bytes | None
    snapshot: tuple[int, bytes] | None
    version: int


class Store:
    """Belongs to the event loop that opened it. Any failure of Redis is a StoreUnavailable."""

    def __init__(self, servers: Servers, keys: Keys) -> None:
        self.clock = servers.clock
        self.refusals = Refusals(servers, keys)
        self.settings = Settings(servers, keys)
        self.retention = Retention(servers, keys)
        # For those that keep records of their own in Redis, such as subscriptions and tokens.
        self.servers = servers
        self.keys = keys
        self.signals = Signals(servers)

    @classmethod
    async def open(
        cls,
        url: str | None = None,
        prefix: str = "tussle",
        partitions: int | None = None,
        replicas: int | None = None,
        *,
        durable: bool = False,
    ) -> Self:
        """Without a URL, a new and empty store in memory.

        The first to open a prefix fixes its number of partitions. None accepts any.

        Nothing is returned until `replicas` replicas hold it. The number is recorded, and None
        takes the recorded one, or 1 for a primary that has or has had a replica.

        A `durable` store does not use a Redis that can lose an acknowledged write.
        """
        name = checked_name(prefix, "The key prefix")
        if partitions is not None and not 1 <= partitions <= MAX_PARTITIONS:
            raise Invalid(f"The number of partitions must be from 1 to {MAX_PARTITIONS}.")
        if replicas and (replicas < 0 or url is None):
            raise Invalid("The number of replicas cannot be negative, and needs a Redis URL.")
        servers = await Servers.open(url)
        try:
            settings = Settings(servers, Keys(name, 0))
            keys = Keys(name, layout.partitions_in(await settings.get(layout.SETTING), partitions))
            stored = await settings.get("replicas")
            recorded = int(stored or 0)
            inspector = Inspector(servers, keys, replicas, recorded, durable)
            if url is not None:
                await inspector.start()
            await layout.establish(servers, keys)
            if replicas is not None and replicas != recorded:  # So many have now confirmed.
                await settings.compare_and_set("replicas", stored, b"%d" % replicas)
            if replicas == 0:
                await inspector.forget_replicas()
        except BaseException:
            await servers.close()
            raise
        return cls(servers, keys)

    async def close(self) -> None:
        await self.signals.close()
        await self.servers.close()

    async def ping(self) -> None:
        """Raises StoreUnavailable unless every server that holds a partition answers."""
        calls = ((each.slot, (b"EXISTS", each.feed)) for each in self._spread())
        await self.servers.call_all(calls, urgent=True)

    async def probe_channels(self) -> None:
        """Raises StoreUnavailable unless every server lets appends wake those who wait for them."""
        await self.signals.probe({each.root + b"probe": each.slot for each in self._spread()})

    async def append(self, append: Append) -> Stored | Recorded | Conflict:
        """Stores all of it or none. Raises Archived and DamagedFight."""
        partition, name = self.keys.locate(append.encounter)
        command = appends.command_for(append, partition, name, self.clock.now_ms())
        try:
            reply = await self.servers.call(partition.slot, command)
        except RedisFailure as failure:
            if failure.cause is not STREAM_DAMAGED:
                raise await self.retention.explained(failure) from None
            problem = f"{failure.cause.text}."
            raise await self.retention.damaged.report(append.encounter, problem) from None
        return appends.outcome_of(reply, append.encounter)

    async def head(self, encounter: str, key: bytes = b"") -> Head:
        """The head, and what the idempotency key was used for. Raises Archived."""
        partition, name = self.keys.locate(encounter)
        version, hashed, archived, record = await self.servers.call(
            partition.slot, (b"HMGET", partition.head + name, b"version", b"hash", b"archived", key)
        )
        if archived:
            raise appends.archived(encounter)
        recorded = appends.recorded_in(record) if record else None
        return Head(int(version or 0), hashed or b"", recorded)

    async def read(self, encounter: str, after: int = 0, limit: int | None = None) -> list[bytes]:
        """The payloads that follow seq `after`: `limit` of them, or all. Raises Archived."""
        until = LAST_SEQ if limit is None else after + limit
        return [payload async for page in self.pages(encounter, after, until) for payload in page]

    async def pages(
        self, encounter: str, after: int = 0, until: int = LAST_SEQ
    ) -> AsyncIterator[list[bytes]]:
        """The payloads from `after` + 1 to `until`, or to the end. No page is empty."""
        while page := await self._page(encounter, after, min(after + PAGE, until)):
            yield page
            if len(page) < PAGE or (after := after + PAGE) >= until:
                return

    async def load(self, encounter: str, at: int | None = None) -> Loaded:
        """The seed, and the newest snapshot at or before version `at`. Raises Archived."""
        partition, name = self.keys.locate(encounter)
        keys = (partition.head + name, partition.seed + name, partition.snapshots + name)
        version, archived, seed, snapshot = await self.servers.call(
            partition.slot, LOAD(keys, LAST_SEQ if at is None else max(0, min(at, LAST_SEQ)))
        )
        if archived:
            raise appends.archived(encounter)
        taken_at, _, state = snapshot.partition(b":")
        return Loaded(seed or None, (int(taken_at), state) if snapshot else None, int(version))

    async def due(self, now: int, limit: int = 100, only: Partition | None = None) -> list[str]:
        """The encounters whose deadline is at or before `now`, most overdue first."""
        found = await self.servers.call_all(
            (
                each.slot,
                (b"ZRANGEBYSCORE", each.due, b"-inf", now, b"WITHSCORES", b"LIMIT", 0, limit),
            )
            for each in ([only] if only else self.keys.partitions)
        )
        pairs = [
            pair for row in found for pair in zip(map(float, row[1::2]), row[::2], strict=True)
        ]
        return [to_text(name) for _, name in sorted(pairs)[:limit]]

    async def count(self) -> int:
        """How many encounters there are, not counting archived ones."""
        calls = ((each.slot, (b"ZCARD", each.encounters)) for each in self.keys.partitions)
        return sum(await self.servers.call_all(calls))

    async def encounters(self, at_once: int) -> AsyncIterator[list[str]]:
        """The id of every encounter that is not archived. A batch lies in one partition."""
        for partition in self.keys.partitions:
            start = b"-"
            while names := await self.servers.call(
                partition.slot,
                (b"ZRANGEBYLEX", partition.encounters, start, b"+", b"LIMIT", 0, at_once),
            ):
                yield list(map(to_text, names))
                start = b"(" + names[-1]

    async def replace_snapshots(
        self, encounter: str, snapshots: dict[int, bytes], seq: int, payload: bytes
    ) -> bool:
        """Swaps in snapshots by version, unless event `seq` is no longer the one that was read."""
        partition, name = self.keys.locate(encounter)
        keys = (partition.events + name, partition.snapshots + name)
        members = (b"%d:%s" % pair for pair in snapshots.items())
        command = REPLACE_SNAPSHOTS(keys, seq, payload, *members)
        return bool(await self.servers.call(partition.slot, command))

    def _spread(self) -> list[Partition]:
        """One partition on each server."""
        owners = self.servers.topology.owners
        return list({owners[each.slot]: each for each in self.keys.partitions}.values())

    async def _page(self, encounter: str, after: int, until: int) -> list[bytes]:
        first, last = max(after, 0) + 1, min(until, LAST_SEQ)
        if first <= last:
            partition, name = self.keys.locate(encounter)
            command: RedisCommand = (b"XRANGE", partition.events + name, first, last)
            if entries := await self.servers.call(partition.slot, command):
                return [entry[1][1] for entry in entries]
        await self.head(encounter)  # An archived fight must not pass for an empty one.
        return []
