"""Takes each command to the server that owns its slot, and retries what is worth retrying.

redis-py supplies the connections. Its clients take one connection for each concurrent command, and
its pipelines cannot merge the commands of separate tasks, so the routing is here.
"""

import asyncio
import re
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha1
from typing import Any, Self, cast

import hiredis
from redis import exceptions
from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tussle.errors import Invalid
from tussle.events.store.failures import TIMEOUTS, unavailable
from tussle.events.store.keys import SLOTS
from tussle.events.store.links import Link

Word = bytes | str | int | float
RedisCommand = tuple[Word, ...]
Address = tuple[str, int]

OLDEST_REDIS = 7  # For shard channels.
REPLY_SECONDS = 4.0
RETRY_SECONDS = 3.0

pack = cast(Callable[[RedisCommand], bytes], hiredis.pack_command)

_SOURCES: dict[Word, str] = {}


class Script:
    """A Lua script. A server that does not know it gets the source."""

    def __init__(self, source: str) -> None:
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest().encode()
        _SOURCES[self.sha] = source

    def __call__(self, keys: tuple[bytes, ...], *args: Word) -> RedisCommand:
        return (b"EVALSHA", self.sha, len(keys), *keys, *args)


class Servers:
    """One Redis, the primaries of a Cluster, or fakeredis.

    A command whose connection breaks is sent once more, so every command must be safe to repeat.
    """

    def __init__(self, url: str | None) -> None:
        self.in_memory = url is None
        self.clustered = False
        self._connection, self.timeout = _in_memory() if url is None else _from_url(url)
        self._first = Link(self._connection, self.timeout)
        self._nodes: dict[Address, Link] = {}
        self._owners = [self._first] * SLOTS
        self._survey: asyncio.Task[None] | None = None
        self._closed = False

    @classmethod
    async def open(cls, url: str | None) -> Self:
        servers = cls(url)
        try:
            await servers.call(0, (b"PING",))
            if url is not None:
                _check_version(await servers._first.send(pack((b"INFO", b"server"))))
                slots = await servers._first.send(pack((b"CLUSTER", b"SLOTS")))
                if isinstance(slots, list):
                    servers.clustered = True
                    servers._learn(slots, servers._first)
                elif not isinstance(slots, exceptions.ResponseError):
                    raise unavailable(slots)
        except BaseException:
            await servers.close()
            raise
        return servers

    async def close(self) -> None:
        self._closed = True
        if self._survey:
            self._survey.cancel()
        for link in [self._first, *self._nodes.values()]:
            await link.close()

    def owner(self, slot: int) -> Link:
        return self._owners[slot]

    async def call(self, slot: int, command: RedisCommand) -> Any:
        """The reply as RESP2 gives it. Raises StoreUnavailable for any error."""
        reply = await self._owners[slot].send(pack(command))
        if isinstance(reply, Exception):
            return await self._retry(slot, command, reply)
        return reply

    async def call_all(self, calls: Iterable[tuple[int, RedisCommand]]) -> list[Any]:
        """Many independent calls in one round trip."""
        sent = [(slot, command, self._owners[slot].send(pack(command))) for slot, command in calls]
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
        """Every primary's reply, or the error that it gave."""
        return [await link.send(pack(command)) for link in dict.fromkeys(self._owners)]

    async def survey(self) -> None:
        """Asks a Cluster who owns which slot now."""
        if survey := self._start_survey():
            await asyncio.wait([survey])

    async def _retry(self, slot: int, command: RedisCommand, reply: Any) -> Any:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + RETRY_SECONDS
        pause = 0.002
        resent = False
        while isinstance(reply, Exception):
            if self._closed or loop.time() > deadline:
                raise unavailable(reply)
            link = None
            if isinstance(reply, exceptions.NoScriptError):
                command = (b"EVAL", _SOURCES[command[1]], *command[2:])
            elif isinstance(reply, exceptions.MovedError):
                self.clustered = True
                self._owners[slot] = self._node(reply.host, reply.port, self._owners[slot])
                self._start_survey()
            elif isinstance(reply, exceptions.AskError):
                link = self._node(reply.host, reply.port, self._owners[slot])
                link.send(pack((b"ASKING",)))
            elif isinstance(reply, exceptions.TryAgainError):
                await asyncio.sleep(pause)
                pause = min(2 * pause, 0.1)
            elif isinstance(reply, (*TIMEOUTS, exceptions.ClusterDownError)):
                self._start_survey()
                raise unavailable(reply)
            elif resent or _is_final(reply):
                raise unavailable(reply)
            else:
                resent = True
                await self.survey()
            reply = await (link or self._owners[slot]).send(pack(command))
        return reply

    def _start_survey(self) -> asyncio.Task[None] | None:
        if self.clustered and not self._closed and (self._survey is None or self._survey.done()):
            self._survey = asyncio.create_task(self._ask_for_slots())
        return self._survey

    async def _ask_for_slots(self) -> None:
        """All nodes are asked at once, since the one that failed may hang."""
        command = pack((b"CLUSTER", b"SLOTS"))
        asked = {link.send(command): link for link in [self._first, *self._nodes.values()]}
        while asked:
            done, _ = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
            for reply in done:
                link = asked.pop(reply)
                if isinstance(slots := reply.result(), list) and slots:
                    self._learn(slots, link)
                    return

    def _learn(self, slots: list[Any], informant: Link) -> None:
        for first, last, *nodes in slots:
            # Replicas are remembered too: after a failover they may be the only ones to ask.
            links = [self._node((node[0] or b"").decode(), node[1], informant) for node in nodes]
            self._owners[first : last + 1] = links[:1] * (last + 1 - first)

    def _node(self, host: str, port: int, informant: Link) -> Link:
        # An empty host means the one on which the informant was reached.
        host = host or getattr(informant.connection(), "host", "")
        if (host, port) not in self._nodes:
            connection = partial(self._connection, host=host, port=port)
            self._nodes[host, port] = Link(connection, self.timeout)
        return self._nodes[host, port]


