"""Waits for appends."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from tussle.events.store import Store
from tussle.events.store.signals import Bell, Channels

Look = Callable[[Mapping[bytes, bytes | None]], Awaitable[bool]]


class Watcher:
    """All watchers of a store share one connection to each server, held only while they wait."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._bells: set[Bell] = set()
        self.closed = False

    async def wait(self, encounter: str, after: int, timeout: float) -> bool:
        """True as soon as the fight is past version `after`. False after `timeout` or `close`."""
        partition, name = self._store.keys.locate(encounter)
        channel = partition.events + name

        async def has_moved(rung: Mapping[bytes, bytes | None]) -> bool:
            return int(rung.get(channel) or (await self._store.head(encounter)).version) > after

        if timeout <= 0 or self.closed:
            return await has_moved({})
        return await self.until(has_moved, {channel: partition.slot}, timeout)

    async def until(self, look: Look, channels: Channels, timeout: float) -> bool:
        """Calls `look` once it is listening, then with the channels that rang, until it is true."""
        signals = self._store.signals
        deadline = asyncio.get_running_loop().time() + timeout
        with signals.bell(channels) as bell:
            self._bells.add(bell)
            bell.rung = dict.fromkeys(channels)
            try:
                while bell.rung and not self.closed:
                    rung, bell.rung = bell.rung, {}
                    bell.clear()
                    if None in rung.values():
                        await signals.subscribe(channels)
                    if await look(rung):
                        return True
                    if asyncio.get_running_loop().time() >= deadline:
                        break
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(deadline):
                            await bell.wait()
            finally:
                self._bells.discard(bell)
        return False

    async def close(self) -> None:
        """Ends every wait at once, as if its time had run out."""
        self.closed = True
        for bell in self._bells:
            bell.set()
