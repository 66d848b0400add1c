"""`tussle serve`."""

import math
import os
from contextlib import ExitStack
from typing import Annotated

import typer

from tussle import limits
from tussle.cli import ages, store
from tussle.cli.ages import seconds_in
from tussle.cli.output import complain, number_option, say
from tussle.errors import Invalid
from tussle.protocol import kept_key
from tussle.protocol.addresses import is_loopback
from tussle.service.process.private_redis import find_server, private_redis
from tussle.service.process.settings import DATA, LogFormat, LogLevel, Settings

DEFAULTS = Settings()
SWEEP_EVERY = f"{DEFAULTS.sweep_seconds:g}s"
REDIS_WAIT = f"{DEFAULTS.redis_wait:g}s"
NO_REDIS = (
    "No redis-server or valkey-server is on the PATH. Install one: `apt install redis-server`, "
    "`brew install redis` or `conda install -c conda-forge redis-server`. "
    "Or pass --memory to keep nothing."
)


def serve(
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="Listen here. `::` is every IPv6 and IPv4 address. "
            "Anything but loopback needs TUSSLE_API_KEY.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, number_option(0, 65535, "Listen on this port. 0 takes any free one.")
    ] = 8000,
    workers: Annotated[
        int,
        number_option(1, limits.WORKERS, "Use this many processes. One for each core is enough."),
    ] = 1,
    no_key: Annotated[
        bool,
        typer.Option(
            "--no-key",
            help="Treat every caller on this machine as the master. "
            "Tokens issued meanwhile stop working once there is a key.",
        ),
    ] = False,
    demo: Annotated[bool, typer.Option("--demo", help="First play an example fight.")] = False,
    cors: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN",
            help="Let pages of this origin call. Can be repeated. "
            "Default: those in TUSSLE_CORS, between commas.",
        ),
    ] = None,
    rate_limit: Annotated[
        float,
        typer.Option(
            metavar="N",
            min=0,
            envvar="TUSSLE_RATE_LIMIT",
            help="Requests a second for each token over all hosts, in bursts of five seconds' "
            "worth. 0 is no limit. The master key has none.",
        ),
    ] = DEFAULTS.rate_limit,
    cache: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=1,
            envvar="TUSSLE_CACHE",
            help="Combatants that each worker keeps in memory. "
            "A long sheet counts as several, and so does each different content.",
        ),
    ] = DEFAULTS.cached_combatants,
    log_level: Annotated[
        LogLevel,
        typer.Option(
            envvar="TUSSLE_LOG_LEVEL",
            case_sensitive=False,
            help="How much to log. `debug` adds each request.",
        ),
    ] = DEFAULTS.log_level,
    log_format: Annotated[
        LogFormat,
        typer.Option(
            envvar="TUSSLE_LOG_FORMAT", help="`auto` is text on a terminal, and otherwise JSON."
        ),
    ] = DEFAULTS.log_format,
    redis: store.Redis = None,
    data: store.Data = None,
    memory: Annotated[
        bool,
        typer.Option(
            "--memory", help="Keep nothing, and need no Redis.", rich_help_panel=store.PANEL
        ),
    ] = False,
    archive: store.ArchiveDirectory = None,
    prefix: store.Prefix = store.PREFIX,
    partitions: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            envvar="TUSSLE_PARTITIONS",
            help="The most Cluster nodes that fights can use. Fixed at the first start. "
            "Default: 16.",
            rich_help_panel=store.PANEL,
        ),
    ] = None,
    replicas: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            envvar="TUSSLE_REPLICAS",
            help="Acknowledge and show nothing until this many Redis replicas hold it. "
            "Default: 1 for a primary that has or has had a replica, "
            "or the higher number last given.",
            rich_help_panel=store.PANEL,
        ),
    ] = None,
    allow_data_loss: Annotated[
        bool,
        typer.Option(
            "--allow-data-loss",
            envvar="TUSSLE_ALLOW_DATA_LOSS",
            help="Accept a Redis that can lose an acknowledged write.",
            rich_help_panel=store.PANEL,
        ),
    ] = False,
    redis_wait: Annotated[
        str,
        ages.option(
            "Wait this long for Redis at the start.", "TUSSLE_REDIS_WAIT", panel=store.PANEL
        ),
    ] = REDIS_WAIT,
    archive_after: ages.ArchiveAfter = None,
    feed_age: ages.FeedAge = None,
    feed_events: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            envvar="TUSSLE_FEED_EVENTS",
            help="Also trim each partition's feed to this many events.",
            rich_help_panel=ages.PANEL,
        ),
    ] = None,
    end_idle_after: ages.EndIdleAfter = None,
    forget_after: ages.ForgetAfter = None,
    sweep_every: Annotated[
        str, ages.option("Apply these settings this often.", "TUSSLE_SWEEP_EVERY")
    ] = SWEEP_EVERY,
) -> None:
    """Serve the HTTP API and the viewer.

    The master key is TUSSLE_API_KEY. Without that, the service makes one, keeps it as `api-key` in
    its data directory, and prints a link that signs the viewer in.

    Write an AGE as 90s, 15m, 12h, 7d, 2w or never. A retention option is kept in the store, and
    holds for every process until it is given again. At first fights are archived after 7d, the feed
    is trimmed to 3d, and no fight is ended or forgotten.
    """
    from tussle.api import server

    api_key = os.environ.get("TUSSLE_API_KEY", "").strip() or None
    if api_key is None and not is_loopback(host):
        raise Invalid(f"Without TUSSLE_API_KEY the service listens on loopback only, not {host}.")
    if api_key and no_key:
        raise Invalid("TUSSLE_API_KEY is set. Unset it, or leave out --no-key.")
    if sum((redis is not None, data is not None, memory)) > 1:
        raise Invalid("Give only one of --redis, --data and --memory.")
    if data is None and not memory:
        redis = redis or os.environ.get("TUSSLE_REDIS_URL")
    if replicas and not redis:
        raise Invalid("--replicas needs a Redis that has some. Name it with --redis.")
    origins = cors or os.environ.get("TUSSLE_CORS", "").replace(",", " ").split()
    retention = ages.policy(
        archive_after=archive_after,
        feed_age=feed_age,
        feed_events=feed_events,
        end_idle_after=end_idle_after,
        forget_after=forget_after,
    )
    sweep_seconds = seconds_in(sweep_every, "--sweep-every")
    if sweep_seconds is None or sweep_seconds < 0.1:
        raise Invalid("--sweep-every must be a time of at least 0.1s.")
    wait_seconds = seconds_in(redis_wait, "--redis-wait")

    if memory and workers > 1:
        raise Invalid("Workers cannot share a store in memory. Use --redis or --data.")
    if not (redis or memory or find_server()):
        raise Invalid(NO_REDIS)
    data, key_file = data or DATA, None

    with server.listen(host, port) as socket, ExitStack() as running:
        if memory:
            complain("Running in memory: no fight is kept when the service stops.", "yellow")
        url = redis
        if not (redis or memory):
            url = running.enter_context(private_redis(data))
            archive = archive or data / store.ARCHIVE_IN_DATA
        if not (api_key or no_key):
            api_key = running.enter_context(kept_key.offered(data, socket.getsockname()[1]))
            key_file = data / kept_key.FILE
        settings = Settings(
            redis_url=url or None,
            prefix=prefix,
            partitions=partitions,
            replicas=replicas if redis else 0,  # A private Redis may hold another's backup.
            allow_data_loss=allow_data_loss,
            api_key=api_key,
            no_key=no_key,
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
        server.run(settings, socket, workers, say, key_file)
