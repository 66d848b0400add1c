"""Webhooks' records in Redis, by name. Their place in the feed is kept by their groups."""

from tussle.events.store import Store
from tussle.events.store.keys import checked_name
from tussle.events.store.transport.servers import Script

REPLACE = Script("""
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1
""")


class WebhookRecords:
    """One hash, whose values the store does not look into."""

    def __init__(self, store: Store, key: bytes) -> None:
        self._servers = store.servers
        self._slot, self._key = store.keys.shared(key)

    async def names(self) -> list[str]:
        found = await self._servers.call(self._slot, (b"HKEYS", self._key))
        return sorted(name.decode() for name in found)

    async def get(self, name: str) -> bytes:
        """Empty if there is none."""
        return await self._servers.call(self._slot, (b"HGET", self._key, _field(name))) or b""

    async def put(self, name: str, record: bytes) -> None:
        await self._servers.call(self._slot, (b"HSET", self._key, _field(name), record))

    async def replace(self, name: str, old: bytes, new: bytes) -> bool:
        """False if the record is no longer `old`."""
        command = REPLACE((self._key,), _field(name), old, new)
        return bool(await self._servers.call(self._slot, command))

    async def delete(self, name: str) -> bool:
        return bool(await self._servers.call(self._slot, (b"HDEL", self._key, _field(name))))


def _field(name: str) -> bytes:
    return checked_name(name, "A webhook's name")
