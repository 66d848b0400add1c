"""Gives memory back: trims the feed, takes ended fights out, and puts them back on request."""

import os
from collections.abc import AsyncIterator, Mapping, Sequence
from enum import Enum
from itertools import chain, compress
from typing import Any

from msgspec import json

from tussle.errors import Exists, Invalid, NotFound, StoreUnavailable
from tussle.events.codec import event_hash
from tussle.events.store.damage import DamageList
from tussle.events.store.keys import Keys, Partition, to_text
from tussle.events.store.transport.failures import OUT_OF_MEMORY, RedisFailure
from tussle.events.store.transport.servers import Script, Servers

BATCH = 1000
LOOKED_AT = 100
TRIM_STEP = 100_000
STAGING_SECONDS = 600

# It deletes first, since a shorter policy is what a Redis that is out of memory needs.
SET_POLICY = Script("""
redis.call('HDEL', KEYS[1], '')
return redis.call('HSET', KEYS[1], unpack(ARGV))
""")

# The newest entry that goes stays behind as a marker, so a cursor that has read it is still good.
# A goal that is not reached is kept, to tell who holds it back.
# It deletes first, so it runs in a full Redis.
TRIM = Script("""
local feed, holders, goal = unpack(KEYS)
local function entry_by(offset)
  return (redis.call('XREVRANGE', feed, offset, '-', 'COUNT', '1')[1] or {'0-0'})[1]
end
redis.call('DEL', goal)
local slowest = tonumber(redis.call('ZRANGE', holders, 0, 0, 'WITHSCORES')[2] or ARGV[2])
local wanted = string.match(entry_by(ARGV[2]), '%d+')
if slowest < tonumber(wanted) then redis.call('SET', goal, wanted) end
redis.call('XTRIM', feed, 'MINID', entry_by(math.min(slowest, tonumber(ARGV[1]))))
return 0
""")

HOLDING_BACK = Script("""
return redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', '(' .. (redis.call('GET', KEYS[3]) or 0))
""")

# It deletes first, which lets it run in a Redis that is out of memory.
REMOVE = Script("""
local head, events, seed, snapshots, refusals, feed, due, ended, encounters, damaged = unpack(KEYS)
local id, version, hash = unpack(ARGV)
local now_at = redis.call('HMGET', head, 'version', 'hash', 'archived', 'feed')
if not now_at[1] then return 'missing' end
if now_at[1] ~= version or now_at[2] ~= hash then return 'moved' end
if now_at[3] then return 'removed' end
local marker = redis.call('XRANGE', feed, '-', '+', 'COUNT', '1')[1]
if marker and tonumber(now_at[4]) > tonumber(string.match(marker[1], '%d+')) then
  return 'promised'
end
redis.call('ZCARD', due) redis.call('ZCARD', ended) redis.call('ZCARD', encounters)
redis.call('UNLINK', head, events, seed, snapshots, refusals)
redis.call('HSET', head, 'version', version, 'hash', hash, 'archived', '1')
redis.call('ZREM', due, id) redis.call('ZREM', ended, id) redis.call('ZREM', encounters, id)
redis.call('HDEL', damaged, id)
return 'removed'
""")

FORGET = Script("""
local head, events, seed, snapshots, refusals, feed, due, ended, encounters, damaged = unpack(KEYS)
local id = ARGV[1]
local now_at = redis.call('HMGET', head, 'archived', 'feed')
if not now_at[1] and redis.call('ZSCORE', encounters, id) then
  if ARGV[2] == '' or redis.call('HEXISTS', damaged, id) == 0 then return 'moved' end
  local marker = redis.call('XRANGE', feed, '-', '+', 'COUNT', '1')[1]
  if marker and tonumber(now_at[2] or 0) > tonumber(string.match(marker[1], '%d+')) then
    return 'promised'
  end
end
redis.call('UNLINK', head, events, seed, snapshots, refusals)
redis.call('ZREM', due, id) redis.call('ZREM', ended, id) redis.call('ZREM', encounters, id)
redis.call('HDEL', damaged, id)
return 'removed'
""")

