"""Runs work whose cost a caller controls, so that it cannot hold up players' commands.

The work runs in a thread, a piece at a time and in the order of asking. While commands are under
way, the next piece waits for them, though not for ever. Some pieces cannot be cut short, such as
the search for a way round a wall, so urgent ones may overtake them in a second thread. Work that is
always long, such as looking ahead, has a lane and a thread of its own, so that nothing else waits
behind it. There are no more threads, because each takes its share of the interpreter from the event
loop.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import partial
from time import thread_time
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")

SLICE_SECONDS = 0.005
GIVE_WAY_SECONDS = 0.02
OVERTAKE_AFTER_SECONDS = 0.01

_threads = ThreadPoolExecutor(2, "tussle-slow-lane")
_thread_for_long_work = ThreadPoolExecutor(1, "tussle-long-work")


async def run(work: Callable[[], T], *, urgent: bool = False, long: bool = False) -> T:
    """Does one piece of work. An `urgent` piece, which a player waits for, goes before the rest.

    A `long` piece waits only for other long ones, and only they wait for it.
    """
    lanes = _lanes()
    result: T = await (lanes.long if long else lanes.usual).add(work, urgent)
    return result


async def collect(items: Iterable[T], *, urgent: bool = False) -> list[T]:
    """Drains a lazy iterable in slices. Only the first slice can be `urgent`."""
    found: list[T] = []
    remaining = iter(items)

    def one_slice() -> bool:
        until = thread_time() + SLICE_SECONDS
        for item in remaining:
            found.append(item)
            if thread_time() > until:
                return True
        return False

    while await run(one_slice, urgent=urgent):
        urgent = False
    return found


def giving_way() -> AbstractContextManager[None]:
    """Marks a command as under way."""
    return _lanes()


_Piece = tuple[Callable[[], Any], asyncio.Future[Any]]


class _Lanes:
    """Those of one event loop. As a context, it is a command under way."""

    def __init__(self) -> None:
        self.commands = 0
        self.usual, self.long = _Lane(self, _threads), _Lane(self, _thread_for_long_work)

    def __enter__(self) -> None:
        self.commands += 1

    def __exit__(self, *_: object) -> None:
        self.commands -= 1
        if not self.commands:
            self.usual.wake()
            self.long.wake()


class _Lane:
    def __init__(self, lanes: _Lanes, threads: ThreadPoolExecutor) -> None:
        self._lanes, self._threads = lanes, threads
        self._urgent: deque[_Piece] = deque()
        self._others: deque[_Piece] = deque()
        self._serving: asyncio.Task[None] | None = None
        self._woken: asyncio.Event | None = None

    def add(self, work: Callable[[], Any], urgent: bool) -> asyncio.Future[Any]:
        result = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._others).append((work, result))
        self._serving = self._serving or asyncio.create_task(self._serve())
        if urgent:
            self.wake()
        return result

    def wake(self) -> None:
        if self._woken:
            self._woken.set()

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._urgent or self._others:
                # One of the others gets its turn this often, however many commands come.
                until = loop.time() + GIVE_WAY_SECONDS
                while loop.time() < until and (self._urgent or self._giving_way()):
                    await (self._do(self._urgent) if self._urgent else self._sleep(until))
                await self._do(self._others)
        finally:
            self._serving = None

    def _giving_way(self) -> bool:
        return bool(self._lanes.commands and self._others)

    async def _sleep(self, until: float | None) -> None:
        self._woken = asyncio.Event()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(until):
                    await self._woken.wait()
        finally:
            self._woken = None

    async def _do(self, pieces: deque[_Piece]) -> None:
        if running := _start_next(pieces, self._threads):
            await asyncio.wait([running], timeout=OVERTAKE_AFTER_SECONDS)
            running.add_done_callback(lambda _: self.wake())
            while not running.done():
                overtaking = _start_next(self._urgent, self._threads)
                await (asyncio.wait([overtaking]) if overtaking else self._sleep(None))


def _start_next(pieces: deque[_Piece], threads: ThreadPoolExecutor) -> asyncio.Future[Any] | None:
    """Starts the first that is still wanted."""
    while pieces:
        work, result = pieces.popleft()
        if not result.cancelled():
            running = asyncio.wrap_future(threads.submit(_called, work))
            running.add_done_callback(partial(_pass_on, result))
            return running
    return None


def _pass_on(result: asyncio.Future[Any], done: asyncio.Future[Any]) -> None:
    error = done.exception()
    if not result.cancelled():
        result.set_exception(error) if error else result.set_result(done.result())


def _called(work: Callable[[], T]) -> T:
    try:
        return work()
    except StopIteration as error:  # No future can hold one, and its task would wait for ever.
        raise RuntimeError("The work raised StopIteration.") from error


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, _Lanes] = WeakKeyDictionary()


def _lanes() -> _Lanes:
    loop = asyncio.get_running_loop()
    return _by_loop.get(loop) or _by_loop.setdefault(loop, _Lanes())
