"""Waits for appends."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from tussle.events.store import Store
from tussle.events.store.transport.signals import Channels, Wakeup

Look = Callable[[Mapping[bytes, bytes | None]], Awaitable[bool]]


class Watcher:
    """All watchers of a store share one connection to each server, held only while they wait."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._wakeups: set[Wakeup] = set()
        self.closed = False

    async def until(self, look: Look, channels: Channels, timeout: float) -> bool:
        """Calls `look` once it is listening, then with the channels that rang, until it is true."""
        signals = self._store.signals
        deadline = asyncio.get_running_loop().time() + timeout
        with signals.wakeup(channels) as wakeup:
            self._wakeups.add(wakeup)
            wakeup.heard = dict.fromkeys(channels)
            try:
                while wakeup.heard and not self.closed:
                    heard, wakeup.heard = wakeup.heard, {}
                    wakeup.clear()
                    if None in heard.values():
                        await signals.subscribe(channels)
                    if await look(heard):
                        return True
                    if asyncio.get_running_loop().time() >= deadline:
                        break
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(deadline):
                            await wakeup.wait()
            finally:
                self._wakeups.discard(wakeup)
        return False

    async def close(self) -> None:
        """Ends every wait at once, as if its time had run out."""
        self.closed = True
        for wakeup in self._wakeups:
            wakeup.set()
