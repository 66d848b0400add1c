"""Small values that all service processes must agree on, such as signing keys."""

from tussle.events.store.keys import Keys, to_bytes
from tussle.events.store.transport.servers import Script, Servers

COMPARE_AND_SET = Script("""
local value = redis.call('GET', KEYS[1])
if value == ARGV[1] then return 1 end
if value ~= (ARGV[2] or false) then return 0 end
redis.call('SET', KEYS[1], ARGV[1])
return 1
""")


class Settings:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def get(self, name: str) -> bytes | None:
        slot, key = self._keys.shared(b"setting", to_bytes(name))
        value: bytes | None = await self._servers.call(slot, (b"GET", key))
        return value

    async def set_if_absent(self, name: str, value: bytes) -> bytes:
        """Returns the value that now stands: this one, or the one that was there first."""
        await self.compare_and_set(name, None, value)
        return await self.get(name) or value

    async def compare_and_set(self, name: str, expected: bytes | None, value: bytes) -> bool:
        """Replaces `expected`, where None means absent. True if `value` now stands."""
        slot, key = self._keys.shared(b"setting", to_bytes(name))
        values = (value,) if expected is None else (value, expected)
        return bool(await self._servers.call(slot, COMPARE_AND_SET((key,), *values)))
