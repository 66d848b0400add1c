"""Where tokens' records and the counts for their rate limits are kept in Redis."""

from tussle.events.store import Store
from tussle.events.store.keys import to_bytes, to_text
from tussle.events.store.servers import Script

NEVER = 2**53
_RECORD = b"token"

PUT = Script(f"""
redis.call('HSET', KEYS[1], 'record', ARGV[1], 'index', ARGV[2])
if ARGV[3] == '{NEVER}' then return redis.call('PERSIST', KEYS[1]) end
return redis.call('PEXPIREAT', KEYS[1], ARGV[3])
""")

# An index lives as long as its last token.
INDEX = Script(f"""
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[3])
local last = tonumber(redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0)
if last >= {NEVER} then return redis.call('PERSIST', KEYS[1]) end
return redis.call('PEXPIREAT', KEYS[1], string.format('%.0f', last))
""")

# The key holds the time, in microseconds, at which the allowance is full again. A Redis that is out
# of memory cannot count, and admits: it still serves reads.
ADMIT = Script("""
local clock = redis.call('TIME')
local now, cost = clock[1] * 1e6 + clock[2], tonumber(ARGV[1])
local full = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now) + cost
if full - now > cost * ARGV[2] then return 0 end
redis.pcall('SET', KEYS[1], string.format('%.0f', full), 'PX', math.ceil((full - now) / 1000))
return 1
""")


class TokenRecords:
    def __init__(self, store: Store) -> None:
        self._servers = store.servers
        self._keys = store.keys

    def new_id(self, encounter: str | None) -> str:
        """One that puts the record in its fight's slot, so that players need no other server."""
        slot, _ = self._index(encounter)
        return self._keys.random_name_in(slot, _RECORD)

    async def put(
        self,
        token_id: str,
        record: bytes,
        encounter: str | None = None,
        expires_at: int | None = None,
    ) -> None:
        """Without an encounter, the token spans the service. `expires_at` is in epoch ms."""
        name = to_bytes(token_id)
        expiry = NEVER if expires_at is None else min(expires_at, NEVER)
        # The index comes first, so that no token works without being listed.
        slot, index = self._index(encounter)
        await self._servers.call(slot, INDEX((index,), name, expiry, self._servers.clock.now_ms()))
        slot, key = self._record(name)
        await self._servers.call(slot, PUT((key,), record, index, expiry))

    async def get(self, token_id: str) -> bytes | None:
        """None once the token has expired or been deleted."""
        slot, key = self._record(to_bytes(token_id))
        record: bytes | None = await self._servers.call(slot, (b"HGET", key, b"record"))
        return record

    async def delete(self, token_id: str, encounter: str | None = None) -> bool:
        """False if there was no such token."""
        name = to_bytes(token_id)
        slot, key = self._record(name)
        deleted = await self._servers.call(slot, (b"DEL", key))
        slot, index = self._index(encounter)
        await self._servers.call(slot, (b"ZREM", index, name))
        return bool(deleted)

    async def delete_all(self, encounter: str) -> None:
        for token_id in await self.list(encounter):
            await self.delete(token_id, encounter)

    async def ids(self, encounter: str) -> set[str]:
        slot, index = self._index(encounter)
        return set(map(to_text, await self._servers.call(slot, (b"ZRANGE", index, 0, -1))))

    async def list(self, encounter: str | None = None) -> dict[str, bytes]:
        """The records of an encounter's tokens by id, or of those that span the service."""
        slot, index = self._index(encounter)
        names = await self._servers.call(slot, (b"ZRANGE", index, 0, -1))
        places = map(self._record, names)
        found = await self._servers.call_all(
            (slot, (b"HMGET", key, b"record", b"index")) for slot, key in places
        )
        return {
            to_text(name): record
            for name, (record, listed_in) in zip(names, found, strict=True)
            if listed_in == index
        }

    async def admit(self, token_id: str, per_second: float, burst: int | None = None) -> bool:
        """Counts a request, unless it is over the rate. `burst` defaults to one second's worth."""
        _, record = self._record(to_bytes(token_id))
        slot, key = self._keys.shared(b"rate", b"{%b}" % record)
        cost = max(1, round(1e6 / per_second))
        allowance = max(1, round(per_second)) if burst is None else burst
        return bool(await self._servers.call(slot, ADMIT((key,), cost, allowance)))

    def _record(self, name: bytes) -> tuple[int, bytes]:
        return self._keys.shared(_RECORD, name)

    def _index(self, encounter: str | None) -> tuple[int, bytes]:
        if encounter is None:
            return self._keys.shared(b"tokens")
        partition, name = self._keys.locate(encounter)
        return partition.slot, partition.tokens + name
