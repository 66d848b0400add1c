"""Lets one command at a time work on each encounter in this process.

The store's version check would keep them right without this, but all except one would waste a try.
"""

import asyncio
from collections import deque

from tussle.errors import StoreUnavailable

WAIT_SECONDS = 15


class Queues:
    def __init__(self) -> None:
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    async def enter(self, encounter: str) -> None:
        """Waits for the encounter's turn. Whoever gets it must `leave`."""
        if (queue := self._waiting.get(encounter)) is None:
            self._waiting[encounter] = deque()
            return
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await turn
        except (TimeoutError, asyncio.CancelledError) as error:
            if not turn.cancelled():
                self.leave(encounter)
            if isinstance(error, TimeoutError):
                raise StoreUnavailable("Earlier commands are still waiting. Try again.") from None
            raise

    def leave(self, encounter: str) -> None:
        queue = self._waiting[encounter]
        while queue:
            if not (turn := queue.popleft()).done():
                turn.set_result(None)
                return
        del self._waiting[encounter]
