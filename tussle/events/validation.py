"""Turns plain data into typed records, or into an error that says what to fix."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

import msgspec

from tussle.errors import Invalid
from tussle.events.facts import BY_TYPE

T = TypeVar("T")

_LISTED = 12
_COMPARED_PAIRS = 100_000


def parse(kind: type[T], data: object, where: str = "$") -> T:
    """`where` is the path of `data` within the caller's body."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        problem, found, path = str(error).rpartition(" - at `$")
        if not found:
            problem, path = path, "`"
        raise Invalid(f"{problem} - at `{where}{path}") from None


def event_types(field: str, given: Iterable[str]) -> frozenset[str] | None:
    """Types may be repeated, or joined with commas. None means all."""
    types = frozenset(name.strip() for names in given for name in names.split(","))
    if strange := types - BY_TYPE.keys():
        raise unknown(field, min(strange), BY_TYPE, "event type")
    return types or None


def unknown(field: str, given: str, known: Collection[str], kind: str = "") -> Invalid:
    """The error for a name that is not among the `known` ones."""
    # Looking for a near miss costs time for each pair of letters, and callers choose both sides.
    near = known if len(given) * sum(map(len, known)) <= _COMPARED_PAIRS else ()
    if close := get_close_matches(given.lower().replace(" ", "_"), near, n=1):
        advice = f'Did you mean "{close[0]}"?'
    elif known:
        more = ", ..." if len(known) > _LISTED else "."
        advice = f"Choose from: {', '.join(sorted(known)[:_LISTED])}{more}"
    else:
        advice = "There are none."
    return Invalid(f'Unknown {kind or field} "{given}" in `{field}`. {advice}')
