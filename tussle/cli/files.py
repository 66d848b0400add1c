"""Files named on the command line. Whatever goes wrong with one is `invalid`, and names it."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tussle.errors import Invalid


@contextmanager
def opened(name: str) -> Iterator[IO[bytes]]:
    if name == "-":
        yield sys.stdin.buffer
        return
    with _named(name):
        file = Path(name).open("rb")  # noqa: SIM115
    with file:
        yield file


def check_writable(path: Path, inputs: Iterable[str | Path], what: str) -> None:
    """Called before the work that would be lost. `what` is read from the `inputs`."""
    with _named(path):
        if path.is_dir():
            raise Invalid(f"{path}: this is a directory. Give a file's name.")
        if not path.parent.is_dir():
            raise Invalid(f"{path}: the directory {path.parent} does not exist.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise Invalid(f"{path}: Permission denied.")
        if path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs):
            raise Invalid(f"{path}: {what} is read from this file. Give another name.")


def save(path: Path, pieces: Iterable[bytes]) -> None:
    with _named(path), path.open("wb") as file:
        file.writelines(pieces)


@contextmanager
def _named(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Invalid(f"{path}: {error.strerror}.") from None
