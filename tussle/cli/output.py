"""All that commands write to the terminal. No escape or markup in users' text has any effect."""

import io
import json
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import msgspec
import typer
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from tussle.printable import printable
from tussle.projections.documents import LineDocument

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AlwaysJson = Annotated[
    bool,
    typer.Option("--json", help="Print JSON, as this command always does.", show_default=False),
]


def number_option(least: int, most: int, help: str) -> Any:
    return typer.Option(metavar="N", min=least, max=most, help=help)


_console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
_errors = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

_STYLES = {"heading": "bold", "command": "cyan", "outcome": "", "bookkeeping": "dim"}
_INDENTS = {"heading": "", "command": "  ", "outcome": "    ", "bookkeeping": "    "}


def say(text: str = "", style: str = "") -> None:
    say_parts((text, style))


def say_parts(*parts: tuple[str, str], end: str = "\n") -> None:
    """Each part is a text and its style."""
    _console.print(Text.assemble(*((printable(text), style) for text, style in parts)), end=end)


def complain(text: str, style: str = "red") -> None:
    _errors.print(Text(printable(text), style))


def aligned(texts: Iterable[str], widest: int) -> list[str]:
    """Padded to the width of the longest, or to `widest`."""
    shown = [printable(text) for text in texts]
    width = min(max(map(cell_len, shown)), widest)
    return [text + " " * (width - cell_len(text)) for text in shown]


def print_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1
) -> None:
    """The columns after the first `text_columns` hold figures."""
    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for n, heading in enumerate(headings):
        if n < text_columns:
            table.add_column(heading, overflow="fold")
        else:
            table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    say()
    _console.print(table, soft_wrap=False)


def spell_what_cannot_be_encoded() -> None:
    """Otherwise a name outside the terminal's code page would end the command with a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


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
def showing_warnings() -> Iterator[None]:
    """Otherwise `logging` would print them itself, as they are."""
    logging.root.addHandler(handler := _Notices())
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def progress_bars(*, transient: bool = False, disable: bool = False, **settings: Any) -> Progress:
    """Transient bars show only on a terminal."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    disable = disable or (transient and not _errors.is_terminal)
    return Progress(*columns, console=_errors, transient=transient, disable=disable, **settings)


def print_json(data: object, *, indent: int | None = 2) -> None:
    sys.stdout.write(json.dumps(msgspec.to_builtins(data), indent=indent) + "\n")
    sys.stdout.flush()


def print_timeline(lines: Iterable[LineDocument], *, everything: bool = False) -> None:
    for line in lines:
        if everything or line["role"] != "bookkeeping":
            text = _INDENTS[line["role"]] + line["text"]
            say_parts((f"{line['seq']:>5} ", "dim"), (text, _STYLES[line["role"]]))
