"""Takes each command to the server that owns its slot, and retries what is worth retrying.

redis-py supplies the connections. Its clients take one connection for each concurrent command, and
its pipelines cannot merge the commands of separate tasks, so the routing is here.
"""

import asyncio
import random
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha1
from typing import Any, Self

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from tussle.errors import Invalid
from tussle.events.store import urls
from tussle.events.store.failures import (
    TIMEOUTS,
    Announced,
    RedisFailure,
    ReplicasBehind,
    unavailable,
)
from tussle.events.store.keys import SLOTS, tag_in
from tussle.events.store.links import ASKING, Link
from tussle.events.store.links import RedisCommand as RedisCommand
from tussle.events.store.links import Word as Word
from tussle.events.store.replicas import ConfirmedLink
from tussle.events.store.sentinels import Address, Sentinels

OLDEST_REDIS = 7  # For shard channels.
RETRY_SECONDS = 3.0
SENTINEL_SECONDS = 1.0

_SOURCES: dict[Word, str] = {}


class Script:
    """A Lua script. A server that does not know it gets the source."""

    def __init__(self, source: str) -> None:
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest().encode()
        _SOURCES[self.sha] = source

    def __call__(self, keys: tuple[bytes, ...], *args: Word) -> RedisCommand:
        return (b"EVALSHA", self.sha, len(keys), *keys, *args)


class Node:
    """One server. `link` carries data, and `plain` questions about the server itself.

    They are one link, unless data must wait for replicas. `urgent` is a second like `link`.
    """

    def __init__(
        self,
        connection: Callable[[], AbstractConnection],
        timeout: float,
        announced: Announced | None = None,
    ) -> None:
        self.connection = connection
        self.announced = announced
        self.plain = Link(connection, timeout)
        self.link: Link | ConfirmedLink = self.plain
        self.urgent: Link | ConfirmedLink = Link(connection, timeout)
        self.importing = 0
        """The last slot that was sent here while it moved."""


