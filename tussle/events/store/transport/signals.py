"""Hears of appends by any process, on one connection for each server however many tasks wait.

An append publishes on shard channels named as the keys that it changed are: the fight's stream, the
partition's feed and, if it sets the partition's earliest deadline, `due`. No replica is waited for.
A signal is only a hint to look again, so a lost connection rings everyone who depended on it.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as Disconnected
from redis.exceptions import NoPermissionError

from tussle.events.store.transport.failures import (
    NO_PERMISSION,
    TIMEOUTS,
    Cause,
    RedisFailure,
    unavailable,
)
from tussle.events.store.transport.links import connect, pack
from tussle.events.store.transport.servers import Servers
from tussle.events.store.transport.topology import Node

log = logging.getLogger(__name__)

# A channel outlives its last waiter by this much, because most waiters come straight back.
LINGER_SECONDS = 1.0
ATTEMPTS = 3

NO_CHANNELS = Cause(
    "The Redis user may not use Tussle's channels (its ACL needs &PREFIX:*, such as &tussle:*, and "
    "+@pubsub)",
    advice="Change it with ACL SETUSER",
)

Channels = Mapping[bytes, int]
"""The slot of each channel."""


class Wakeup(asyncio.Event):
    """Set by a signal. `heard` has each channel's last message, or None if some may be lost."""

    def __init__(self) -> None:
        super().__init__()
        self.heard: dict[bytes, bytes | None] = {}


class Signals:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers
        self._wakeups: dict[bytes, set[Wakeup]] = {}
        self._listeners: dict[Node, _Listener] = {}
        self._forbidden = False
        self._closed = False

    @contextmanager
    def wakeup(self, channels: Channels) -> Iterator[Wakeup]:
        wakeup = Wakeup()
        for channel in channels:
            self._wakeups.setdefault(channel, set()).add(wakeup)
        try:
            yield wakeup
        finally:
            for channel in channels:
                self._wakeups[channel].discard(wakeup)
                if not self._wakeups[channel]:
                    del self._wakeups[channel]

    async def subscribe(self, channels: Channels) -> None:
        """Once this returns, every append on these channels sets their wakeups."""
        failure: Exception = Disconnected()
        for _ in range(ATTEMPTS):
            if self._closed or isinstance(failure, TIMEOUTS):
                break
            asked = [self._listener(slot).subscribe(name) for name, slot in channels.items()]
            if waiting := [each for each in asked if not each.done()]:
                await asyncio.wait(waiting)
            failures = [error for each in asked if (error := each.result())]
            failure = failures[0] if failures else failure
            forbidden = isinstance(failure, NoPermissionError)
            if forbidden and not self._forbidden:
                log.error("Nothing can wait for events. %s.", NO_CHANNELS.text)
            self._forbidden = forbidden
            if forbidden:
                raise RedisFailure(NO_CHANNELS)
            if not failures:
                return
            await self._servers.topology.survey()
        raise unavailable(failure)

    async def probe(self, channels: Channels) -> None:
        """Raises unless this user may publish and listen. An append ignores a failed publish."""
        try:
            await self._servers.call_all(
                (slot, (b"SPUBLISH", name, b"")) for name, slot in channels.items()
            )
        except RedisFailure as failure:
            denied = failure.cause.text.startswith(NO_PERMISSION.text)
            raise RedisFailure(NO_CHANNELS) if denied else failure from None
        await self.subscribe(channels)

    async def close(self) -> None:
        self._closed = True
        for listener in list(self._listeners.values()):
            await listener.close()

    def _listener(self, slot: int) -> "_Listener":
        node = self._servers.topology.owners[slot]
        if node not in self._listeners or self._listeners[node].ended:
            is_primary = partial(self._servers.topology.is_primary, node)
            self._listeners[node] = _Listener(node, self._wakeups, is_primary)
        return self._listeners[node]


class _Listener:
    """One subscribed connection. It ends at its first error, at a failover, or when unused."""

    def __init__(
        self, node: Node, wakeups: Mapping[bytes, set[Wakeup]], is_primary: Callable[[], bool]
    ) -> None:
        self.ended = False
        self._wakeups = wakeups
        self._is_primary = is_primary
        self._timeout = node.plain.timeout
        self._channels: dict[bytes, asyncio.Future[Exception | None]] = {}
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._silence = 0.0
        self._task = asyncio.create_task(self._serve(node.connection()))

    def subscribe(self, channel: bytes) -> asyncio.Future[Exception | None]:
        if channel not in self._channels:
            self._channels[channel] = asyncio.get_running_loop().create_future()
            self._outbox.put_nowait(pack((b"SSUBSCRIBE", channel)))
        return self._channels[channel]

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._end(Disconnected())

    async def _serve(self, connection: AbstractConnection) -> None:
        failure: Exception = Disconnected()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._tend())
                await connect(connection, self._timeout)
                tasks.create_task(self._write(connection))
                tasks.create_task(self._read(connection))
        except Exception as error:
            failure = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        finally:
            self._end(failure)
            with suppress(Exception):
                await connection.disconnect(nowait=True)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            commands = [await self._outbox.get()]
            commands += [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
            if not connection.is_connected:
                raise Disconnected
            await connection.send_packed_command(b"".join(commands), check_health=False)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            kind, channel, *message = await connection.read_response()
            self._silence = 0
            subscription = self._channels.get(channel)
            if kind == b"smessage":
                self._ring(channel, message[0])
            elif kind == b"ssubscribe" and subscription and not subscription.done():
                subscription.set_result(None)
            elif kind == b"sunsubscribe" and subscription and subscription.done():
                del self._channels[channel]  # Nobody asked for this: the slot has moved.
                self._ring(channel, None)

    async def _tend(self) -> None:
        """Drops the channels that nobody waits on, and notices a server that went silent."""
        while True:
            await asyncio.sleep(LINGER_SECONDS)
            for channel, subscription in list(self._channels.items()):
                if subscription.done() and channel not in self._wakeups:
                    del self._channels[channel]
                    self._outbox.put_nowait(pack((b"SUNSUBSCRIBE", channel)))
            if not self._channels or not self._is_primary():
                raise Disconnected
            if self._silence >= self._timeout:
                raise TimeoutError
            self._silence += LINGER_SECONDS
            self._outbox.put_nowait(pack((b"PING",)))

    def _end(self, failure: Exception) -> None:
        self.ended = True
        for channel, subscription in self._channels.items():
            if not subscription.done():
                subscription.set_result(failure)
            self._ring(channel, None)
        self._channels.clear()

    def _ring(self, channel: bytes, message: bytes | None) -> None:
        for wakeup in self._wakeups.get(channel, ()):
            wakeup.heard[channel] = message
            wakeup.set()
