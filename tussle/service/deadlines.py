"""Attends to fights whose time has run out.

Every process does this. Where two take the same default, the version check lets one through.
"""

import asyncio
import logging
from time import monotonic

from tussle.errors import StoreUnavailable
from tussle.events.store import Store
from tussle.fight import now_ms
from tussle.service.referee import Referee

log = logging.getLogger(__name__)

INTERVAL_SECONDS = 0.1
BATCH = 100
SET_ASIDE_SECONDS = 30


class Deadlines:
    def __init__(self, store: Store, referee: Referee) -> None:
        self._store = store
        self._referee = referee
        self._set_aside: dict[str, float] = {}

    async def run(self) -> None:
        while True:
            attended = await self.sweep()
            await asyncio.sleep(0 if attended else INTERVAL_SECONDS)

    async def sweep(self) -> int:
        """How many fights it attended to."""
        self._set_aside = {id: end for id, end in self._set_aside.items() if end > monotonic()}
        due = await self._store.due(now_ms(), BATCH + len(self._set_aside))
        attended = [self._attend(id) for id in due if id not in self._set_aside]
        return sum(await asyncio.gather(*attended))

    async def _attend(self, id: str) -> bool:
        # A fight that cannot go on must not keep the others waiting, or fill the log.
        try:
            return await self._referee.attend(id)
        except StoreUnavailable:
            self._set_aside[id] = monotonic() + 1
            return False
        except Exception:
            log.exception("A deadline could not be taken", extra={"encounter": id})
            self._set_aside[id] = monotonic() + SET_ASIDE_SECONDS
            return False
