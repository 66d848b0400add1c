"""A Redis of the service's own, which lives in a data directory for as long as the service does."""

import logging
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from tussle.errors import Invalid, StoreUnavailable

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
LOG = "redis.log"
DUMP = "dump.rdb"
JOURNALS = "appendonlydir"
RESTORED = "appendonly.aof"

SETTINGS = {
    "port": "0",
    "unixsocket": SOCKET,
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    # A dump can be read only by its own version of Redis or a later one. Commands can by any.
    "aof-use-rdb-preamble": "no",
    "aof-load-truncated": "yes",
    "save": "",
    "maxmemory-policy": "noeviction",
}

# The shell becomes Redis, and leaves beside it a watcher that reads a pipe from the service. The
# pipe closes however the service ends, and the watcher then kills Redis's process group. That loses
# nothing, because every write is on disk before it is acknowledged.
TETHER = 'umask 077; exec 3<&0; { read -r _ <&3; kill -KILL 0; } & exec "$@" 3<&- </dev/null'

SOCKET_PATH_BYTES = 100  # Linux allows 107, macOS 103.
LOG_BYTES = 1024 * 1024
OLD_SERVICE_SECONDS = 1
OLD_REDIS_SECONDS = 30
SHUTDOWN_SECONDS = 10
RESTART_SECONDS = 0.2
POLL_SECONDS = 0.01


def find_server() -> Path | None:
    """The redis-server or valkey-server on the PATH."""
    found = shutil.which("redis-server") or shutil.which("valkey-server")
    return Path(found).absolute() if found else None


@contextmanager
def private_redis(data: Path) -> Iterator[str]:
    """Keeps a Redis running in `data`, and yields its URL once it answers."""
    program = find_server()
    if program is None:
        raise StoreUnavailable(
            "No redis-server or valkey-server is on the PATH. Install one, or pass --redis URL."
        )
    data = data.resolve()
    with _claimed(data), _socket_path(data) as address, _supervised(program, data) as server:
        while not _answers(address):
            if server.poll() is not None:
                raise StoreUnavailable(_why_it_stopped(data))
            time.sleep(POLL_SECONDS)
        if _holds_a_dump(data):
            _ask(address, b"BGREWRITEAOF")
        yield f"unix://{quote(str(address))}"


@contextmanager
def reach(data: Path, *, start: bool = True) -> Iterator[str]:
    """For a tool: the URL of the service's Redis in `data`, or else of one started meanwhile."""
    data = data.resolve()
    if not (data / LOG).is_file():
        raise Invalid(f"No service has kept data in {data}. Name its data directory, or its Redis.")
    with _socket_path(data) as address:
        if _answers(address):
            yield f"unix://{quote(str(address))}"
            return
    if not start:
        raise StoreUnavailable(f"No Redis answers in {data}. Start the service first.")
    with private_redis(data) as url:
        yield url


@contextmanager
def _claimed(data: Path) -> Iterator[None]:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        claim = (data / "service.lock").open("a+")
    except OSError as error:
        raise Invalid(
            f"Cannot keep data in {data}: {error.strerror}. Name a writable directory with --data."
        ) from error
    with claim:
        if not _lock(claim, OLD_SERVICE_SECONDS):
            claim.seek(0)
            raise Invalid(
                f"Another Tussle service (process {claim.read()}) is using {data}. "
                "Stop it, or name another directory with --data."
            )
        claim.truncate(0)
        print(os.getpid(), end="", file=claim, flush=True)
        yield


def _lock(file: IO[str], seconds: float) -> bool:
    import fcntl  # Windows lacks it, and the commands that need no Redis work there.

    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        time.sleep(POLL_SECONDS)
    return False


@contextmanager
def _socket_path(data: Path) -> Iterator[Path]:
    """A path to the socket that is short enough to connect to. Redis binds a relative one."""
    if len(bytes(data / SOCKET)) <= SOCKET_PATH_BYTES:
        yield data / SOCKET
        return
    # Not TMPDIR, which can be too long itself.
    with tempfile.TemporaryDirectory(prefix="tussle-", dir="/tmp") as short:
        link = Path(short, SOCKET)
        link.symlink_to(data / SOCKET)
        yield link


@contextmanager
def _supervised(program: Path, data: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Starts Redis again whenever it stops. Yields the first process."""
    server = _start(program, data)
    stopping = threading.Event()

    def supervise() -> None:
        nonlocal server
        while not stopping.wait(RESTART_SECONDS):
            if server.poll() is None:
                continue
            log.warning("Redis stopped, and is started again. Its log is %s", data / LOG)
            _stop(server)
            try:
                server = _start(program, data)
            except StoreUnavailable as error:
                log.error("%s", error.detail)
            stopping.wait(1)  # A Redis that cannot start should not flood the log.

    supervisor = threading.Thread(target=supervise, name="private-redis", daemon=True)
    with ExitStack() as afterwards:
        afterwards.callback(lambda: _stop(server))
        supervisor.start()
        afterwards.callback(supervisor.join)
        afterwards.callback(stopping.set)
        yield server


def _start(program: Path, data: Path) -> subprocess.Popen[bytes]:
    settings = [word for name, value in SETTINGS.items() for word in (f"--{name}", value)]
    try:
        # Redis would pass over a restored dump, and start empty. Under this name it loads it.
        if (data / DUMP).exists() and not (data / JOURNALS).exists():
            (data / DUMP).rename(data / RESTORED)
        with (data / LOG).open("a") as output:
            # Redis and its children inherit this lock with their output, so it is free only when
            # the last process that could write to the data is gone.
            if not _lock(output, OLD_REDIS_SECONDS):
                raise StoreUnavailable(
                    f"An earlier Redis still runs in {data}. Stop it: its process id starts the "
                    f"last line of {LOG}."
                )
            if output.tell() > LOG_BYTES:
                output.truncate(0)
            return subprocess.Popen(
                ["/bin/sh", "-c", TETHER, "tussle-redis", program, *settings],
                cwd=data,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                # Redis refuses to start under a locale that is not installed.
                env={**os.environ, "LC_ALL": "C"},
                # Ctrl-C must reach the service alone, which needs Redis while it shuts down.
                start_new_session=True,
            )
    except OSError as error:
        raise StoreUnavailable(f"Cannot start Redis in {data}: {error}.") from error


def _stop(server: subprocess.Popen[bytes]) -> None:
    with server:  # Leaving closes the pipe, so the watcher kills whatever is left.
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(SHUTDOWN_SECONDS)


def _answers(address: Path) -> bool:
    """False also while Redis loads its data."""
    return _ask(address, b"PING").startswith(b"+PONG")


def _ask(address: Path, command: bytes) -> bytes:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        connection.connect(str(address))
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return b""


def _holds_a_dump(data: Path) -> bool:
    """An earlier release left one, and so does a restore."""
    return any((data / JOURNALS).glob("*.rdb")) or (data / JOURNALS / RESTORED).exists()


def _why_it_stopped(data: Path) -> str:
    log_lines = (data / LOG).read_text(errors="replace").splitlines()
    if any("RDB format version" in line for line in log_lines[-10:]):
        return (
            f"{find_server()} is older than the Redis that wrote {data}. Start once with that one "
            "first on the PATH. The data is then rewritten in a form that every Redis can read."
        )
    return " ".join([f"Redis did not start. {data / LOG} ends with:", *log_lines[-3:]])
