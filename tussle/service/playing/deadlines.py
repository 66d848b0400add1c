"""Attends to fights whose time has run out.

Every process does this. Where two take the same default, the version check lets one through.
"""

import asyncio
import logging
from contextlib import aclosing

from tussle.errors import StoreUnavailable
from tussle.events.store import Store
from tussle.events.store.keys import Partition
from tussle.events.store.schedule import as_they_fall_due
from tussle.service.playing.referee import Referee
from tussle.service.process.tasks import cancel_all

log = logging.getLogger(__name__)

BATCH = 100
UNAVAILABLE_SECONDS = 1
SET_ASIDE_SECONDS = 30


class Deadlines:
    def __init__(self, store: Store, referee: Referee) -> None:
        self._store = store
        self._referee = referee
        self._taken: set[str] = set()
        """The fights that are being attended to, or are set aside after a failure."""

    async def run(self, partition: Partition) -> None:
        """Each partition runs by itself, so that a server that is down holds up only its own.

        Each fight has a task of its own, so that a long autopilot holds up no other.
        """
        tasks: set[asyncio.Task[None]] = set()
        batches = as_they_fall_due(self._store, partition, BATCH, self._taken)
        try:
            async with aclosing(batches):
                async for due in batches:
                    for id in due:
                        tasks.add(task := asyncio.create_task(self._see_through(id)))
                        task.add_done_callback(tasks.discard)
        except StoreUnavailable:
            await self.sweep(partition)  # It may be only the signals that are out of reach.
            raise
        finally:
            await cancel_all(tasks)

    async def sweep(self, only: Partition | None = None) -> int:
        """Attends once to what is due, and says to how many fights."""
        due = await self._store.due(self._store.clock.now_ms(), BATCH + len(self._taken), only)
        return sum(await asyncio.gather(*map(self._attend, due)))

    async def _see_through(self, id: str) -> None:
        while await self._attend(id):
            pass

    async def _attend(self, id: str) -> bool:
        if id in self._taken:
            return False
        self._taken.add(id)
        # A fight that cannot go on must not keep the others waiting, or fill the log.
        set_aside = 0
        try:
            return await self._referee.attend(id)
        except StoreUnavailable:
            set_aside = UNAVAILABLE_SECONDS
        except Exception:
            log.exception("A deadline could not be taken", extra={"encounter": id})
            set_aside = SET_ASIDE_SECONDS
        finally:
            if set_aside:
                asyncio.get_running_loop().call_later(set_aside, self._taken.discard, id)
            else:
                self._taken.discard(id)
        return False
