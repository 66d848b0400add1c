"""What `tussle simulate` and `tussle play` share: the matchup's options, and a file to save."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from tussle import limits
from tussle.errors import Invalid

INTERRUPTED = 130

FILES_HELP = "A scenario file, or sheet files (.yaml, .json, .gcs). Put `vs` between two teams."
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rules", metavar="KEY=VALUE", help="A house rule. Can be repeated."),
]
Distance = Annotated[
    int | None,
    typer.Option(min=0, max=limits.START_DISTANCE, help="Start the sides so many squares apart."),
]


def check_writable(path: Path, inputs: Iterable[str]) -> None:
    """Called before the work that would be lost."""
    try:
        if path.is_dir():
            raise Invalid(f"{path}: this is a directory. Give a file's name.")
        if not path.parent.is_dir():
            raise Invalid(f"{path}: the directory {path.parent} does not exist.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise Invalid(f"{path}: Permission denied.")
        if path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs):
            raise Invalid(f"{path}: the matchup is read from this file. Give another name.")
    except OSError as error:
        raise Invalid(f"{path}: {error.strerror}.") from None


def save(path: Path, pieces: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise Invalid(f"{path}: {error.strerror}.") from None
