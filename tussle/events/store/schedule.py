"""Knows when a partition's next deadline is, so that nobody has to keep asking, and claims it."""

import asyncio
import math
from collections.abc import AsyncGenerator, Collection
from contextlib import suppress
from time import monotonic

from tussle.events.store.keys import Partition, to_text
from tussle.events.store.store import Store
from tussle.events.store.transport.servers import Script

# What is due and stays so hides later deadlines from the signal, so its partition is watched.
AGAIN_MS = 50
# Redis's clock may have jumped.
LOOK_ANYWAY_SECONDS = 30

_CLAIM = Script("""
local due = redis.call('ZSCORE', KEYS[2], ARGV[1])
if not due or tonumber(due) > tonumber(ARGV[2]) then return 0 end
redis.call('HSET', KEYS[1], 'due', 'claimed')
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
return 1
""")


async def claim(store: Store, encounter: str, milliseconds: int) -> bool:
    """Whether it is due. If so, it is due to nobody else for that long, or until an append."""
    (partition, name), now = store.keys.locate(encounter), store.clock.now_ms()
    command = _CLAIM((partition.head + name, partition.due), name, now, now + milliseconds)
    return bool(await store.servers.call(partition.slot, command))


async def as_they_fall_due(
    store: Store, partition: Partition, batch: int, passed_over: Collection[str]
) -> AsyncGenerator[list[str], None]:
    """The fights that are due and not in `passed_over`, which the caller may change meanwhile.

    It gives up to `batch` at a time, and gives a fight again while it is due.
    """
    channels = {partition.due: partition.slot}
    with store.signals.wakeup(channels) as wakeup:
        look_anyway = next_at = 0.0
        while True:
            heard, wakeup.heard = wakeup.heard, {}
            wakeup.clear()
            if None in heard.values() or monotonic() >= look_anyway:
                await store.signals.subscribe(channels)
                next_at, look_anyway = 0, monotonic() + LOOK_ANYWAY_SECONDS
            if signalled := heard.get(partition.due):
                next_at = min(next_at, int(signalled))
            if next_at <= (now := store.clock.now_ms()):
                due, following = await _look(store, partition, now, batch + len(passed_over))
                next_at = min(following, now + AGAIN_MS) if due else following
                yield [id for id in due if id not in passed_over]
            seconds = min((next_at - store.clock.now_ms()) / 1000, look_anyway - monotonic())
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await wakeup.wait()


async def _look(
    store: Store, partition: Partition, now: int, limit: int
) -> tuple[list[str], float]:
    """What is due, and the first deadline after that."""
    due, later = await store.servers.call_all(
        (partition.slot, (b"ZRANGEBYSCORE", partition.due, *span))
        for span in (
            (b"-inf", now, b"LIMIT", 0, limit),
            (now + 1, b"+inf", b"WITHSCORES", b"LIMIT", 0, 1),
        )
    )
    return [to_text(name) for name in due], float(later[1]) if later else math.inf
