"""Runs the rules back to back for all the commands that are ready.

That keeps the rules' code in the processor's caches, and likewise the code before and after them.
"""

import asyncio
from collections.abc import Callable

from tussle.service.slow_lane import called


class Batches:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[asyncio.Future[None], Callable[[], None]] = {}

    def run(self, work: Callable[[], None]) -> asyncio.Future[None]:
        """Does the work in the event loop's next turn, unless it has been cancelled by then."""
        if not self._waiting:
            self._loop.call_soon(self._run_all)
        done = self._loop.create_future()
        self._waiting[done] = work
        return done

    def _run_all(self) -> None:
        batch, self._waiting = self._waiting, {}
        for done, work in batch.items():
            if not done.cancelled():
                try:
                    done.set_result(called(work))
                except Exception as error:
                    done.set_exception(error)
