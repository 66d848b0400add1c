"""One partition's share of a read model.

Its keys lie in the slot of the partition's fights and feed. So a batch and its checkpoint land
together, and a failover takes the shard back to the same moment as the fights.
"""

import os
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from hashlib import blake2b
from typing import Any

from tussle.events.store.keys import KeyStart, Partition, to_bytes
from tussle.events.store.transport.servers import Script, Servers, Word
from tussle.events.subscriptions.cursors import ORIGIN, Place

LEASE_SECONDS = 5
TERM_BYTES = 10
ORDER_BYTES = 8

# Returns the checkpoint, and whether the caller is to fold: 1, or 0 if there is nothing to fold,
# or -1 if another process is at it. The lease only saves double work.
CLAIM = Script(f"""
local revision, place = unpack(redis.call('HMGET', KEYS[1], 'revision', 'place'))
local newest = redis.call('XREVRANGE', KEYS[3], '+', '-', 'COUNT', '1')[1]
local turn = 1
if not revision or place == (newest and newest[1] or '0-1') then turn = 0
elseif (redis.call('GET', KEYS[2]) or ARGV[1]) ~= ARGV[1] then turn = -1
else redis.call('SET', KEYS[2], ARGV[1], 'EX', {LEASE_SECONDS}) end
return {{revision or '', place or '', turn}}
""")

# Each write is a command, the number of its key, and two arguments.
COMMIT = Script("""
local revision = redis.call('HGET', KEYS[1], 'revision')
if revision ~= ARGV[1] then return revision == ARGV[2] and 1 or 0 end
for n = 4, #ARGV, 4 do
  local command, key, a, b = ARGV[n], KEYS[tonumber(ARGV[n + 1])], ARGV[n + 2], ARGV[n + 3]
  if b == '' then
    redis.call(command, key, a)
  elseif tonumber(redis.call(command, key, a, b)) == 0 and command == 'ZINCRBY' then
    redis.call('ZREM', key, b)
  end
end
redis.call('HSET', KEYS[1], 'revision', ARGV[2], 'place', ARGV[3])
redis.call('DEL', KEYS[2])
return 1
""")

_PARTS = (b"checkpoint", b"lease", b"records", b"index", b"boards", b"failures")
_RECORDS, _INDEX, _BOARDS, _FAILURES = 3, 4, 5, 6


def unique() -> bytes:
    return os.urandom(8).hex().encode()


def term_prefix(term: str | None) -> bytes:
    """Of fixed length, so that no term can be mistaken for another. None is every document's."""
    if term is None:
        return bytes(TERM_BYTES)
    return blake2b(to_bytes(term), digest_size=TERM_BYTES).digest()


def sortable(order: int) -> bytes:
    return (max(-(2**63), min(order, 2**63 - 1)) + 2**63).to_bytes(ORDER_BYTES)


def board_member(member: str) -> bytes:
    """Never empty, since an empty argument ends a write."""
    return b":" + to_bytes(member)


class Changes:
    """The writes of one batch. In `records` and `failures`, None deletes."""

    def __init__(self) -> None:
        self.records: dict[bytes, bytes | None] = {}
        self.failures: dict[bytes, bytes | None] = {}
        self.added: set[bytes] = set()
        self.removed: set[bytes] = set()
        self.points: Counter[tuple[bytes, bytes]] = Counter()


class Shard:
    """`place` is how far it has read its partition's feed, as of `revision`."""

    def __init__(self, servers: Servers, partition: Partition, generation: bytes) -> None:
        self._servers = servers
        self._root = b"%smodel:%s:" % (partition.root, generation)
        self.partition = partition
        self.revision = b""
        self.place = ORIGIN

    def key(self, part: bytes) -> bytes:
        return self._root + part

    def board(self, name: bytes) -> bytes:
        return KeyStart(self.key(b"board:")) + name

    async def call(self, *command: Word) -> Any:
        return await self._servers.call(self.partition.slot, command)

    async def begin(self, place: Place) -> None:
        self.revision, self.place = unique(), place
        checkpoint = (b"revision", self.revision, b"place", place.entry_id)
        await self.call(b"HSET", self.key(b"checkpoint"), *checkpoint)

    async def load(self) -> bool:
        """Reads the checkpoint. False if the shard is gone."""
        return self._take(*await self.call(b"HMGET", self.key(b"checkpoint"), "revision", "place"))

    async def claim(self, holder: bytes) -> int | None:
        """Like `load`, and then as CLAIM says. None if the shard is gone."""
        keys = (self.key(b"checkpoint"), self.key(b"lease"), self.partition.feed)
        revision, place, turn = await self.call(*CLAIM(keys, holder))
        return int(turn) if self._take(revision, place) else None

    def _take(self, revision: bytes | None, place: bytes) -> bool:
        if revision:
            self.revision, self.place = revision, Place.after(place)
        return bool(revision)

    async def records(self, names: Sequence[bytes]) -> list[bytes | None]:
        return list(await self.call(b"HMGET", self.key(b"records"), *names)) if names else []

    def all_records(self) -> AsyncIterator[dict[bytes, bytes]]:
        return scan_hash(self._servers, self.partition.slot, self.key(b"records"))

    async def commit(self, changes: Changes, place: Place | None = None) -> bool:
        """False, with nothing written, if somebody else has committed since it was loaded."""
        keys = [self.key(part) for part in _PARTS]
        writes: list[Word] = []
        # A script that deletes first may run in a full Redis, where forgetting is needed most.
        for entry in changes.removed:
            writes += (b"ZREM", _INDEX, entry, b"")
        for key, values in ((_RECORDS, changes.records), (_FAILURES, changes.failures)):
            for name, value in values.items():
                writes += (b"HSET", key, name, value) if value else (b"HDEL", key, name, b"")
        for entry in changes.added:
            writes += (b"ZADD", _INDEX, 0, entry)
        boards: dict[bytes, int] = {}
        for (board, member), points in changes.points.items():
            if points:
                if board not in boards:
                    keys.append(self.board(board))
                    boards[board] = len(keys)
                    writes += (b"SADD", _BOARDS, keys[-1], b"")
                # Stored negated, so that equal scores come in alphabetical order.
                writes += (b"ZINCRBY", boards[board], -points, member)
        revision, place = unique(), place or self.place
        command = COMMIT(tuple(keys), self.revision, revision, place.entry_id, *writes)
        if committed := bool(await self.call(*command)):
            self.revision, self.place = revision, place
        return committed

    async def delete(self) -> None:
        await self.call(b"UNLINK", self.key(b"checkpoint"))  # Stops its writers first.
        boards = await self.call(b"SMEMBERS", self.key(b"boards"))
        await self.call(b"UNLINK", *boards, *map(self.key, _PARTS))


async def scan_hash(servers: Servers, slot: int, key: bytes) -> AsyncIterator[dict[bytes, bytes]]:
    """In batches. A field can come twice."""
    at = b"0"
    while True:
        at, found = await servers.call(slot, (b"HSCAN", key, at, b"COUNT", 500))
        yield dict(zip(found[::2], found[1::2], strict=True))
        if not int(at):
            return
