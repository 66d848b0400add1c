"""What a service checks before it takes requests."""

import asyncio
import logging
from time import monotonic
from urllib.parse import unquote, urlsplit

from tussle.errors import StoreUnavailable
from tussle.events.store import Outlook, RedisFailure
from tussle.events.store.transport import failures
from tussle.service.process.settings import Settings
from tussle.service.service import Service, open_store
from tussle.service.upkeep.retention_policy import completed

log = logging.getLogger(__name__)

POLL_SECONDS = 0.2
CHECK_URL = "Check --redis or TUSSLE_REDIS_URL"


async def wait_for_redis(settings: Settings, *, serving: bool = True) -> None:
    """Redis often starts beside the service. Waiting does not mend a wrong password, though."""
    if settings.redis_url is None:
        return
    started, warned = monotonic(), False
    while failure := await _try_redis(settings, serving):
        problem, advice = _explained(failure, settings.redis_url)
        if failure.cause.outlook is Outlook.LASTING:
            raise StoreUnavailable(f"{problem}. {advice}.")
        if failure.cause.outlook is Outlook.WILL_PASS:
            started = monotonic()
        elif monotonic() - started >= settings.redis_wait:
            if not serving:  # A tool has no --redis-wait.
                raise StoreUnavailable(f"{problem}. {advice}.")
            raise StoreUnavailable(
                f"{problem}, after {settings.redis_wait:g} s. {advice}. --redis-wait waits longer."
            )
        if not warned:
            log.warning("%s. Waiting for it.", problem)
            warned = True
        await asyncio.sleep(POLL_SECONDS)


async def warnings(service: Service) -> list[str]:
    """The ways in which this setup can fill Redis's memory."""
    if service.settings.redis_url is None:
        return []
    if (await completed(service.store, service.settings.retention)).archive_after is None:
        return []
    if service.archive.directory is None:
        advice = "Name a directory with --archive, or pass --archive-after never."
        return [f"Ended fights stay in Redis's memory for ever. {advice}"]
    try:
        await service.archive.check()
    except StoreUnavailable as error:
        return [f"Nothing is archived until this is mended. {error.detail}"]
    return []


async def _try_redis(settings: Settings, serving: bool) -> RedisFailure | None:
    try:
        store = await open_store(settings)
        try:
            if serving:
                await store.probe_channels()
        finally:
            await store.close()
    except RedisFailure as failure:
        return failure
    return None


def _explained(failure: RedisFailure, url: str) -> tuple[str, str]:
    """What is wrong and where, and what to do."""
    cause = failure.cause
    if failure.announced:
        return (
            failure.problem,
            cause.advice
            or "Start that server, or have it announce an address that this host can reach",
        )
    advice = {
        failures.UNREACHABLE: "Start it, or check --redis or TUSSLE_REDIS_URL",
        failures.SILENT: f"{CHECK_URL}: rediss:// is only for a server that has TLS",
    }
    return f"{cause.text} at {_address(url)}", cause.advice or advice.get(cause, CHECK_URL)


def _address(url: str) -> str:
    """Without the login and the query, either of which can hold a password."""
    # urlsplit refuses a list of hosts if one of them is in brackets.
    parts = urlsplit(url.strip().replace("[", "%5B").replace("]", "%5D"))
    if "@" in parts.path + parts.query + parts.fragment and parts.scheme != "unix":
        return "the URL given"  # A password that is not percent-encoded passes for the host.
    return unquote(parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2])
