"""Writes to the terminal. Users' text stays text: no escape or markup in it has any effect."""

import io
import json
import logging
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from tussle.projections.documents import LineDocument

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AlwaysJson = Annotated[
    bool,
    typer.Option("--json", help="Print JSON, as this command always does.", show_default=False),
]

console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
errors = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

# Control characters, line separators, the marks that reverse text, and halves of surrogate pairs.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"heading": "bold", "command": "cyan", "outcome": "", "bookkeeping": "dim"}
_INDENTS = {"heading": "", "command": "  ", "outcome": "    ", "bookkeeping": "    "}


def plain(text: str) -> str:
    """`text` on one line, with anything that a terminal would obey spelled out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "", style: str = "") -> None:
    console.print(Text(plain(text), style))


def complain(text: str, style: str = "red") -> None:
    errors.print(Text(plain(text), style))


def replace_what_cannot_be_encoded() -> None:
    """Otherwise a name outside the terminal's code page would end the command with a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


class _Notices(logging.Handler):
    """Shows each once, since a command may read a file twice."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (text := record.getMessage()) not in self._shown:
            self._shown.add(text)
            complain(text, "yellow")


@contextmanager
def showing(notices: logging.Logger) -> Iterator[None]:
    notices.addHandler(handler := _Notices())
    try:
        yield
    finally:
        notices.removeHandler(handler)


def progress_bars(**settings: Any) -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, **settings)


def print_json(data: object, *, indent: int | None = 2) -> None:
    sys.stdout.write(json.dumps(msgspec.to_builtins(data), indent=indent) + "\n")
    sys.stdout.flush()


def print_timeline(lines: Iterable[LineDocument], *, everything: bool = False) -> None:
    for line in lines:
        if everything or line["role"] != "bookkeeping":
            text = Text(f"{line['seq']:>5} ", "dim") + Text(_INDENTS[line["role"]])
            console.print(Text.assemble(text, (plain(line["text"]), _STYLES[line["role"]])))
