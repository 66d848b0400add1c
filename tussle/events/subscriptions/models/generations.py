"""The builds of a read model: the one that serves, and the one that is being made."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any

from redis.crc import key_slot

from tussle.events.store import Store
from tussle.events.store.keys import checked_name, to_text
from tussle.events.store.transport.servers import Script, Word
from tussle.events.subscriptions.cursors import Place
from tussle.events.subscriptions.models.shards import LEASE_SECONDS, Shard, scan_hash, unique

FAILURES_LISTED = 100
"""For each partition."""

LEASE = Script("""
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then return redis.call('DEL', KEYS[1]) end
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
return 1
""")

# Both return the generations that are no longer live or being built.
_UNUSED = """
local state, unused = redis.call('HMGET', KEYS[1], 'live', 'building'), {}
for _, each in ipairs(redis.call('SMEMBERS', KEYS[2])) do
  if each ~= state[1] and each ~= state[2] then unused[#unused + 1] = each end
end
return unused
"""

BEGIN = Script(f"""
redis.call('SADD', KEYS[2], ARGV[1])
redis.call('HSET', KEYS[1], 'building', ARGV[1])
{_UNUSED}""")

END = Script(f"""
if redis.call('HGET', KEYS[1], 'building') == ARGV[1] then
  redis.call('HDEL', KEYS[1], 'building')
  if ARGV[2] == 'switch' then redis.call('HSET', KEYS[1], 'live', ARGV[1]) end
end
{_UNUSED}""")


class Generation:
    """One build of a read model. Its id ends in the projection's version."""

    def __init__(self, store: Store, id: bytes) -> None:
        self._keys = store.keys
        self.id = id
        self.version = int(id.rpartition(b":")[2])
        self.shards = [Shard(store.servers, each, id) for each in store.keys.partitions]

    def by_shard(self, names: Iterable[bytes]) -> dict[Shard, list[bytes]]:
        found: dict[Shard, list[bytes]] = {}
        for name in names:
            partition, _ = self._keys.locate(to_text(name))
            found.setdefault(self.shards[partition.number], []).append(name)
        return found

    async def records(self, names: Sequence[bytes]) -> list[bytes | None]:
        asked = self.by_shard(names)
        replies = await asyncio.gather(*(shard.records(own) for shard, own in asked.items()))
        found = {
            name: record
            for own, records in zip(asked.values(), replies, strict=True)
            for name, record in zip(own, records, strict=True)
        }
        return [found[name] for name in names]

    async def all_records(self) -> AsyncIterator[dict[bytes, bytes]]:
        """In batches. A record can come twice."""
        for shard in self.shards:
            async for records in shard.all_records():
                yield records

    async def failures(self) -> dict[str, str]:
        """Why the projection stopped at a fight, by encounter."""
        replies = await asyncio.gather(
            *(
                each.call(b"HRANDFIELD", each.key(b"failures"), FAILURES_LISTED, b"WITHVALUES")
                for each in self.shards
            )
        )
        texts = [to_text(word) for reply in replies for word in reply or ()]
        return dict(sorted(zip(texts[::2], texts[1::2], strict=True)))


class Unpartitioned:
    """A generation as release 0.1.0 kept it, in one slot. Only it knows that release's archives."""

    def __init__(self, store: Store, slot: int, root: bytes, version: int) -> None:
        self._servers, self._slot, self._records = store.servers, slot, root + b"records"
        self.version = version

    async def records(self, names: Sequence[bytes]) -> list[bytes | None]:
        return list(await self._servers.call(self._slot, (b"HMGET", self._records, *names)))

    def all_records(self) -> AsyncIterator[dict[bytes, bytes]]:
        return scan_hash(self._servers, self._slot, self._records)


class Shelf:
    """Knows which generation of one read model is live, and which is being built."""

    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = checked_name(name, "A projection's name")
        self._root = b"%s:{model.%s}:" % (store.keys.prefix, self._name)
        self._slot = key_slot(self._root)
        self._state = (self._root + b"in-use", self._root + b"builds")

    async def lease(self, holder: bytes, seconds: int = LEASE_SECONDS) -> bool:
        """Takes or renews the right to rebuild, or with 0 seconds returns it."""
        return bool(await self._call(*LEASE((self._root + b"building",), holder, seconds)))

    async def live_id(self) -> bytes | None:
        live: bytes | None = await self._call(b"HGET", self._state[0], b"live")
        return live

    async def live(self) -> Generation | None:
        live = await self.live_id()
        return Generation(self._store, live) if live else None

    async def unpartitioned(self) -> Unpartitioned | None:
        if live := await self._call(b"HGET", self._root + b"state", b"live"):
            root = b"%s%s:" % (self._root, live)
            if version := await self._call(b"HGET", root + b"checkpoint", b"version"):
                return Unpartitioned(self._store, self._slot, root, int(version))
        return None

    async def begin(self, version: int, places: Sequence[Place]) -> Generation:
        """Starts a new generation, in place of any other that is being built."""
        new = Generation(self._store, b"%s:%s:%d" % (self._name, unique(), version))
        await self._register(b"SADD")
        await self._delete(await self._call(*BEGIN(self._state, new.id)))
        await asyncio.gather(*map(Shard.begin, new.shards, places))
        return new

    async def end(self, built: Generation, *, switch: bool) -> None:
        """Makes it the live one, or throws it away."""
        verb = b"switch" if switch else b"abandon"
        await self._delete(await self._call(*END(self._state, built.id, verb)))
        if switch:
            await self._delete_unpartitioned()

    async def clear(self) -> None:
        await self._call(b"DEL", self._state[0])
        await self._delete(await self._call(*END(self._state, b"", b"abandon")))
        await self._delete_unpartitioned()
        await self._register(b"SREM")

    async def _call(self, *command: Word) -> Any:
        return await self._store.servers.call(self._slot, command)

    async def _register(self, verb: bytes) -> None:
        slot, key = self._store.keys.shared(b"models")
        await self._store.servers.call(slot, (verb, key, self._name))

    async def _delete(self, ids: list[bytes]) -> None:
        for id in ids:
            await asyncio.gather(*(each.delete() for each in Generation(self._store, id).shards))
            await self._call(b"SREM", self._state[1], id)

    async def _delete_unpartitioned(self) -> None:
        for id in await self._call(b"SMEMBERS", self._root + b"generations"):
            root = b"%s%s:" % (self._root, id)
            boards = await self._call(b"SMEMBERS", root + b"boards")
            parts = (b"checkpoint", b"records", b"index", b"boards")
            await self._call(b"UNLINK", *boards, *(root + part for part in parts))
        await self._call(b"UNLINK", self._root + b"state", self._root + b"generations")


async def failures_by_model(store: Store) -> dict[str, dict[str, str]]:
    """The failures of every read model in the store, whichever program keeps it."""
    slot, key = store.keys.shared(b"models")
    names = sorted(map(to_text, await store.servers.call(slot, (b"SMEMBERS", key))))
    return {
        name: await live.failures() for name in names if (live := await Shelf(store, name).live())
    }