STAGE = Script(f"""
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
for n = 2, #ARGV do redis.call('XADD', KEYS[1], (ARGV[1] + n - 1) .. '-0', 'e', ARGV[n]) end
return redis.call('EXPIRE', KEYS[1], {STAGING_SECONDS})
""")

RESTORE = Script("""
local staged, head, events, seed, ended, encounters, damaged = unpack(KEYS)
local id, version, hash, secret, ended_at = unpack(ARGV)
local now_at = redis.call('HMGET', head, 'version', 'hash', 'archived')
if now_at[1] and (now_at[1] ~= version or now_at[2] ~= hash) then return 'other' end
local whole = now_at[1] and not now_at[3] and redis.call('HEXISTS', damaged, id) == 0
if whole then return 'present' end
if redis.call('XLEN', staged) ~= tonumber(version) then return 'lost' end
redis.call('ZCARD', ended) redis.call('ZCARD', encounters)
redis.call('HSET', head, 'version', version, 'hash', hash, 'due', '')
redis.call('HSETNX', head, 'feed', '0')
redis.call('HDEL', damaged, id)
redis.call('HDEL', head, 'archived')
redis.call('PERSIST', staged)
redis.call('RENAME', staged, events)
redis.call('UNLINK', seed) redis.call('HSET', seed, 'seed', secret)
redis.call('ZADD', ended, ended_at, id)
redis.call('ZADD', encounters, '0', id)
return 'restored'
""")


class Removal(Enum):
    REMOVED = "removed"
    PROMISED = "promised"
    """The feed still promises some of its events. Trim the feed first."""
    MOVED = "moved"
    """The head is not the one given, so the caller's copy is incomplete."""


