"""What the commands that open the service's store share."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tussle.errors import Invalid
from tussle.service.process.private_redis import reach
from tussle.service.process.settings import DATA, Settings

if TYPE_CHECKING:
    from tussle.service.service import Service

Result = TypeVar("Result")

ARCHIVE_IN_DATA = "archive"
PREFIX = Settings().prefix
PANEL = "Store"

Redis = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="The service's Redis. Default: TUSSLE_REDIS_URL.", rich_help_panel=PANEL
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help=f"The directory of the service's private Redis. Default: {DATA}.",
        rich_help_panel=PANEL,
    ),
]
Prefix = Annotated[
    str,
    typer.Option(
        metavar="TEXT",
        envvar="TUSSLE_PREFIX",
        help="The start of every Redis key of the service.",
        rich_help_panel=PANEL,
    ),
]
ArchiveDirectory = Annotated[
    Path | None,
    typer.Option(
        "--archive",
        metavar="DIR",
        envvar="TUSSLE_ARCHIVE",
        help=f"Where archived fights are kept. Default: {ARCHIVE_IN_DATA} in the data directory.",
        rich_help_panel=PANEL,
    ),
]


def run_on(
    redis: str | None,
    data: Path | None,
    prefix: str,
    archive: Path | None,
    work: Callable[["Service"], Awaitable[Result]],
) -> Result:
    """Finds the store as `tussle serve` does, whether or not that is running."""
    from tussle.service.process import logs
    from tussle.service.service import Service
    from tussle.service.startup import wait_for_redis

    async def opened(settings: Settings) -> Result:
        logs.configure(settings)
        await wait_for_redis(settings, serving=False)
        async with Service.open(settings, background=False) as service:
            return await work(service)

    def run_at(url: str, archive: Path | None, replicas: int | None = None) -> Result:
        settings = Settings(
            url,
            prefix,
            replicas=replicas,
            allow_data_loss=True,  # Whether to accept this Redis was the service's choice.
            archive=archive,
            redis_wait=0,
            log_format="text",
        )
        return asyncio.run(opened(settings))

    if redis is not None and data is not None:
        raise Invalid("Give only one of --redis and --data.")
    if data is None and (url := redis or os.environ.get("TUSSLE_REDIS_URL")):
        return run_at(url, archive)
    with reach(data or DATA) as url:
        return run_at(url, archive or (data or DATA) / ARCHIVE_IN_DATA, replicas=0)