class Servers:
    """One Redis, the primary that Sentinels name, the primaries of a Cluster, or fakeredis.

    A command whose connection breaks is sent once more, so every command must be safe to repeat.
    """

    def __init__(self, url: str | None) -> None:
        self.in_memory = url is None
        self.clustered = False
        self.replicas = 0
        endpoint = urls.in_memory() if url is None else urls.from_url(url)
        self._connection, self.timeout, self._sentinels = endpoint
        self._first = Node(self._connection, self.timeout)
        self._nodes: dict[Address, Node] = {}
        self._owners = [self._first] * SLOTS
        self._mark_prefix = b""
        self._survey: asyncio.Task[None] | None = None
        self._watch: asyncio.Task[None] | None = None
        self._closed = False

    @classmethod
    async def open(cls, url: str | None) -> Self:
        servers = cls(url)
        try:
            if servers._sentinels:
                await servers._follow(servers._sentinels)
                servers._watch = asyncio.create_task(servers._keep_surveying())
            await servers.call(0, (b"PING",))
            if url is not None:
                node = servers.owner(0)
                _check_version(await node.plain.send((b"INFO", b"server")))
                slots = await node.plain.send((b"CLUSTER", b"SLOTS"))
                if isinstance(slots, list):
                    servers.clustered = True
                    servers._learn(slots, node)
                elif not isinstance(slots, exceptions.ResponseError):
                    raise unavailable(slots)
        except BaseException:
            await servers.close()
            raise
        return servers

    async def close(self) -> None:
        self._closed = True
        if tasks := [task for task in (self._watch, self._survey) if task]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for node in [self._first, *self._nodes.values()]:
            for link in (node.link, node.urgent, node.plain):
                await link.close()
        if self._sentinels:
            await self._sentinels.close()

    def wait_for_replicas(self, replicas: int, prefix: bytes) -> None:
        """From now on a call returns only once so many replicas hold all that it wrote or read."""
        self.replicas, self._mark_prefix = replicas, prefix
        for node in [self._first, *self._nodes.values()]:
            self._confirm_on(node)

    def owner(self, slot: int) -> Node:
        return self._owners[slot]

    def is_primary(self, node: Node) -> bool:
        return node in self._owners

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

    async def ask_each(self, command: RedisCommand) -> list[Any]:
        """Every primary's reply, or the error that it gave. It waits for no replica."""
        return [await node.plain.send(command) for node in dict.fromkeys(self._owners)]

    async def survey(self) -> None:
        """Asks a Cluster who owns which slot now, or Sentinels who the primary is."""
        if survey := self._start_survey():
            await asyncio.wait([survey])

    async def _retry(self, slot: int, command: RedisCommand, reply: Any) -> Any:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + RETRY_SECONDS
        pause = 0.002
        resent = False
        node = self._owners[slot]
        while isinstance(reply, Exception):
            if self._closed or loop.time() > deadline:
                raise unavailable(reply, node.announced)
            importer = None
            if isinstance(reply, exceptions.DataError):
                raise reply
            if isinstance(reply, exceptions.NoScriptError):
                command = (b"EVAL", _SOURCES[command[1]], *command[2:])
            elif isinstance(reply, exceptions.MovedError):
                self.clustered = True
                self._owners[slot] = self._node(reply.host, reply.port, node)
                self._start_survey()
            elif isinstance(reply, exceptions.AskError):
                importer = self._node(reply.host, reply.port, node)
                importer.importing = slot
                importer.link.send(ASKING)
            elif isinstance(reply, exceptions.TryAgainError):
                await asyncio.sleep(pause)
                pause = min(2 * pause, 0.1)
            elif isinstance(reply, (*TIMEOUTS, exceptions.ClusterDownError, ReplicasBehind)):
                self._start_survey()
                raise unavailable(reply, node.announced)
            elif resent or _is_final(reply):
                raise unavailable(reply, node.announced)
            else:
                resent = True
                await self.survey()
            node = importer or self._owners[slot]
            reply = await node.link.send(command)
        return reply

    def _start_survey(self) -> asyncio.Task[None] | None:
        if not self._closed and (self._survey is None or self._survey.done()):
            if self._sentinels:
                self._survey = asyncio.create_task(self._ask_sentinels(self._sentinels))
            elif self.clustered:
                self._survey = asyncio.create_task(self._ask_for_slots())
        return self._survey

    async def _keep_surveying(self) -> None:
        """A primary that Sentinels have replaced goes on answering until they reach it."""
        while True:
            await asyncio.sleep(SENTINEL_SECONDS)
            await self.survey()

    async def _ask_sentinels(self, sentinels: Sentinels) -> None:
        with suppress(RedisFailure):  # The last primary that they named may well be working.
            await self._follow(sentinels)

    async def _follow(self, sentinels: Sentinels) -> None:
        primary = self._node(*await sentinels.primary(), self._first)
        if primary is not self._owners[0]:
            self._owners[:] = [primary] * SLOTS

    async def _ask_for_slots(self) -> None:
        """All nodes are asked at once, since the one that failed may hang."""
        command = (b"CLUSTER", b"SLOTS")
        asked = {node.plain.send(command): node for node in [self._first, *self._nodes.values()]}
        while asked:
            done, _ = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
            for reply in done:
                node = asked.pop(reply)
                if isinstance(slots := reply.result(), list) and slots:
                    self._learn(slots, node)
                    return

    def _learn(self, slots: list[Any], informant: Node) -> None:
        for first, last, *holders in slots:
            # Replicas are remembered too: after a failover they may be the only ones to ask.
            nodes = [self._node((each[0] or b"").decode(), each[1], informant) for each in holders]
            self._owners[first : last + 1] = nodes[:1] * (last + 1 - first)

    def _node(self, host: str, port: int, informant: Node) -> Node:
        # An empty host means the one on which the informant was reached.
        host = host or getattr(informant.connection(), "host", "")
        if (host, port) not in self._nodes:
            by = "the Sentinels" if self._sentinels else "the Cluster"
            connection = partial(self._connection, host=host, port=port)
            node = Node(connection, self.timeout, Announced(f"{host}:{port}", by))
            self._nodes[host, port] = node
            self._confirm_on(node)
        return self._nodes[host, port]

    def _confirm_on(self, node: Node) -> None:
        if self.replicas:
            mark_key = partial(self._mark_key, node)
            links = (Link(node.connection, self.timeout) for _ in range(2))
            node.link, node.urgent = (
                ConfirmedLink(link, self.replicas, mark_key, self.clustered) for link in links
            )

    async def _mark_key(self, node: Node) -> bytes:
        """In any slot of the node. A new node has none but the one that it is importing."""
        slot = 0
        if self.clustered:
            await self.survey()
            owned = [slot for slot, owner in enumerate(self._owners) if owner is node]
            slot = random.choice(owned) if owned else node.importing
        return b"%s:{%s}:mark" % (self._mark_prefix, tag_in(slot))


def _check_version(info: object) -> None:
    found = re.search(rb"redis_version:(\d+)", info) if isinstance(info, bytes) else None
    if found and int(found[1]) < OLDEST_REDIS:
        raise Invalid(f"This is Redis {int(found[1])}. Tussle needs {OLDEST_REDIS} or newer.")


def _is_final(error: Exception) -> bool:
    return isinstance(error, exceptions.ResponseError) and not isinstance(
        error, exceptions.ReadOnlyError
    )
