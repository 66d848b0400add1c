"""One connection that all tasks share: commands that are ready together travel together."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, cast

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as Disconnected
from redis.exceptions import DataError, ReadOnlyError, ResponseError

from tussle.events.store.transport.failures import HungUp, is_hang_up

Word = bytes | str | int | float
RedisCommand = tuple[Word, ...]

pack = cast(Callable[[RedisCommand], bytes], hiredis.pack_command)

ASKING = (b"ASKING",)

# Callers get their replies in groups of this size, so that Redis works on the next commands of one
# group while Python serves another.
GROUP = 24


class Link:
    """Sends commands in order. It connects when it is first needed, and after a failure."""

    def __init__(self, connection: Callable[[], AbstractConnection], timeout: float) -> None:
        self.connection = connection
        self.timeout = timeout
        self._loop = asyncio.get_running_loop()
        self._unsent: dict[asyncio.Future[Any], RedisCommand] = {}
        self._work = asyncio.Event()
        self._session: asyncio.Task[None] | None = None
        self._closed = False

    def send(self, command: RedisCommand) -> asyncio.Future[Any]:
        """The reply. A failure is the future's result, never raised."""
        reply = self._loop.create_future()
        if self._closed:
            reply.set_result(Disconnected())
            return reply
        if not self._unsent:
            self._work.set()
            if self._session is None:
                self._session = self._loop.create_task(self._serve())
        self._unsent[reply] = command
        return reply

    def hang_up(self) -> None:
        """Fails all that it holds, as a broken connection does."""
        if session := self._session:
            self._loop.call_soon(session.cancel)  # By then it has started, and so will clean up.

    async def close(self) -> None:
        self._closed = True
        if session := self._session:
            session.cancel()
            await asyncio.wait([session])
        fail(self._unsent, Disconnected())

    async def _serve(self) -> None:
        sent: asyncio.Queue[list[asyncio.Future[Any]]] = asyncio.Queue()
        failure: Exception = Disconnected()
        connection = None
        try:
            connection = self.connection()
            await connect(connection, self.timeout)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(connection, sent))
                tasks.create_task(self._read(connection, sent))
        except Exception as error:
            failure = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        finally:
            self._session = None
            while not sent.empty():
                fail(sent.get_nowait(), failure)
            fail(self._unsent, failure)
            self._unsent = {}
            if connection:
                with suppress(Exception):
                    await connection.disconnect(nowait=True)

    async def _write(
        self, connection: AbstractConnection, sent: asyncio.Queue[list[asyncio.Future[Any]]]
    ) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            if not connection.is_connected:  # redis-py would reconnect, with nobody reading.
                raise Disconnected
            packed, self._unsent = _packed(self._unsent), {}
            if packed:
                sent.put_nowait(list(packed))
                await connection.send_packed_command(b"".join(packed.values()), check_health=False)

    async def _read(
        self, connection: AbstractConnection, sent: asyncio.Queue[list[asyncio.Future[Any]]]
    ) -> None:
        while True:
            replies = await sent.get()
            try:
                for start in range(0, len(replies), GROUP):
                    if start:
                        await asyncio.sleep(0)
                    async with asyncio.timeout(self.timeout):
                        for reply in replies[start : start + GROUP]:
                            try:
                                result = await connection.read_response()
                            except ReadOnlyError:
                                raise  # After a failover, a new connection may find the primary.
                            except ResponseError as error:
                                result = error
                            if not reply.done():
                                reply.set_result(result)
            except BaseException:
                sent.put_nowait(replies)
                raise


def _packed(
    commands: dict[asyncio.Future[Any], RedisCommand],
) -> dict[asyncio.Future[Any], bytes]:
    """Packing a batch in one go takes a third of the time of packing each as it comes."""
    packed = {}
    for reply, command in commands.items():
        try:
            packed[reply] = pack(command)
        except (TypeError, ValueError) as error:  # It must not take the others with it.
            fail([reply], DataError(type(error).__name__))
    return packed


async def connect(connection: AbstractConnection, timeout: float) -> None:
    try:
        async with asyncio.timeout(timeout):
            await connection.connect_check_health()
    except Disconnected as error:
        if is_hang_up(error):
            raise HungUp from error
        raise


def fail(replies: Iterable[asyncio.Future[Any]], failure: Exception) -> None:
    for reply in replies:
        if not reply.done():
            reply.set_result(failure)
