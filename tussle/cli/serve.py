"""`tussle serve`."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli import options
from tussle.cli.options import DATA, DEFAULTS, Prefix, seconds_in
from tussle.cli.output import complain, say
from tussle.errors import Invalid
from tussle.service.private_redis import find_server, private_redis
from tussle.service.settings import LogFormat, LogLevel, Policy, Settings, is_loopback

GET_REDIS = (
    "To keep fights, install Redis and start again: `apt install redis-server`, "
    "`brew install redis` or `conda install -c conda-forge redis-server`."
)


def serve(
    host: Annotated[str, typer.Option(help="Beyond loopback needs TUSSLE_API_KEY.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    redis: Annotated[
        str | None, typer.Option(metavar="URL", help="Use this Redis. Default: TUSSLE_REDIS_URL.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help=f"Run a private Redis here. Default: {DATA}."),
    ] = None,
    memory: Annotated[bool, typer.Option("--memory", help="Keep nothing.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Service processes.")] = 1,
    demo: Annotated[bool, typer.Option("--demo", help="First play an example fight.")] = False,
    cors: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let pages of this origin call. Can be repeated."),
    ] = None,
    rate_limit: Annotated[
        float,
        typer.Option(min=0, envvar="TUSSLE_RATE_LIMIT", help="Requests a second for each token."),
    ] = DEFAULTS.rate_limit,
    cache: Annotated[
        int, typer.Option(min=1, envvar="TUSSLE_CACHE", help="Combatants that a worker caches.")
    ] = DEFAULTS.cached_combatants,
    prefix: Prefix = DEFAULTS.prefix,
    partitions: Annotated[
        int | None, typer.Option(envvar="TUSSLE_PARTITIONS", help="Fixed at the first start.")
    ] = None,
    archive: options.ArchiveDirectory = None,
    archive_after: options.ArchiveAfter = options.ARCHIVE_AFTER,
    feed_age: options.FeedAge = options.FEED_AGE,
    feed_events: Annotated[
        int | None,
        typer.Option(min=0, envvar="TUSSLE_FEED_EVENTS", help="Also trim each partition to this."),
    ] = None,
    end_idle_after: options.EndIdleAfter = options.END_IDLE_AFTER,
    sweep_every: Annotated[
        str, typer.Option(metavar="AGE", envvar="TUSSLE_SWEEP_EVERY", help="Of retention.")
    ] = options.SWEEP_EVERY,
    redis_wait: Annotated[
        str, typer.Option(metavar="AGE", envvar="TUSSLE_REDIS_WAIT", help="For Redis to come up.")
    ] = options.REDIS_WAIT,
    log_level: Annotated[
        LogLevel,
        typer.Option(envvar="TUSSLE_LOG_LEVEL", case_sensitive=False, help="debug: each request."),
    ] = DEFAULTS.log_level,
    log_format: Annotated[
        LogFormat,
        typer.Option(envvar="TUSSLE_LOG_FORMAT", help="auto: text on a terminal, else json."),
    ] = DEFAULTS.log_format,
) -> None:
    """Runs the service."""
    from tussle.api import server

    api_key = os.environ.get("TUSSLE_API_KEY", "").strip() or None
    if api_key is None and not is_loopback(host):
        raise Invalid(f"Without TUSSLE_API_KEY the service listens on loopback only, not {host}.")
    if sum((redis is not None, data is not None, memory)) > 1:
        raise Invalid("Give only one of --redis, --data and --memory.")
    if data is None and not memory:
        redis = redis or os.environ.get("TUSSLE_REDIS_URL")
    origins = cors or os.environ.get("TUSSLE_CORS", "").replace(",", " ").split()
    retention = Policy(
        archive_after=seconds_in(archive_after, "--archive-after"),
        feed_age=seconds_in(feed_age, "--feed-age"),
        feed_events=feed_events,
        end_idle_after=seconds_in(end_idle_after, "--end-idle-after"),
    )
    sweep_seconds = seconds_in(sweep_every, "--sweep-every")
    if sweep_seconds is None or sweep_seconds < 0.1:
        raise Invalid("--sweep-every must be a time of at least 0.1s.")
    wait_seconds = seconds_in(redis_wait, "--redis-wait")

    with server.listen(host, port) as socket, _store(redis, data, memory, host) as url:
        if url is None and workers > 1:
            raise Invalid("Workers cannot share a store in memory. Use --redis or --data.")
        if archive is None and url is not None and not redis:
            archive = (data or DATA) / options.ARCHIVE_IN_DATA
        settings = Settings(
            redis_url=url,
            prefix=prefix,
            partitions=partitions,
            api_key=api_key,
            cors_origins=tuple(origin.rstrip("/") for origin in origins),
            rate_limit=rate_limit,
            cached_combatants=cache,
            demo=demo,
            archive=archive.absolute() if archive else None,
            retention=retention,
            sweep_seconds=sweep_seconds,
            redis_wait=math.inf if wait_seconds is None else wait_seconds,
            log_level=log_level,
            log_format=log_format,
        )
        server.run(settings, socket, workers, announce=say)


@contextmanager
def _store(redis: str | None, data: Path | None, memory: bool, host: str) -> Iterator[str | None]:
    if redis:
        yield redis
    elif memory:
        complain("Running in memory: nothing is kept when the service stops.", "yellow")
        yield None
    elif find_server() is not None:
        with private_redis(data or DATA) as url:
            yield url
    elif not is_loopback(host):
        raise Invalid(f"No redis-server or valkey-server is on the PATH. {GET_REDIS}")
    else:
        complain("WARNING: no redis-server or valkey-server is on the PATH.", "bold red")
        complain("Running in memory: NOTHING IS KEPT when the service stops.", "bold red")
        complain(GET_REDIS, "yellow")
        yield None
