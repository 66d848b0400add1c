"""Finds the name that someone meant, whatever its letter case and spacing."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from tussle import limits

_LISTED = 12
_MINUS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_DICE = re.compile(r"\d*d\d*(?:[+-]\d+)?")


class Names:
    """The known names of one `kind`, such as actions."""

    def __init__(self, kind: str, names: Iterable[str] = ()) -> None:
        self.kind = kind
        self._by_letters: dict[str, set[str]] = {}
        self.add(names)

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            self._by_letters.setdefault(_letters(name), set()).add(name)

    def find(self, text: str) -> str | None:
        """None also when `text` could mean several: `ANA`, if there are both `Ana` and `ana`."""
        alike = self._by_letters.get(_letters(text), set())
        return text if text in alike else min(alike) if len(alike) == 1 else None

    def all(self) -> list[str]:
        return sorted(name for alike in self._by_letters.values() for name in alike)

    def complaint(self, text: str) -> str:
        letters = _letters(text[: limits.ID_LENGTH])
        if close := get_close_matches(letters, self._by_letters, n=1, cutoff=0.5):
            alike = sorted(self._by_letters[close[0]])[:_LISTED]
            advice = f"Did you mean {' or '.join(map(quote, alike))}?"
        elif known := self.all():
            more = ", ..." if len(known) > _LISTED else "."
            advice = f"Choose from: {', '.join(known[:_LISTED])}{more}"
        else:
            advice = "There are none."
        return f"unknown {self.kind} {quote(text)}. {advice}"


def quote(text: str) -> str:
    return f'"{text[:60]}..."' if len(text) > 60 else f'"{text}"'


def compact(text: str) -> str:
    """A number or dice without spaces or typeset signs: `2D6 + 1` is `2d6+1`."""
    return "".join(_plain(text).split())


def word(text: str) -> str:
    """A name from an open set, such as a skill: `Sumo Wrestling` is `sumo_wrestling`."""
    if _DICE.fullmatch(dice := compact(text)):
        return dice
    return re.sub(r"[\s_-]+", "_", _plain(text).strip())


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).translate(_MINUS).casefold()


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]+", "", _plain(text))
