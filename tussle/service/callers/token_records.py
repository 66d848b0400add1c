"""Where tokens' records and the counts for their rate limits are kept in Redis.

No record has a time to live, or a `volatile-*` policy could evict it. An expired one stays a day,
so that a command sent with it can be traced. It is then deleted when its scope next gets a token,
or with its fight.
"""

import asyncio

from tussle.events.store import Store
from tussle.events.store.keys import to_bytes, to_text
from tussle.events.store.transport.servers import Script

NEVER = 2**53
CLEARED_AT_ONCE = 100
TRACEABLE_MS = 86_400_000
_RECORD = b"token"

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
        slot, index = self._index(encounter)
        until = self._servers.clock.now_ms() - TRACEABLE_MS
        expired = (b"ZRANGEBYSCORE", index, b"-inf", until, b"LIMIT", 0, CLEARED_AT_ONCE)
        # The index comes first, so that no token works without being listed.
        old, _ = await self._servers.call_all(
            [(slot, expired), (slot, (b"ZADD", index, expiry, name))]
        )
        slot, key = self._record(name)
        await self._servers.call(slot, (b"SET", key, b"%d:%s" % (expiry, record)))
        await asyncio.gather(*(self.delete(to_text(each), encounter) for each in old))

    async def get(self, token_id: str, *, even_expired: bool = False) -> bytes | None:
        """None once the token has expired or been deleted."""
        slot, key = self._record(to_bytes(token_id))
        # Unlike GET, this passes over a record of an older layout.
        [value] = await self._servers.call(slot, (b"MGET", key))
        expiry, _, record = (value or b"0").partition(b":")
        is_valid = even_expired or int(expiry) > self._servers.clock.now_ms()
        return record if value and is_valid else None

    async def delete(self, token_id: str, encounter: str | None = None) -> bool:
        """False if there was no such token."""
        name = to_bytes(token_id)
        slot, key = self._record(name)
        deleted = await self._servers.call(slot, (b"DEL", key))
        slot, index = self._index(encounter)
        await self._servers.call(slot, (b"ZREM", index, name))
        return bool(deleted)

    async def delete_all(self, encounter: str) -> None:
        for token_id in await self.ids(encounter):
            await self.delete(token_id, encounter)

    async def ids(self, encounter: str | None) -> list[str]:
        """Some may have expired."""
        slot, index = self._index(encounter)
        return [*map(to_text, await self._servers.call(slot, (b"ZRANGE", index, 0, -1)))]

    async def list(self, encounter: str | None = None) -> dict[str, bytes]:
        """The records of an encounter's tokens by id, or of those that span the service."""
        ids = await self.ids(encounter)
        records = await asyncio.gather(*map(self.get, ids))
        return {id: record for id, record in zip(ids, records, strict=True) if record}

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
