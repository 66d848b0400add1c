"""A read model's keys. They share one slot, so a batch and its checkpoint land together."""

import os
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from redis.crc import key_slot

from tussle.events.store import Store
from tussle.events.store.keys import checked_name, to_bytes
from tussle.events.store.servers import RedisCommand, Script, Word

LEASE_SECONDS = 5
TERM_BYTES = 10
ORDER_BYTES = 8

LEASE = Script("""
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then return redis.call('DEL', KEYS[1]) end
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
return 1
""")

# Each write is a command, the number of its key, and two arguments.
COMMIT = Script("""
local revision = redis.call('HGET', KEYS[1], 'revision')
if revision ~= ARGV[1] then return revision == ARGV[2] and 1 or 0 end
redis.call('HSET', KEYS[1], 'revision', ARGV[2], 'cursor', ARGV[3])
for n = 4, #ARGV, 4 do
  local command, key, a, b = ARGV[n], KEYS[tonumber(ARGV[n + 1])], ARGV[n + 2], ARGV[n + 3]
  if b == '' then
    redis.call(command, key, a)
  elseif tonumber(redis.call(command, key, a, b)) == 0 and command == 'ZINCRBY' then
    redis.call('ZREM', key, b)
  end
end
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
redis.call('HSET', KEYS[3], 'version', ARGV[2], 'revision', ARGV[1], 'cursor', ARGV[3])
redis.call('SADD', KEYS[2], ARGV[1])
redis.call('HSET', KEYS[1], 'building', ARGV[1])
{_UNUSED}""")

END = Script(f"""
if redis.call('HGET', KEYS[1], 'building') == ARGV[1] then
  redis.call('HDEL', KEYS[1], 'building')
  if ARGV[2] == 'switch' then redis.call('HSET', KEYS[1], 'live', ARGV[1]) end
end
{_UNUSED}""")


def unique() -> bytes:
    return os.urandom(8).hex().encode()


def term_prefix(term: str | None) -> bytes:
    """Of fixed length, so that no term can be mistaken for another. None is every document's."""
    if term is None:
        return bytes(TERM_BYTES)
    return blake2b(to_bytes(term), digest_size=TERM_BYTES).digest()


def sortable(order: int) -> bytes:
    return (max(-(2**63), min(order, 2**63 - 1)) + 2**63).to_bytes(ORDER_BYTES)


class Changes:
    """The writes of one batch."""

    def __init__(self) -> None:
        self.records: dict[bytes, bytes | None] = {}
        self.added: set[bytes] = set()
        self.removed: set[bytes] = set()
        self.points: Counter[tuple[str, str]] = Counter()


@dataclass(slots=True)
class Generation:
    """One build of a read model, as it stood at `revision`."""

    shelf: "Shelf"
    id: bytes
    version: int = 0
    revision: bytes = b""
    cursor: str = ""

    def key(self, part: bytes) -> bytes:
        return b"%s%s:%s" % (self.shelf.root, self.id, part)

    def board(self, name: str) -> bytes:
        return self.key(b"board:" + to_bytes(name))

    async def records(self, names: Sequence[bytes]) -> list[bytes | None]:
        if not names:
            return []
        found: list[bytes | None] = await self.shelf.call(b"HMGET", self.key(b"records"), *names)
        return found

    async def all_records(self) -> AsyncIterator[dict[bytes, bytes]]:
        """In batches. A record can come twice."""
        at = b"0"
        while True:
            at, found = await self.shelf.call(b"HSCAN", self.key(b"records"), at, b"COUNT", 500)
            yield dict(zip(found[::2], found[1::2], strict=True))
            if not int(at):
                return

    async def commit(self, changes: Changes, cursor: str | None = None) -> bool:
        """False, with nothing written, if somebody else has committed since it was read."""
        keys = [self.key(part) for part in (b"checkpoint", b"records", b"index", b"boards")]
        writes: list[Word] = []
        for name, record in changes.records.items():
            writes += (b"HSET", 2, name, record) if record else (b"HDEL", 2, name, b"")
        for entry in changes.removed:
            writes += (b"ZREM", 3, entry, b"")
        for entry in changes.added:
            writes += (b"ZADD", 3, 0, entry)
        boards: dict[str, int] = {}
        for (board, member), points in changes.points.items():
            if points:
                if board not in boards:
                    keys.append(self.board(board))
                    boards[board] = len(keys)
                    writes += (b"SADD", 4, keys[-1], b"")
                # Stored negated, so that equal scores come in alphabetical order.
                writes += (b"ZINCRBY", boards[board], -points, b":" + to_bytes(member))
        revision, cursor = unique(), cursor or self.cursor
        if not await self.shelf.call(
            *COMMIT(tuple(keys), self.revision, revision, cursor, *writes)
        ):
            return False
        self.revision, self.cursor = revision, cursor
        return True


class Shelf:
    """Holds the live generation of one read model, and the one that is being built."""

    def __init__(self, store: Store, name: str) -> None:
        self._servers = store.servers
        spelled = checked_name(name, "A projection's name")
        self.root = b"%s:{model.%s}:" % (store.keys.prefix, spelled)
        self._slot = key_slot(self.root)
        self._state = (self.root + b"state", self.root + b"generations")

    async def call(self, *command: Word) -> Any:
        return await self._servers.call(self._slot, command)

    async def call_all(self, commands: Iterable[RedisCommand]) -> list[Any]:
        return await self._servers.call_all((self._slot, command) for command in commands)

    async def lease(self, job: bytes, holder: bytes, seconds: int = LEASE_SECONDS) -> bool:
        """Takes or renews a lease, or with 0 seconds returns it. It only saves double work."""
        return bool(await self.call(*LEASE((self.root + job,), holder, seconds)))

    async def live_id(self) -> bytes | None:
        live: bytes | None = await self.call(b"HGET", self._state[0], b"live")
        return live

    async def live(self) -> Generation | None:
        while live := await self.live_id():
            version, revision, cursor = await self.call(
                b"HMGET",
                Generation(self, live).key(b"checkpoint"),
                b"version",
                b"revision",
                b"cursor",
            )
            if revision:
                return Generation(self, live, int(version), revision, cursor.decode())
            if live == await self.live_id():
                break
        return None

    async def begin(self, version: int, cursor: str) -> Generation:
        """Starts a new generation, in place of any other that is being built."""
        new_id = unique()
        new = Generation(self, new_id, version, new_id, cursor)
        keys = (*self._state, new.key(b"checkpoint"))
        await self._delete(await self.call(*BEGIN(keys, new_id, version, cursor)))
        return new

    async def end(self, built: Generation, *, switch: bool) -> None:
        """Makes it the live one, or throws it away."""
        verb = b"switch" if switch else b"abandon"
        await self._delete(await self.call(*END(self._state, built.id, verb)))

    async def clear(self) -> None:
        await self.call(b"DEL", self._state[0])
        await self._delete(await self.call(*END(self._state, b"", b"abandon")))

    async def _delete(self, ids: list[bytes]) -> None:
        for old in (Generation(self, each) for each in ids):
            await self.call(b"UNLINK", old.key(b"checkpoint"))  # Stops its writers first.
            boards = await self.call(b"SMEMBERS", old.key(b"boards"))
            keys = (*boards, *map(old.key, (b"records", b"index", b"boards")))
            await self.call_all((b"UNLINK", key) for key in keys)
            await self.call(b"SREM", self._state[1], old.id)
