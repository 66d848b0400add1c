"""Which groups exist. Each has its settings in one hash, and its state in every partition."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import replace

from tussle.errors import CursorExpired, Exists, NotFound
from tussle.events.store import Store
from tussle.events.store.keys import Partition, to_bytes
from tussle.events.store.named_records import NamedRecords
from tussle.events.store.transport.servers import Script, Word
from tussle.events.subscriptions.groups import scripts
from tussle.events.subscriptions.groups.settings import Group, check


class Registered(Struct, frozen=True):
    group: Group
    instance: bytes
    """Its name in Redis. A group that is deleted and created again shares nothing with the old."""


class Registry:
    """A group's settings are written first and deleted first.

    So a creation that was cut off is completed by sending it again, and state that has no settings
    is left over from a deletion.
    """

    def __init__(self, store: Store, kind: bytes, key: bytes) -> None:
        self._store = store
        self._kind = kind
        self._records = NamedRecords(store, key, "group")

    async def create(self, asked: Group) -> bool:
        check(asked)
        instance = to_bytes(f"{asked.name}:{os.urandom(4).hex()}")
        new = Registered(replace(asked, forks=bool(asked.forks)), instance)
        await self._records.replace(asked.name, b"", msgpack.encode(new))
        found = await self.find(asked.name)
        if asked not in (found.group, replace(found.group, forks=None)):
            raise Exists(f"The group {asked.name!r} exists with other settings. Delete it first.")
        await self.run_everywhere(found, scripts.CREATE, asked.start)
        return found.instance == instance

    async def find(self, name: str) -> Registered:
        if record := await self._records.get(name):
            return _decode(record)
        raise _missing(name)

    async def all(self) -> list[Registered]:
        """In order of name."""
        return list(map(_decode, (await self._records.all()).values()))

    async def delete(self, found: Registered) -> None:
        await self._records.delete(found.group.name)
        await self._destroy(found)

    async def destroy_leftovers(self) -> None:
        holders = [each.partition(b":") for each in await self._store.retention.holders()]
        instances = {instance for kind, _, instance in holders if kind == self._kind}
        for instance in instances - {each.instance for each in await self.all()}:
            await self._destroy(Registered(Group(""), instance))

    async def run(
        self, found: Registered, script: Script, args: Mapping[Partition, Sequence[Word]]
    ) -> list[Any]:
        holder = b"%s:%s" % (self._kind, found.instance)
        replies = await self._store.servers.call_all(
            (each.slot, script(scripts.keys_of(each, found.instance), holder, *words))
            for each, words in args.items()
        )
        if scripts.GONE in replies:
            raise _missing(found.group.name)
        if scripts.BEHIND in replies:
            raise CursorExpired(
                f"An earlier release trimmed events that the group {found.group.name!r} had not "
                "acknowledged. Take them from the fights' bundles, then skip the gap."
            )
        return replies

    async def run_everywhere(self, found: Registered, script: Script, *words: Word) -> list[Any]:
        return await self.run(found, script, dict.fromkeys(self._store.keys.partitions, words))

    async def _destroy(self, found: Registered) -> None:
        with suppress(NotFound):
            await self.run_everywhere(found, scripts.DESTROY)


def _decode(record: bytes) -> Registered:
    found = msgpack.decode(record, type=Registered)
    if found.group.forks is None:  # Release 0.1.0 had no such setting, and gave every event.
        return replace(found, group=replace(found.group, forks=True))
    return found


def _missing(name: str) -> NotFound:
    return NotFound(f"There is no consumer group {name!r}.")
