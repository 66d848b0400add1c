"""The latest refused commands of each fight, kept outside its stream."""

import os
from contextlib import suppress
from hashlib import sha256

import msgspec

from tussle.events.store.keys import Keys
from tussle.events.store.transport.servers import Script, Servers

KEPT = 200
TAG_BYTES = 6
OWNER_BYTES = 3

LOST = b""
"""The record that stands for those which an archive did not keep."""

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


def undump(dumped: bytes | None) -> list[bytes]:
    """The records in a dump, as `Refusals.list` gives them."""
    return [record[TAG_BYTES:] for record in _tagged(dumped)]


def _tagged(dumped: bytes | None) -> list[bytes]:
    """A dump that is missing or damaged must not pass for one with no refusals."""
    if dumped is not None:
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(dumped, type=list[bytes]) if dumped else []
    return [bytes(TAG_BYTES) + LOST]


class Refusals:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys

    async def add(self, encounter: str, record: bytes, owner: bytes = b"") -> None:
        """A full list drops the oldest record of the owner who has most.

        Does nothing for a fight that is not in the store, since nothing would ever remove it.
        """
        tag = sha256(owner).digest()[:OWNER_BYTES] + os.urandom(TAG_BYTES - OWNER_BYTES)
        await self._add(encounter, tag + record)

    async def dump(self, encounter: str) -> bytes:
        """All of a fight's records, for an archive. Empty if there are none."""
        records = await self._read(encounter)
        return msgspec.msgpack.encode(records) if records else b""

    async def restore(self, encounter: str, dumped: bytes | None) -> None:
        """Adds the records of a dump that are not there. None means that no dump was kept."""
        for record in _tagged(dumped):
            await self._add(encounter, record)

    async def _add(self, encounter: str, tagged: bytes) -> None:
        partition, name = self._keys.locate(encounter)
        keys = (partition.head + name, partition.refusals + name)
        await self._servers.call(partition.slot, ADD(keys, tagged))

    async def _read(self, encounter: str) -> list[bytes]:
        partition, name = self._keys.locate(encounter)
        command = (b"LRANGE", partition.refusals + name, 0, -1)
        return list(await self._servers.call(partition.slot, command))

    async def list(self, encounter: str) -> list[bytes]:
        """Oldest first."""
        return [record[TAG_BYTES:] for record in await self._read(encounter)]
