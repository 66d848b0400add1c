"""Lets one command at a time work on each encounter in this process.

The store's version check would keep them right without this, but all except one would waste a try.
"""

import asyncio

from tussle.errors import StoreUnavailable

WAIT_SECONDS = 15


class Queues:
    def __init__(self) -> None:
        self._waiting: dict[str, list[asyncio.Future[None]]] = {}

    def enter(self, encounter: str) -> bool:
        """Whether it was free. If not, `wait`. Whoever gets the encounter's turn must `leave`."""
        if encounter in self._waiting:
            return False
        self._waiting[encounter] = []
        return True

    async def wait(self, encounter: str) -> None:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting[encounter].append(turn)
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
            if not (turn := queue.pop(0)).done():
                turn.set_result(None)
                return
        del self._waiting[encounter]
