"""The master key that a service makes for itself, and how programs beside it come by that key.

The key is a file in the service's data directory. While the service runs, an empty file beside it
names the port, so that the key is sent to no other program on this machine.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from tussle.errors import Invalid
from tussle.protocol.addresses import is_loopback

FILE = "api-key"
_LISTENING = "tussle-on-port-{}"


@contextmanager
def offered(data: Path, port: int) -> Iterator[str]:
    """The key in `data`, which is made if there is none. Meanwhile, `found` gives it out."""
    sign = data / _LISTENING.format(port)
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (data / FILE).exists():
            _make(data / FILE)
        key = _read(data / FILE)
        sign.touch()
    except OSError as error:
        raise Invalid(
            f"Cannot keep a key in {data}: {error.strerror}. "
            "Set TUSSLE_API_KEY, or start in a directory that you can write to."
        ) from None
    try:
        if not key:
            raise Invalid(f"{data / FILE} is empty. Delete it, and a new key is made.")
        yield key
    finally:
        sign.unlink(missing_ok=True)


def found(host: str, port: int) -> str | None:
    """The key of the service at this address, if its data directory is in the working directory."""
    if is_loopback(host):
        with suppress(OSError):
            signs = Path().glob(f"*/{_LISTENING.format(port)}")
            # A service that was killed leaves its sign behind.
            if newest := max(signs, key=lambda sign: sign.stat().st_mtime_ns, default=None):
                return _read(newest.with_name(FILE))
    return None


def _make(path: Path) -> None:
    """Only its owner can read it. Of two services that start at once, both get the first's."""
    with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        print(secrets.token_hex(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        path.hardlink_to(draft.name)


def _read(path: Path) -> str:
    return path.read_text(errors="replace").strip()
