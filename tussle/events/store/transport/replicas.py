"""Holds back every reply from a primary until its replicas have all that the reply could show.

`WAIT` covers only its own connection's writes, but a read or a retry can see anyone's. So each
batch of commands ends with a write of no consequence, the mark, and then one `WAIT`. Replicas take
writes in order, so one that has the mark has everything before it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from redis import exceptions

from tussle.events.store.transport.failures import ReplicasBehind
from tussle.events.store.transport.links import ASKING, Link, RedisCommand, fail

MARK_ATTEMPTS = 4

# It leaves no key, costs the primary no disk sync, and runs in a Redis that is out of memory.
MARK = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
return redis.call('DEL', KEYS[1])
"""


class ConfirmedLink:
    """Sends as a `Link` does, on a link that is its alone, one batch at a time.

    `mark_key` gives a key that this server may write, and is asked again when its slot has moved.
    """

    def __init__(
        self, link: Link, replicas: int, mark_key: Callable[[], Awaitable[bytes]], clustered: bool
    ) -> None:
        self._clustered = clustered
        self._link = link
        self._replicas = replicas
        self._mark_key = mark_key
        self._mark: RedisCommand = ()
        # A command may wait for the batch before its own, and both must fit in the time allowed.
        self._wait = (b"WAIT", replicas, max(1, round(link.timeout * 500)))
        self._loop = asyncio.get_running_loop()
        self._commands: list[RedisCommand] = []
        self._replies: list[asyncio.Future[Any]] = []
        self._task: asyncio.Task[None] | None = None
        self._behind = False

    def send(self, command: RedisCommand) -> asyncio.Future[Any]:
        """The reply. A failure is the future's result, never raised."""
        reply = self._loop.create_future()
        if self._behind:
            reply.set_result(ReplicasBehind())
            return reply
        self._commands.append(command)
        self._replies.append(reply)
        if self._task is None:
            self._task = self._loop.create_task(self._serve())
        return reply

    def hang_up(self) -> None:
        self._link.hang_up()

    async def close(self) -> None:
        await self._link.close()
        if self._task:
            await asyncio.wait([self._task])

    async def _serve(self) -> None:
        try:
            while self._commands:
                self._mark = self._mark or await self._new_mark()
                commands, replies = self._commands, self._replies
                self._commands, self._replies = [], []
                results = [self._link.send(command) for command in commands]
                failure = await self._confirm(results)
                for reply, result in zip(replies, results, strict=True):
                    if not reply.done():
                        reply.set_result(failure or result.result())
                if failure:
                    fail(self._replies, failure)
                    self._commands, self._replies = [], []
                if isinstance(failure, ReplicasBehind):
                    await self._refuse_until_caught_up()
        finally:
            self._task = None

    async def _confirm(self, results: list[asyncio.Future[Any]]) -> Exception | None:
        """Why the results must not be shown, if so.

        A link that breaks fails all that it holds, and it holds only this batch. So a `WAIT` that
        succeeds was answered by the same server, on the same connection, as the commands were.
        """
        for _ in range(MARK_ATTEMPTS):
            if self._clustered:
                self._link.send(ASKING)  # The mark may be in a slot that this node is importing.
            marked, held = self._link.send(self._mark), await self._link.send(self._wait)
            if not isinstance(marked.result(), exceptions.AskError):  # Nor a MovedError, then.
                break
            if not isinstance(held, int):
                break
            if all(isinstance(each.result(), Exception) for each in results):
                self._mark = ()
                return None  # They show nothing, and their redirections must get through.
            self._mark = await self._new_mark()
        for outcome in (held, marked.result()):
            if isinstance(outcome, exceptions.AskError):
                return exceptions.TryAgainError("")
            if isinstance(outcome, Exception):
                return _as_demotion(outcome) if outcome is held else outcome
        return None if held >= self._replicas else ReplicasBehind()

    async def _refuse_until_caught_up(self) -> None:
        """Otherwise callers would wait in line to fail, and pile up writes that nobody may see."""
        self._behind = True
        try:
            while isinstance(held := await self._link.send(self._wait), int):
                if held >= self._replicas:
                    return
        finally:
            self._behind = False

    async def _new_mark(self) -> RedisCommand:
        return (b"EVAL", MARK, 1, await self._mark_key())


def _as_demotion(error: Exception) -> Exception:
    """A primary that has become a replica refuses `WAIT`, and the new one must be looked for."""
    if type(error) is exceptions.ResponseError and "replica" in str(error):
        return exceptions.ReadOnlyError()
    return error
