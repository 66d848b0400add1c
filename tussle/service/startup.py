"""What a service checks before it takes requests."""

import asyncio
import logging
from time import monotonic
from urllib.parse import urlsplit

from tussle.errors import StoreUnavailable
from tussle.events.store import Store
from tussle.service.service import Service
from tussle.service.settings import Settings

log = logging.getLogger(__name__)

POLL_SECONDS = 0.2
LOADING = "is loading"
PASSING = (LOADING, "cannot be reached", "did not answer", "Cluster is down")


async def wait_for_redis(settings: Settings) -> None:
    """Redis often starts beside the service. Waiting does not mend a wrong password, though."""
    if settings.redis_url is None:
        return
    started, warned = monotonic(), False
    while True:
        try:
            store = await Store.open(settings.redis_url, settings.prefix, settings.partitions)
        except StoreUnavailable as error:
            cause = error.detail.partition(". Try again")[0]
        else:
            await store.close()
            return
        where = _address(settings.redis_url)
        if not any(part in cause for part in PASSING):
            raise StoreUnavailable(f"{cause} at {where}. Check --redis or TUSSLE_REDIS_URL.")
        if LOADING in cause:  # It is on its way, however long that takes.
            started = monotonic()
        elif monotonic() - started >= settings.redis_wait:
            raise StoreUnavailable(
                f"{cause} at {where}, after {settings.redis_wait:g} s. Start it, or check --redis "
                "or TUSSLE_REDIS_URL (TLS needs rediss://). --redis-wait waits longer."
            )
        if not warned:
            log.warning("%s at %s. Waiting for it.", cause, where)
            warned = True
        await asyncio.sleep(POLL_SECONDS)


async def warnings(service: Service) -> list[str]:
    """The ways in which this setup can lose a fight, or fill its memory."""
    if service.settings.redis_url is None:
        return []
    found = await service.store.warnings()
    if service.settings.retention.archive_after is None:
        return found
    if service.archive.directory is None:
        advice = "Name a directory with --archive, or pass --archive-after never."
        return [*found, f"Ended fights stay in Redis's memory for ever. {advice}"]
    try:
        await service.archive.check()
    except StoreUnavailable as error:
        found.append(f"Nothing is archived until this is mended. {error.detail}")
    return found


def _address(url: str) -> str:
    """Without the login and the query, either of which can hold a password."""
    parts = urlsplit(url.strip())
    if "@" in parts.path + parts.query + parts.fragment and parts.scheme != "unix":
        return "the URL given"  # A password that is not percent-encoded passes for the host.
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]
