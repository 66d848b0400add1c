"""Records that are found by name, such as the settings of groups and of webhooks."""

from typing import Any

from tussle.events.store.keys import checked_name
from tussle.events.store.store import Store
from tussle.events.store.transport.servers import Script, Word

REPLACE = Script("""
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1
""")


class NamedRecords:
    """One hash, whose values the store does not look into. An absent record is empty."""

    def __init__(self, store: Store, key: bytes, what: str) -> None:
        self._servers, self._what = store.servers, f"A {what}'s name"
        self._slot, self._key = store.keys.shared(key)

    async def all(self) -> dict[str, bytes]:
        """In order of name."""
        words = await self._call(b"HGETALL", self._key)
        return dict(sorted(zip(map(bytes.decode, words[::2]), words[1::2], strict=True)))

    async def get(self, name: str) -> bytes:
        return await self._call(b"HGET", self._key, checked_name(name, self._what)) or b""

    async def put(self, name: str, record: bytes) -> None:
        await self._call(b"HSET", self._key, checked_name(name, self._what), record)

    async def replace(self, name: str, old: bytes, new: bytes) -> bool:
        """False if the record is no longer `old`."""
        field = checked_name(name, self._what)
        return bool(await self._call(*REPLACE((self._key,), field, old, new)))

    async def delete(self, name: str) -> bool:
        return bool(await self._call(b"HDEL", self._key, checked_name(name, self._what)))

    async def _call(self, *command: Word) -> Any:
        return await self._servers.call(self._slot, command)
