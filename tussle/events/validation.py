"""Turns plain data into typed records, or into an error that says what to fix."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec

from tussle import limits
from tussle.errors import Invalid
from tussle.events.facts import BY_TYPE
from tussle.messages import Message, Phrase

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


def as_json(data: dict[str, Any], most_bytes: int, where: str) -> dict[str, Any]:
    """A copy with only what JSON has, which is stored and read back the same."""
    return msgspec.json.decode(json_of(data, most_bytes, where), type=dict[str, Any])


def as_sent(documents: T) -> T:
    """With lists in place of tuples and dictionaries in place of records, as JSON has them."""
    sent: T = msgspec.json.decode(msgspec.json.encode(documents))
    return sent


def json_of(data: dict[str, Any], most_bytes: int, where: str) -> bytes:
    try:
        text = msgspec.json.encode(data)
    except (TypeError, OverflowError, RecursionError, UnicodeEncodeError) as error:
        raise Invalid(f"This cannot be written as JSON ({error}) - at `{where}`") from None
    if len(text) > most_bytes:
        raise Invalid(f"This may have at most {most_bytes:,} bytes as JSON - at `{where}`")
    return text


def check_name(kind: str, given: str, known: Collection[str], where: str) -> None:
    if given not in known:
        given = given[: limits.ID_LENGTH]
        raise Invalid(f'Unknown {kind} "{given}". {_advice(given, known)} - at `{where}`')


def event_types(field: str, given: Iterable[str]) -> frozenset[str] | None:
    """Types may be repeated, or joined with commas. None means all."""
    types = frozenset(name.strip() for names in given for name in names.split(","))
    if strange := types - BY_TYPE.keys():
        raise unknown(field, min(strange), BY_TYPE, "event type")
    return types or None


_UNKNOWN = Phrase("unknown_name", 'Unknown {kind:text} "{given:text}" in `{field:text}`. {advice}')
_NEAR_MISS = Phrase("clause.near_miss", 'Did you mean "{name:text}"?')
_CHOICES = Phrase("clause.choices", "Choose from: {names:text}.")
_SOME_CHOICES = Phrase("clause.some_choices", "Choose from: {names:text}, ...")
_NO_CHOICES = Phrase("clause.no_choices", "There are none.")


def unknown(field: str, given: str, known: Collection[str], kind: str = "") -> Invalid:
    """The error for a name that is not among the `known` ones."""
    return Invalid(
        _UNKNOWN(kind=kind or field, given=given, field=field, advice=_advice(given, known))
    )


def _advice(given: str, known: Collection[str]) -> Message:
    # Looking for a near miss costs time for each pair of letters, and callers choose both sides.
    near = known if len(given) * sum(map(len, known)) <= _COMPARED_PAIRS else ()
    if close := get_close_matches(given.lower().replace(" ", "_"), near, n=1):
        return _NEAR_MISS(name=close[0])
    if not known:
        return _NO_CHOICES()
    return (_SOME_CHOICES if len(known) > _LISTED else _CHOICES)(names=sorted(known)[:_LISTED])
