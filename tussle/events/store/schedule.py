"""Knows when each partition's next deadline is, so that nobody has to keep asking."""

import asyncio
import math
from collections.abc import AsyncGenerator, Collection
from contextlib import suppress
from time import monotonic

from tussle.events.store.keys import Partition, to_text
from tussle.events.store.store import Store
from tussle.events.wall_clock import now_ms

# What is due and stays so hides later deadlines from the signal, so its partition is watched.
AGAIN_MS = 50
# A release that does not signal deadlines may have shared the store, or the clock may have jumped.
LOOK_EVERYWHERE_SECONDS = 30


async def as_they_fall_due(
    store: Store, batch: int, passed_over: Collection[str]
) -> AsyncGenerator[list[str], None]:
    """The fights that are due and not in `passed_over`, which the caller may change meanwhile.

    It gives up to `batch` from each partition at a time, and gives a fight again while it is due.
    """
    partitions = store.keys.partitions
    channels = {each.due: each.slot for each in partitions}
    with store.signals.wakeup(channels) as wakeup:
        look_everywhere = 0.0
        next_at: dict[Partition, float] = {}
        while True:
            heard, wakeup.heard = wakeup.heard, {}
            wakeup.clear()
            if None in heard.values() or monotonic() >= look_everywhere:
                await store.signals.subscribe(channels)
                next_at = dict.fromkeys(partitions, 0)
                look_everywhere = monotonic() + LOOK_EVERYWHERE_SECONDS
            for each in partitions:
                next_at[each] = min(next_at[each], int(heard.get(each.due) or 2**62))
            now = now_ms()
            if ripe := [each for each in partitions if next_at[each] <= now]:
                found = await _look(store, ripe, now, batch + len(passed_over))
                for each, (names, following) in found.items():
                    next_at[each] = min(following, now + AGAIN_MS) if names else following
                yield [id for names, _ in found.values() for id in names if id not in passed_over]
            seconds = min((min(next_at.values()) - now_ms()) / 1000, look_everywhere - monotonic())
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await wakeup.wait()


async def _look(
    store: Store, partitions: list[Partition], now: int, limit: int
) -> dict[Partition, tuple[list[str], float]]:
    """In each partition, what is due, and the first deadline after that."""
    replies = await store.servers.call_all(
        (each.slot, (b"ZRANGEBYSCORE", each.due, *span))
        for each in partitions
        for span in (
            (b"-inf", now, b"LIMIT", 0, limit),
            (now + 1, b"+inf", b"WITHSCORES", b"LIMIT", 0, 1),
        )
    )
    return {
        each: ([to_text(name) for name in due], float(later[1]) if later else math.inf)
        for each, due, later in zip(partitions, replies[::2], replies[1::2], strict=True)
    }
