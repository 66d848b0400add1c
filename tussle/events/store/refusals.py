"""The latest refused commands of each fight, kept outside its stream."""

import os

from tussle.events.store.keys import Keys
from tussle.events.store.servers import Script, Servers

KEPT = 200
TAG_BYTES = 6

# The tag tells a record that was sent twice from two equal records.
ADD = Script(f"""
local head = redis.call('HMGET', KEYS[1], 'version', 'archived')
if not head[1] or head[2] or redis.call('LPOS', KEYS[2], ARGV[1]) then return 0 end
redis.call('RPUSH', KEYS[2], ARGV[1])
redis.call('LTRIM', KEYS[2], -{KEPT}, -1)
return 1
""")


class Refusals:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def add(self, encounter: str, record: bytes) -> None:
        """Does nothing for a fight that is not in the store, since nothing would ever remove it."""
        partition, name = self._keys.locate(encounter)
        keys = (partition.head + name, partition.refusals + name)
        await self._servers.call(partition.slot, ADD(keys, os.urandom(TAG_BYTES) + record))

    async def list(self, encounter: str) -> list[bytes]:
        """Oldest first."""
        partition, name = self._keys.locate(encounter)
        command = (b"LRANGE", partition.refusals + name, 0, -1)
        return [record[TAG_BYTES:] for record in await self._servers.call(partition.slot, command)]
