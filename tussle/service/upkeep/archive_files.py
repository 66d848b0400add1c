"""The directory of archived fights. Everything here blocks, so call it in a thread."""

import errno
import fcntl
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

MARK = "archive.id"
SUFFIX = ".bundle.json"
STALE_DRAFT_SECONDS = 24 * 3600

# The files hold every sheet, and the sealed text.
_PRIVATE_DIRECTORY = 0o700
_OPEN_PRIVATELY = partial(os.open, mode=0o600)


class ArchiveFiles:
    """A file is named after its fight's last hash, so no other history can ever replace it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._drafts = root / "drafts"

    def path(self, id: str, head: bytes) -> Path:
        readable = re.sub(r"[^\w-]", "_", id, flags=re.ASCII).lstrip("-")[:64]
        return self.root / head[:1].hex() / f"{readable}.{head[:16].hex()}{SUFFIX}"

    def bundles(self) -> Iterator[Path]:
        return self.root.glob(f"??/*{SUFFIX}")

    def mark(self) -> bytes | None:
        """What tells this directory from any other, such as the empty one under a lost mount."""
        try:
            return (self.root / MARK).read_bytes().strip()
        except FileNotFoundError:
            return None

    def mark_if_new(self) -> bytes:
        if self.mark() is None:
            _make_directory(self.root)
            draft = self.draft()
            try:
                draft.write(secrets.token_hex(16).encode() + b"\n")
                self.flush(draft)
                with suppress(FileExistsError):  # Unlike a rename, a link lets the first one win.
                    os.link(draft.name, self.root / MARK)
            finally:
                self.discard(draft)
            _sync_directory(self.root)
        return self.mark() or b""

    def draft(self) -> IO[bytes]:
        self._drafts.mkdir(_PRIVATE_DIRECTORY, exist_ok=True)
        return open(self._drafts / secrets.token_hex(16), "x+b", opener=_OPEN_PRIVATELY)

    def flush(self, draft: IO[bytes]) -> None:
        """Puts it on the disk, and makes the next read come from there where the system can."""
        draft.flush()
        _sync(draft.fileno())
        if hasattr(os, "posix_fadvise"):
            os.posix_fadvise(draft.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)

    def publish(self, draft: IO[bytes], path: Path) -> None:
        _make_directory(path.parent)
        Path(draft.name).replace(path)
        _sync_directory(path.parent)

    def keep_refusals(self, bundle: Path, dumped: bytes) -> None:
        """An empty file says that there were none. It never replaces an earlier one."""
        if dumped or refusals_beside(bundle) is None:
            draft = self.draft()
            try:
                draft.write(dumped)
                self.flush(draft)
                self.publish(draft, _refusals_path(bundle))
            finally:
                self.discard(draft)

    def discard(self, draft: IO[bytes]) -> None:
        with suppress(OSError):  # A full disk fails the close as well.
            draft.close()
        Path(draft.name).unlink(missing_ok=True)

    def discard_stale_drafts(self) -> None:
        """Those that a killed process left."""
        for path in self._drafts.glob("*"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < time.time() - STALE_DRAFT_SECONDS:
                    path.unlink()


def refusals_beside(bundle: Path) -> bytes | None:
    """None if they were not kept, as in release 0.1.0."""
    try:
        return _refusals_path(bundle).read_bytes()
    except FileNotFoundError:
        return None


def _refusals_path(bundle: Path) -> Path:
    return bundle.with_name(bundle.name.removesuffix(SUFFIX) + ".refusals")


def _sync(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache. Network volumes offer nothing more."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        try:
            fcntl.fcntl(descriptor, full_sync)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
        else:
            return
    os.fsync(descriptor)


def _make_directory(path: Path) -> None:
    path.mkdir(_PRIVATE_DIRECTORY, parents=True, exist_ok=True)
    _sync_directory(path.parent)


def _sync_directory(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        _sync(descriptor)
    finally:
        os.close(descriptor)
