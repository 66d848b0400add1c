"""Options that several commands share, and how an operator's command reaches the store."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tussle import limits
from tussle.errors import Invalid
from tussle.service.private_redis import reach
from tussle.service.settings import Settings

if TYPE_CHECKING:
    from tussle.service.service import Service

Result = TypeVar("Result")

DATA = Path(".tussle")
ARCHIVE_IN_DATA = "archive"
DEFAULTS = Settings()
UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600}

Prefix = Annotated[
    str, typer.Option(envvar="TUSSLE_PREFIX", help="The start of every Redis key of this service.")
]
Redis = Annotated[
    str | None, typer.Option(metavar="URL", help="The service's Redis. Default: TUSSLE_REDIS_URL.")
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help=f"The service's data directory. Default: {DATA}."),
]
ArchiveDirectory = Annotated[
    Path | None,
    typer.Option(
        "--archive",
        metavar="DIR",
        envvar="TUSSLE_ARCHIVE",
        help=f"Where archived fights are kept. Default: {ARCHIVE_IN_DATA} in the data directory.",
    ),
]
ArchiveAfter = Annotated[
    str,
    typer.Option(metavar="AGE", envvar="TUSSLE_ARCHIVE_AFTER", help="Archive fights so long over."),
]
FeedAge = Annotated[
    str, typer.Option(metavar="AGE", envvar="TUSSLE_FEED_AGE", help="Trim the feed to this age.")
]
EndIdleAfter = Annotated[
    str,
    typer.Option(
        metavar="AGE", envvar="TUSSLE_END_IDLE_AFTER", help="End fights with no event for so long."
    ),
]


def seconds_in(text: str, option: str) -> float | None:
    """None for "never"."""
    if (text := text.strip().lower()) == "never":
        return None
    if found := re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,6})?) ?([smhdw]?)", text):
        if (seconds := float(found[1]) * UNITS[found[2]]) <= limits.AGE_SECONDS:
            return seconds
        raise Invalid(f"{option} is too long. Write `never`.")
    raise Invalid(f"Write {option} as 90s, 15m, 12h, 7d, 2w or never, not {text[:40]!r}.")


def spelled(seconds: float | None) -> str:
    if seconds is None:
        return "never"
    return f"{seconds / UNITS['d']:g}d" if seconds >= UNITS["d"] else f"{seconds:g}s"


ARCHIVE_AFTER = spelled(DEFAULTS.retention.archive_after)
FEED_AGE = spelled(DEFAULTS.retention.feed_age)
END_IDLE_AFTER = spelled(DEFAULTS.retention.end_idle_after)
SWEEP_EVERY = spelled(DEFAULTS.sweep_seconds)
REDIS_WAIT = spelled(DEFAULTS.redis_wait)


def on_the_store(
    redis: str | None,
    data: Path | None,
    prefix: str,
    archive: Path | None,
    work: Callable[["Service"], Awaitable[Result]],
) -> Result:
    """Finds the store as `tussle serve` does, whether or not that is running."""
    from tussle.service import logs
    from tussle.service.service import Service
    from tussle.service.startup import wait_for_redis

    async def opened(settings: Settings) -> Result:
        logs.configure(settings)
        await wait_for_redis(settings)
        async with Service.open(settings, background=False) as service:
            return await work(service)

    def run(url: str, archive: Path | None) -> Result:
        settings = Settings(url, prefix, archive=archive, redis_wait=0, log_format="text")
        return asyncio.run(opened(settings))

    if redis is not None and data is not None:
        raise Invalid("Give only one of --redis and --data.")
    if data is None and (url := redis or os.environ.get("TUSSLE_REDIS_URL")):
        return run(url, archive)
    with reach(data or DATA) as url:
        return run(url, archive or (data or DATA) / ARCHIVE_IN_DATA)
