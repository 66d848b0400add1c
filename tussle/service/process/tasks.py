"""Keeps background work going, and ends it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from functools import lru_cache
from time import monotonic
from typing import Any

from tussle.errors import StoreUnavailable
from tussle.events.store.transport.failures import RedisFailure

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


async def forever(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except RedisFailure as failure:
            _warn_once(failure.for_the_operator, minute=monotonic() // 60)
        except StoreUnavailable:
            pass
        except Exception:
            log.exception("Background work failed, and starts again")
        await asyncio.sleep(RETRY_SECONDS)


@lru_cache
def _warn_once(cause: str, minute: float) -> None:
    log.warning("Background work has to wait. %s.", cause)


async def cancel_all(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Returns once every one has ended, however it did."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