def _check_version(info: object) -> None:
    found = re.search(rb"redis_version:(\d+)", info) if isinstance(info, bytes) else None
    if found and int(found[1]) < OLDEST_REDIS:
        raise Invalid(f"This is Redis {int(found[1])}. Tussle needs {OLDEST_REDIS} or newer.")


def _is_final(error: Exception) -> bool:
    return isinstance(error, exceptions.ResponseError) and not isinstance(
        error, exceptions.ReadOnlyError
    )


def _in_memory() -> tuple[Callable[..., AbstractConnection], float]:
    from fakeredis import FakeServer  # Slow to import, and unused with a real server.
    from fakeredis.aioredis import FakeAsyncRedisConnection

    server = FakeServer()
    return partial(FakeAsyncRedisConnection, server=server, protocol=2, socket_timeout=None), 60.0


def _from_url(url: str) -> tuple[Callable[..., AbstractConnection], float]:
    try:
        options: dict[str, Any] = dict(parse_url(url.strip()))
        kind = options.pop("connection_class", Connection)
        timeout = options.get("socket_timeout") or REPLY_SECONDS
        # The links keep the time and this module retries, for a whole batch at once.
        options |= {
            "protocol": 2,
            "decode_responses": False,
            "socket_timeout": None,
            "retry": Retry(NoBackoff(), 0),
        }
        kind(**options)
    except (ValueError, TypeError, OSError, exceptions.RedisError):
        # The error's own text can quote the password.
        raise Invalid(
            "The Redis URL is not valid. Write redis://[USER:PASSWORD@]HOST[:PORT][/DB], "
            "rediss://... for TLS or unix:///PATH, and percent-encode the password. "
            "Its query takes redis-py's connection options."
        ) from None
    return partial(kind, **options), timeout
