"""`tussle export`."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import msgspec
import typer

from tussle.cli import remote
from tussle.cli.output import AlwaysJson, complain
from tussle.errors import CursorExpired, Invalid
from tussle.protocol.consumers import FeedReply


def export(
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Add to this file what it lacks. FILE.cursor keeps the place.",
        ),
    ] = None,
    cursor: Annotated[
        str,
        typer.Option(
            "--cursor",
            metavar="CURSOR",
            help="Where a new export starts: a cursor, `oldest` or `now`.",
        ),
    ] = "oldest",
    types: remote.Types = None,
    follow: Annotated[bool, typer.Option("--follow", help="Keep waiting for new events.")] = False,
    url: remote.Url = None,
    _: AlwaysJson = True,
) -> None:
    """Write the feed as NDJSON, with one event on each line."""
    wanted, start = remote.wanted_types(types), remote.feed_cursor(cursor)
    with remote.connected(url, follow) as client:
        if output is None:
            try:
                for page in remote.feed_pages(client, start, wanted, follow):
                    sys.stdout.write(_lines(page))
                    sys.stdout.flush()
                    start = page["cursor"]
            finally:
                if start not in (None, "now"):
                    complain(f"To go on from here: --cursor {start}", "dim")
            return
        with _resumed(output, _Place(start, 0, wanted)) as file:
            count = 0
            for page in remote.feed_pages(client, file.place.cursor, wanted, follow):
                file.add(_lines(page).encode(), page["cursor"])
                count += len(page["events"])
        complain(f"Events added to {output}: {count}.", "dim")


def _lines(page: FeedReply) -> str:
    """Pure ASCII, so that no name can pass for a line's end or reach a terminal as a command."""
    for damage in page.get("damaged", ()):
        remote.complain_of_damage(damage)
    return "".join(json.dumps(event, separators=(",", ":")) + "\n" for event in page["events"])


class _Place(msgspec.Struct):
    """The file's first `size` bytes hold the events before `cursor`."""

    cursor: str | None
    size: int
    types: list[str]


class _Export:
    """A file that has each event once, wherever an earlier export was killed."""

    def __init__(self, file: IO[bytes], path: Path, new: _Place) -> None:
        self._file = file
        self._note = note = path.with_name(path.name + ".cursor")
        size = file.seek(0, os.SEEK_END)
        if size and not note.exists():
            raise Invalid(f"{path} is not empty, and {note} is missing. Name another file.")
        try:
            self.place = (
                msgspec.json.decode(note.read_bytes(), type=_Place) if note.exists() else new
            )
        except msgspec.DecodeError:
            raise Invalid(f"{note} is damaged. Export to another file.") from None
        if self.place.types != new.types:
            raise Invalid(f"{path} was exported with other --type options. Give the same.")
        if 0 < size < self.place.size:
            raise Invalid(f"{path} is shorter than the last export left it. Move it away.")
        self.place.size = min(size, self.place.size)  # An empty file follows one that was moved.
        file.truncate(self.place.size)

    def add(self, lines: bytes, cursor: str) -> None:
        if not self.place.size:
            self._save()  # Not sooner, lest a mistyped first cursor be kept.
        self._file.write(lines)
        self._file.flush()
        os.fsync(self._file.fileno())
        self.place.cursor = cursor
        self.place.size += len(lines)
        self._save()

    def _save(self) -> None:
        draft = self._note.with_name(self._note.name + ".new")
        with draft.open("wb") as file:
            file.write(msgspec.json.encode(self.place))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._note)


@contextmanager
def _resumed(path: Path, new: _Place) -> Iterator[_Export]:
    import fcntl  # Windows lacks it, and every command imports this module.

    try:
        with path.open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield _Export(file, path, new)
    except BlockingIOError:
        raise Invalid(f"Another export is writing to {path}.") from None
    except CursorExpired:
        raise CursorExpired(
            f"The feed no longer holds the events that follow those in {path}: it was trimmed, or "
            "Redis failed over or was restored. Export to a new file to start at the oldest."
        ) from None
    except OSError as error:
        if error.strerror is None:  # The client's own, not the file's.
            raise
        raise Invalid(f"Cannot write {path}: {error.strerror}.") from None
