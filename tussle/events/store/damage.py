"""Fights whose streams cannot be read, and the list by which an operator learns of them."""

import logging
from contextlib import suppress

from tussle.errors import StoreUnavailable
from tussle.events.store.keys import Keys, to_bytes, to_text
from tussle.events.store.transport.servers import Servers

log = logging.getLogger(__name__)


class DamagedFight(StoreUnavailable):
    """One fight's stream cannot be read. The other fights are not affected."""

    reason = "damaged"

    def __init__(self, encounter: str, problem: str) -> None:
        super().__init__(f'The fight "{encounter}" is damaged. {problem} Run `tussle check`.')
        self.encounter = encounter
        self.problem = problem


class DamageList:
    """Whoever meets a damaged fight lists it. It stays until it is found sound, or is gone."""

    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._servers = servers
        self._keys = keys
        self._logged: set[str] = set()

    async def report(self, encounter: str, problem: str) -> DamagedFight:
        """Lists and logs it, and returns the error for a caller that cannot go on."""
        if encounter not in self._logged:
            self._logged.add(encounter)
            log.error("The fight %r is damaged. %s", encounter, problem)
        partition, name = self._keys.locate(encounter)
        command = (b"HSETNX", partition.damaged, name, to_bytes(problem))
        with suppress(StoreUnavailable):  # A full Redis must not stop the reader who met it.
            await self._servers.call(partition.slot, command)
        return DamagedFight(encounter, problem)

    async def remove(self, encounter: str) -> None:
        partition, name = self._keys.locate(encounter)
        await self._servers.call(partition.slot, (b"HDEL", partition.damaged, name))

    async def all(self) -> dict[str, str]:
        """What is wrong with each."""
        replies = await self._servers.call_all(
            (each.slot, (b"HGETALL", each.damaged)) for each in self._keys.partitions
        )
        texts = [to_text(word) for reply in replies for word in reply]
        return dict(zip(texts[::2], texts[1::2], strict=True))
