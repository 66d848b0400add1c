"""The table of limits, from the comments in `tussle.limits`."""

import re
from collections.abc import Iterator
from inspect import getsource

from scripts.reference.markdown import table
from tussle import limits

INTRODUCTION = """\
# Limits

Input past a limit is refused before any work is done on it, as `too_large` or `invalid`, unless the
table says that it is cut. Each ruleset's tables bound the numbers on its sheets, and
[`tussle serve`](cli.md#tussle-serve) sets the rate limit."""

UNITS = {
    "BYTES": {"GiB": 2**30, "MiB": 2**20, "KiB": 2**10},
    "SECONDS": {"days": 24 * 3600, "seconds": 1},
}


def _row(name: str, about: str) -> tuple[str, ...]:
    assert about, f"{name} needs a comment that says what it limits."
    value = getattr(limits, name)
    units = UNITS.get(name.rpartition("_")[2], {}) | {"": 1}
    unit = next(unit for unit, size in units.items() if value % size == 0)
    return about, f"{value // units[unit]:,} {unit}", f"`{name}`"


def limit_table() -> Iterator[str]:
    found = re.findall(r"^(\w+) = [^#\n]*(?:# (.*))?", getsource(limits), re.MULTILINE)
    yield INTRODUCTION
    yield table(("Of", "At most", "In `tussle.limits`"), (_row(*each) for each in found))
