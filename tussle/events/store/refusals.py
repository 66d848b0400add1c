"""The latest refused commands of each fight, kept outside its stream."""

import os
from hashlib import sha256

from tussle.events.store.keys import Keys
from tussle.events.store.servers import Script, Servers

KEPT = 200
TAG_BYTES = 6
OWNER_BYTES = 3

# The tag begins with its owner's mark. The rest tells a record sent twice from two equal records.
ADD = Script(f"""
local head = redis.call('HMGET', KEYS[1], 'version', 'archived')
if not head[1] or head[2] or redis.call('LPOS', KEYS[2], ARGV[1]) then return 0 end
if redis.call('RPUSH', KEYS[2], ARGV[1]) <= {KEPT} then return 1 end
local counts, oldest, most, dropped = {{}}, {{}}, 0, nil
for _, record in ipairs(redis.call('LRANGE', KEYS[2], 0, -1)) do
  local owner = string.sub(record, 1, {OWNER_BYTES})
  counts[owner], oldest[owner] = (counts[owner] or 0) + 1, oldest[owner] or record
  if counts[owner] > most then most, dropped = counts[owner], oldest[owner] end
end
redis.call('LREM', KEYS[2], 1, dropped)
return 1
""")


class Refusals:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def add(self, encounter: str, record: bytes, owner: bytes = b"") -> None:
        """A full list drops the oldest record of the owner who has most.

        Does nothing for a fight that is not in the store, since nothing would ever remove it.
        """
        partition, name = self._keys.locate(encounter)
        keys = (partition.head + name, partition.refusals + name)
        tag = sha256(owner).digest()[:OWNER_BYTES] + os.urandom(TAG_BYTES - OWNER_BYTES)
        await self._servers.call(partition.slot, ADD(keys, tag + record))

    async def list(self, encounter: str) -> list[bytes]:
        """Oldest first."""
        partition, name = self._keys.locate(encounter)
        command = (b"LRANGE", partition.refusals + name, 0, -1)
        return [record[TAG_BYTES:] for record in await self._servers.call(partition.slot, command)]
