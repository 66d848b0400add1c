"""Takes each command to the server that owns its slot, and retries what is worth retrying.

redis-py supplies the connections. Its clients take one connection for each concurrent command, and
its pipelines cannot merge the commands of separate tasks, so the routing is here.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from hashlib import sha1
from typing import Any, Self

from redis import exceptions

from tussle.errors import Invalid
from tussle.events.store.transport import commands, urls
from tussle.events.store.transport.clock import Clock
from tussle.events.store.transport.failures import TIMEOUTS, ReplicasBehind, unavailable
from tussle.events.store.transport.links import ASKING
from tussle.events.store.transport.links import RedisCommand as RedisCommand
from tussle.events.store.transport.links import Word as Word
from tussle.events.store.transport.topology import Topology

OLDEST_REDIS = 7  # For shard channels.
RETRY_SECONDS = 3.0
CHECK_SECONDS = 5.0
SCANNED_AT_ONCE = 1000

_SOURCES: dict[Word, str] = {}


class Script:
    """A Lua script. A server that does not know it gets the source."""

    def __init__(self, source: str) -> None:
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest().encode()
        _SOURCES[self.sha] = source

    def __call__(self, keys: tuple[bytes, ...], *args: Word) -> RedisCommand:
        return (b"EVALSHA", self.sha, len(keys), *keys, *args)


class Servers:
    """The servers of one Redis URL, or fakeredis.

    A command whose connection breaks is sent once more, so every command must be safe to repeat.
    """

    def __init__(self, url: str | None) -> None:
        self.in_memory = url is None
        self.topology = Topology(urls.in_memory() if url is None else urls.from_url(url))
        self.clock = Clock()
        self._owners = self.topology.owners

    @classmethod
    async def open(cls, url: str | None) -> Self:
        servers = cls(url)
        try:
            await servers.topology.open()
            await servers.call(0, (b"PING",))
            if url is not None:
                node = servers._owners[0]
                _check_version(await node.plain.send((b"INFO", b"server")))
                slots = await node.plain.send((b"CLUSTER", b"SLOTS"))
                if isinstance(slots, list):
                    servers.topology.learn(slots, node)
                elif not isinstance(slots, exceptions.ResponseError):
                    raise unavailable(slots)
                await commands.check(node.plain)
                time = await servers.clock.set_by([servers._owners[0].plain, node.plain])
                if isinstance(time, Exception):
                    raise unavailable(time)
                servers.topology.repeat(servers._set_clock, CHECK_SECONDS)
        except BaseException:
            await servers.close()
            raise
        return servers

    async def close(self) -> None:
        await self.topology.close()

    async def call(self, slot: int, command: RedisCommand) -> Any:
        """The reply as RESP2 gives it. Raises StoreUnavailable for any error."""
        reply = await self._owners[slot].link.send(command)
        if isinstance(reply, Exception):
            return await self._retry(slot, command, reply)
        return reply

    async def call_all(
        self, calls: Iterable[tuple[int, RedisCommand]], *, urgent: bool = False
    ) -> list[Any]:
        """Many independent calls in one round trip. `urgent` ones do not queue behind others."""
        owners = self._owners
        sent = [
            (slot, each, (owners[slot].urgent if urgent else owners[slot].link).send(each))
            for slot, each in calls
        ]
        replies = [await reply for _, _, reply in sent]
        if failed := [n for n, reply in enumerate(replies) if isinstance(reply, Exception)]:
            retries = (self._retry(sent[n][0], sent[n][1], replies[n]) for n in failed)
            results = await asyncio.gather(*retries, return_exceptions=True)
            for n, result in zip(failed, results, strict=True):
                if isinstance(result, BaseException):
                    raise result
                replies[n] = result
        return replies

    async def scan(self, pattern: bytes) -> AsyncIterator[list[bytes]]:
        """The keys that match, from every primary, in batches. A key can come twice."""
        for slot in map(self._owners.index, self.topology.primaries()):
            at = None
            while at != b"0":
                command = (b"SCAN", at or 0, b"MATCH", pattern, b"COUNT", SCANNED_AT_ONCE)
                at, found = await self.call(slot, command)
                yield found

    async def _set_clock(self) -> None:
        """In a Cluster, every process follows the primary of the first slot."""
        await self.clock.set_by([self._owners[0].plain])

    async def _retry(self, slot: int, command: RedisCommand, reply: Any) -> Any:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + RETRY_SECONDS
        pause = 0.002
        resent = False
        node, topology = self._owners[slot], self.topology
        while isinstance(reply, Exception):
            if topology.closed or loop.time() > deadline:
                raise unavailable(reply, node.announced)
            importer = None
            if isinstance(reply, exceptions.DataError):
                raise reply
            if isinstance(reply, exceptions.NoScriptError):
                command = (b"EVAL", _SOURCES[command[1]], *command[2:])
            elif isinstance(reply, exceptions.MovedError):
                topology.clustered = True
                self._owners[slot] = topology.node(reply.host, reply.port, node)
                topology.start_survey()
            elif isinstance(reply, exceptions.AskError):
                importer = topology.node(reply.host, reply.port, node)
                importer.importing = slot
                importer.link.send(ASKING)
            elif isinstance(reply, exceptions.TryAgainError):
                await asyncio.sleep(pause)
                pause = min(2 * pause, 0.1)
            elif isinstance(reply, (*TIMEOUTS, exceptions.ClusterDownError, ReplicasBehind)):
                topology.start_survey()
                raise unavailable(reply, node.announced)
            elif resent or _is_final(reply):
                raise unavailable(reply, node.announced)
            else:
                resent = True
                await topology.survey()
            node = importer or self._owners[slot]
            reply = await node.link.send(command)
        return reply


def _check_version(info: object) -> None:
    found = re.search(rb"redis_version:(\d+)", info) if isinstance(info, bytes) else None
    if found and int(found[1]) < OLDEST_REDIS:
        raise Invalid(f"This is Redis {int(found[1])}. Tussle needs {OLDEST_REDIS} or newer.")


def _is_final(error: Exception) -> bool:
    return isinstance(error, exceptions.ResponseError) and not isinstance(
        error, exceptions.ReadOnlyError
    )
