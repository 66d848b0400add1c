"""The keys that sign receipts, kept in the store so that every process uses the same."""

import asyncio

from tussle.audit.receipts import Keyring
from tussle.events.store import Store

SETTING = "signing-keys"
REFRESH_SECONDS = 2


class Signing:
    """A process signs with a retired key until it refreshes. Those receipts stay valid."""

    def __init__(self, store: Store) -> None:
        self._settings = store.settings
        self.keyring = Keyring.generate()
        self._stored = b""

    async def refresh(self) -> Keyring:
        """A store without keys, new or emptied, gets those that this process has."""
        stored = await self._settings.get(SETTING)
        stored = stored or await self._settings.set_if_absent(SETTING, self.keyring.to_bytes())
        if stored != self._stored:
            self.keyring, self._stored = Keyring.from_bytes(stored), stored
        return self.keyring

    async def rotate(self) -> Keyring:
        while True:
            rotated = (await self.refresh()).rotated()
            if await self._settings.compare_and_set(SETTING, self._stored, rotated.to_bytes()):
                return await self.refresh()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            await self.refresh()
