"""Hears of appends by any process, on one connection for each server however many tasks wait.

An append publishes on two shard channels, named as the fight's stream and the partition's feed are.
A signal is only a hint to look again, so a lost connection rings everyone who depended on it.
"""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as Disconnected

from tussle.events.store.failures import TIMEOUTS, unavailable
from tussle.events.store.links import Link
from tussle.events.store.servers import Servers, pack

# A channel outlives its last waiter by this much, because most waiters come straight back.
LINGER_SECONDS = 1.0
ATTEMPTS = 3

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
        self._listeners: dict[Link, _Listener] = {}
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
            if not failures:
                return
            failure = failures[0]
            await self._servers.survey()
        raise unavailable(failure)

    async def close(self) -> None:
        self._closed = True
        for listener in list(self._listeners.values()):
            await listener.close()

    def _listener(self, slot: int) -> "_Listener":
        link = self._servers.owner(slot)
        if link not in self._listeners or self._listeners[link].ended:
            self._listeners[link] = _Listener(link, self._wakeups, self._servers.timeout)
        return self._listeners[link]


class _Listener:
    """One subscribed connection. It ends at its first error, or when nobody needs it."""

    def __init__(self, link: Link, wakeups: Mapping[bytes, set[Wakeup]], timeout: float) -> None:
        self.ended = False
        self._wakeups = wakeups
        self._timeout = timeout
        self._channels: dict[bytes, asyncio.Future[Exception | None]] = {}
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._silence = 0.0
        self._task = asyncio.create_task(self._serve(link.connection()))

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
            async with asyncio.timeout(self._timeout):
                await connection.connect_check_health()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(connection))
                tasks.create_task(self._read(connection))
                tasks.create_task(self._tend())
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
            if not self._channels:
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
