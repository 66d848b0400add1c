"""Weighs the fights in a cache. The unit is about the memory of one combatant."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import json, msgpack

from tussle.projections.state import Encounter

_SHEET_BYTES = 1024
_CONTENT_BYTES = 128
"""Content is made into rules, which take some thirty times the room of its text."""
_RULES = 20
"""Any content needs its own copy of the ruleset's tables."""
_SQUARES = 10


@dataclass(slots=True)
class _Library:
    content: dict[str, Any]
    weight: int
    fights: int = 0


class _Weighed(NamedTuple):
    weight: int
    combatants: int
    library: _Library | None


class Scales:
    """Content that fights share in memory is weighed once."""

    def __init__(self) -> None:
        self.total = 0
        self._fights: dict[str, _Weighed] = {}
        self._libraries: dict[int, _Library] = {}

    def put(self, state: Encounter) -> None:
        """In place of any earlier state of that fight."""
        known = self._fights.get(state.id)
        same_content = known and (known.library is None or known.library.content is state.content)
        if known and same_content and known.combatants == len(state.combatants):
            return
        library = self._shared(state.content) if state.content else None
        self.remove(state.id)
        self._fights[state.id] = _Weighed(weight := _weight(state), len(state.combatants), library)
        self.total += weight

    def remove(self, encounter: str) -> None:
        if known := self._fights.pop(encounter, None):
            self.total -= known.weight
            if library := known.library:
                library.fights -= 1
                if not library.fights:
                    self.total -= self._libraries.pop(id(library.content)).weight

    def _shared(self, content: dict[str, Any]) -> _Library:
        if (library := self._libraries.get(id(content))) is None:
            weight = _RULES + len(json.encode(content)) // _CONTENT_BYTES
            library = self._libraries[id(content)] = _Library(content, weight)
            self.total += weight
        library.fights += 1
        return library


def _weight(state: Encounter) -> int:
    sheets = (len(msgpack.encode(who.sheet)) for who in state.combatants.values())
    squares = len(state.obstacles) + sum(map(len, state.terms.terrain.values()))
    return max(sum(1 + size // _SHEET_BYTES for size in sheets), 2) + squares // _SQUARES
