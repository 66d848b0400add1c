"""Runs the application under uvicorn, in one process or several."""

import asyncio
import gc
import logging
import os
import resource
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import FrameType
from urllib.parse import quote

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from tussle.api.app import create_app
from tussle.api.connections import LimitedProtocol
from tussle.errors import Invalid, StoreUnavailable
from tussle.service import demo, startup
from tussle.service.process import logs
from tussle.service.process.settings import Settings
from tussle.service.service import Service
from tussle.service.upkeep import metrics
from tussle.statemachine import registry

log = logging.getLogger(__name__)

BACKLOG = 4096
ACCEPTS_AT_ONCE = 32
OPEN_FILES = 65_536
YOUNG_OBJECTS = 10_000
SWITCH_SECONDS = 0.0005
SHUTDOWN_SECONDS = 10
KEEP_ALIVE_SECONDS = 75  # Longer than most clients and load balancers wait, so they close first.

NO_KEY = (
    "With --no-key, every caller on this machine is the master, "
    "and so is every caller of a proxy or a tunnel that leads here."
)


def listen(host: str, port: int) -> socket.socket:
    """Takes the port before anything else starts, so that a clash changes nothing."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        both = address[0] == "::"  # Python would otherwise turn IPv4 callers away.
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        raise Invalid(
            f"Cannot listen on {host} port {port}: {error}. Try another --port."
        ) from None


def run(
    settings: Settings,
    listener: socket.socket,
    workers: int,
    announce: Callable[[str], None],
    key_file: Path | None,
) -> None:
    """Returns after SIGINT or SIGTERM, once the commands under way have been answered.

    `key_file` holds the key if the service made it. No other key is ever printed.
    """
    logs.configure(settings)
    _allow_many_connections()
    for line in (*asyncio.run(_prepare(settings)), *_way_in(settings, _url(listener), key_file)):
        announce(line)
    # A store in memory ends with the process that opened it, so only there is the demo played anew.
    settings = replace(settings, demo=settings.demo and settings.redis_url is None)
    config = uvicorn.Config(
        partial(_application, settings),
        factory=True,
        workers=workers,
        lifespan="on",
        http=LimitedProtocol,
        ws="none",
        backlog=BACKLOG,
        access_log=False,
        log_config=None,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    # uvloop accepts one connection from each listener in a turn of the loop. A busy worker's turns
    # are long, and a health check would wait behind every caller that came before it.
    listeners = [listener, *(listener.dup() for _ in range(ACCEPTS_AT_ONCE - 1))]
    if workers > 1:
        config.callback_notify, config.timeout_notify = partial(_stop_if_orphaned, os.getpid()), 0
        supervisor = Multiprocess(config, sockets=listeners)
        with metrics.shared_by_workers():
            supervisor.run()
        if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
            raise StoreUnavailable("A worker could not start, so all stopped. The log says why.")
        return
    # uvicorn raises the signal again when it is done. That must unwind, not end the process.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run(listeners)


def _allow_many_connections() -> None:
    """Many systems start a process with room for only 1,024, and let it ask for more."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def _application(settings: Settings) -> ASGIApp:
    logs.configure(settings)
    return create_app(settings, _worker)


def _url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _way_in(settings: Settings, url: str, key_file: Path | None) -> Iterator[str]:
    yield f"Tussle is listening on {url}"
    link = f"{url}/#/fights/{demo.ID}" if settings.demo else f"{url}/#/"
    if key_file and settings.api_key:
        yield f"Its master key is in {key_file}, and in this link."
        link += f"?key={quote(settings.api_key)}"
    yield f"{'See this fight, or play it yourself' if settings.demo else 'Open the viewer'}: {link}"


async def _prepare(settings: Settings) -> list[str]:
    """Checks the store once, for all workers, and returns the demo's story, if any."""
    if settings.no_key:
        log.warning(NO_KEY)
    await startup.wait_for_redis(settings)
    async with Service.open(settings, background=False) as service:
        for warning in await startup.warnings(service):
            log.warning(warning)
        return [*await demo.play(service), ""] if settings.demo else []


@asynccontextmanager
async def _worker(settings: Settings) -> AsyncIterator[Service]:
    await startup.wait_for_redis(settings)
    async with Service.open(settings) as service:
        if settings.demo:
            await demo.play(service)
        _end_streams_on_signal(service)
        registry.installed()  # Importing a ruleset at its first command would hold up every other.
        _calm_the_collector()
        # While a thread works, the loop waits this long after each of its calls to the system.
        sys.setswitchinterval(SWITCH_SECONDS)
        log.info("A worker started")
        yield service
    log.info("A worker stopped")


def _calm_the_collector() -> None:
    """A full collection would walk every imported module, and hold up commands while it does."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


def _end_streams_on_signal(service: Service) -> None:
    """uvicorn waits for open replies before it ends the lifespan, and a stream never finishes."""
    loop = asyncio.get_running_loop()

    def chain(number: signal.Signals) -> None:
        uvicorns = signal.getsignal(number)

        def handle(signum: int, frame: FrameType | None) -> None:
            asyncio.run_coroutine_threadsafe(service.watcher.close(), loop)
            if callable(uvicorns):
                uvicorns(signum, frame)

        signal.signal(number, handle)

    chain(signal.SIGINT)
    chain(signal.SIGTERM)


async def _stop_if_orphaned(parent: int) -> None:
    """A worker whose parent was killed would keep the port from the next start."""
    if os.getppid() != parent:
        metrics.remove_shared()
        signal.raise_signal(signal.SIGTERM)