class Retention:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys
        self.damaged = DamageList(servers, keys)

    async def policy(self) -> dict[str, Any]:
        """The parts of the retention policy that any process has named."""
        slot, key = self._keys.shared(b"retention")
        words = await self._servers.call(slot, (b"HGETALL", key))
        return dict(zip(map(to_text, words[::2]), map(json.decode, words[1::2]), strict=True))

    async def set_policy(self, parts: Mapping[str, Any]) -> None:
        """The other parts stay."""
        slot, key = self._keys.shared(b"retention")
        words = (each for name in parts for each in (name.encode(), json.encode(parts[name])))
        await self._servers.call(slot, SET_POLICY((key,), *words))

    async def removable(self, before: int) -> AsyncIterator[str]:
        """The fights that ended before this time in epoch ms, and that the feed has let go.

        The feed is trimmed in the order in which fights end. So once a whole batch must wait, the
        later fights are not looked at.
        """
        for partition in self._keys.partitions:
            async for names in self._ended_in(partition, before):
                marker = await self._offset(partition, b"XRANGE", b"-", b"+")
                lasts = await self._servers.call_all(
                    (partition.slot, (b"HGET", partition.head + name, b"feed")) for name in names
                )
                pairs = zip(names, lasts, strict=True)
                if not (free := [name for name, last in pairs if int(last or 0) <= marker]):
                    break
                for name in free:
                    yield to_text(name)

    async def count_ended(self, before: int) -> int:
        return sum(
            await self._servers.call_all(
                (each.slot, (b"ZCOUNT", each.ended, b"-inf", b"(%d" % before))
                for each in self._keys.partitions
            )
        )

    async def last_events(self, encounters: Sequence[str]) -> list[bytes | None]:
        replies = await self._servers.call_all(
            (partition.slot, (b"XREVRANGE", partition.events + name, b"+", b"-", b"COUNT", 1))
            for partition, name in map(self._keys.locate, encounters)
        )
        return [entries[0][1][1] if entries else None for entries in replies]

    async def is_listed(self, encounter: str) -> bool:
        """Whether Redis is meant to hold the fight, whatever has become of its own keys."""
        partition, name = self._keys.locate(encounter)
        command = (b"ZSCORE", partition.encounters, name)
        return await self._servers.call(partition.slot, command) is not None

    async def trim(
        self, *, max_age: float | None = None, events_per_partition: int | None = None
    ) -> int:
        """Drops from the feed what is older than `max_age` seconds or beyond the length.

        It takes whole commands, and keeps one that straddles the length. It never passes a group
        or a webhook. Returns how many events left the feed. The fights' own streams stay.
        """
        if (max_age or 0) < 0 or (events_per_partition or 0) < 0:
            raise Invalid("The feed's age and length limits cannot be negative.")
        dropped = 0
        for partition in self._keys.partitions:
            start = target = await self._offset(partition, b"XRANGE", b"-", b"+")
            end = await self._offset(partition, b"XREVRANGE", b"+", b"-")
            if events_per_partition is not None:
                target = max(start, end - events_per_partition)
            if max_age is not None:
                target = await self._last_before(
                    partition, self._servers.clock.now_ms() - 1000 * max_age, target, end
                )
            for step in (*range(start + TRIM_STEP, target, TRIM_STEP), target):
                await self._servers.call(partition.slot, TRIM(_trim_keys(partition), step, target))
            dropped += await self._offset(partition, b"XRANGE", b"-", b"+") - start
        return dropped

    async def holders(self) -> set[bytes]:
        """Everyone whom trimming waits for, each as KIND:NAME:INSTANCE."""
        replies = await self._servers.call_all(
            (each.slot, (b"ZRANGE", holders_key(each), 0, -1)) for each in self._keys.partitions
        )
        return set(chain.from_iterable(replies))

    async def holding_back(self) -> list[str]:
        """Who still needs events that the last trim would have dropped, such as "group billing"."""
        replies = await self._servers.call_all(
            (each.slot, HOLDING_BACK(_trim_keys(each))) for each in self._keys.partitions
        )
        found = (to_text(each).split(":")[:2] for each in chain.from_iterable(replies))
        return sorted(set(map(" ".join, found)))

    async def explained(self, failure: RedisFailure) -> RedisFailure:
        """If Redis is full, the failure also names whoever keeps it from being freed."""
        if failure.cause is OUT_OF_MEMORY and (holders := await self.holding_back()):
            text = f"{failure.cause.text}, and trimming is held back by {', '.join(holders)}"
            return RedisFailure(failure.cause._replace(text=text))
        return failure

    async def promises(self, encounter: str) -> bool:
        """Whether the feed still promises some of the fight's events, so that it cannot go yet."""
        partition, name = self._keys.locate(encounter)
        last = await self._servers.call(partition.slot, (b"HGET", partition.head + name, b"feed"))
        return int(last or 0) > await self._offset(partition, b"XRANGE", b"-", b"+")

    async def archived(self) -> set[bytes]:
        """The ids of all archived fights. Nothing lists them, so it scans every server's keys."""
        found: set[bytes] = set()
        partitions = {each.root: each for each in self._keys.partitions}
        async for keys in self._servers.scan(self._keys.prefix + b":{*}:head:*"):
            homes = ((partitions.get(key.partition(b"}:head:")[0] + b"}:"), key) for key in keys)
            heads = [(home, key) for home, key in homes if home]
            flags = await self._servers.call_all(
                (home.slot, (b"HGET", key, b"archived")) for home, key in heads
            )
            found.update(home.head.text_in(key) for home, key in compress(heads, flags))
        return found

    async def tombstone(self, encounter: str) -> bytes | None:
        """The hash of the last event, if the fight is archived."""
        partition, name = self._keys.locate(encounter)
        command = (b"HMGET", partition.head + name, b"archived", b"hash")
        archived, head = await self._servers.call(partition.slot, command)
        return bytes(head) if archived else None

    async def remove(self, encounter: str, version: int, head: bytes) -> Removal:
        """Deletes the fight at this head. A tombstone keeps the id from reuse."""
        partition, name = self._keys.locate(encounter)
        keys = _all_keys(partition, name)
        reply = await self._servers.call(partition.slot, REMOVE(keys, name, version, head))
        if reply == b"missing":
            raise NotFound(f"There is no encounter {encounter!r}.")
        return Removal(reply.decode())

    async def forget(self, encounter: str, *, even_damaged: bool = False) -> Removal:
        """Deletes an archived fight's tombstone, which frees its id. MOVED if it is not archived.

        `even_damaged` also deletes a fight that is listed as damaged, of which there is no copy.
        """
        partition, name = self._keys.locate(encounter)
        command = FORGET(_all_keys(partition, name), name, b"1" if even_damaged else b"")
        return Removal((await self._servers.call(partition.slot, command)).decode())

    async def restore(self, encounter: str, payloads: Sequence[bytes], seed: bytes) -> bool:
        """Puts back an ended fight, whose chain the caller has verified. The feed gets nothing.

        Retention counts from now. False if the fight is there already and not listed as damaged.
        Raises Exists if the id, or its tombstone, has another head.
        """
        if not payloads:
            raise Invalid("A fight cannot be restored from no events.")
        partition, name = self._keys.locate(encounter)
        # It is built aside in steps, so that a long fight neither blocks Redis nor shows in part.
        staged = partition.root + b"restoring:" + os.urandom(8).hex().encode()
        for start in range(0, len(payloads), BATCH):
            batch = payloads[start : start + BATCH]
            await self._servers.call(partition.slot, STAGE((staged,), start, *batch))
        own = (partition.head + name, partition.events + name, partition.seed + name)
        reply = await self._servers.call(
            partition.slot,
            RESTORE(
                (staged, *own, partition.ended, partition.encounters, partition.damaged),
                name,
                len(payloads),
                event_hash(payloads[-1]),
                seed,
                self._servers.clock.now_ms(),
            ),
        )
        await self._servers.call(partition.slot, (b"UNLINK", staged))
        if reply == b"other":
            raise Exists(f"The id {encounter!r} belongs to a fight with another history.")
        if reply == b"lost":
            raise StoreUnavailable("Redis lost a part of the fight on its way in. Try again.")
        return bool(reply == b"restored")

    async def _ended_in(self, partition: Partition, before: int) -> AsyncIterator[list[bytes]]:
        scan, start = (b"ZRANGEBYSCORE", partition.ended), b"-inf"
        while page := await self._servers.call(
            partition.slot, (*scan, start, b"(%d" % before, b"WITHSCORES", b"LIMIT", 0, LOOKED_AT)
        ):
            # Asked again by time alone, so that no page ends inside one millisecond.
            yield await self._servers.call(partition.slot, (*scan, start, page[-1]))
            start = b"(" + page[-1]

    async def _offset(self, partition: Partition, command: bytes, start: bytes, stop: bytes) -> int:
        entries = await self._servers.call(
            partition.slot, (command, partition.feed, start, stop, b"COUNT", 1)
        )
        return int(entries[0][0].partition(b"-")[0]) if entries else 0

    async def _last_before(self, partition: Partition, cutoff: float, low: int, high: int) -> int:
        """Bisects for the last offset from `low` to `high` that was appended by the cutoff."""
        while low < high:
            middle = (low + high + 1) // 2
            entries = await self._servers.call(
                partition.slot, (b"XRANGE", partition.feed, middle, b"+", b"COUNT", 1)
            )
            if entries and int(entries[0][1][-1]) <= cutoff:
                low = middle
            else:
                high = middle - 1
        return low


def holders_key(partition: Partition) -> bytes:
    """A sorted set of groups and webhooks, by the offset up to which each is done with the feed."""
    return partition.root + b"holders"


def _trim_keys(partition: Partition) -> tuple[bytes, ...]:
    return partition.feed, holders_key(partition), partition.root + b"trim-goal"


def _all_keys(partition: Partition, name: bytes) -> tuple[bytes, ...]:
    """A fight's own keys, and those of its partition that name it."""
    own = (
        partition.head,
        partition.events,
        partition.seed,
        partition.snapshots,
        partition.refusals,
    )
    shared = (partition.feed, partition.due, partition.ended, partition.encounters)
    return (*(start + name for start in own), *shared, partition.damaged)
