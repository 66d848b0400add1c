"""A document as a tree whose keys and values know their place in the file."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tussle import limits
from tussle.errors import Invalid, TooLarge

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]+")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]+)?")


class Place(NamedTuple):
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Scalar:
    place: Place
    text: str
    quoted: bool = False

    def plain(self) -> Any:
        """Unlike in YAML 1.1, `010` is ten, and `1:30` and dates are text."""
        if self.quoted:
            return self.text
        word = self.text.lower()
        if word in ("", "~", "null"):
            return None
        if word in BOOLEANS:
            return BOOLEANS[word]
        value = number(word, self.place)
        return self.text if value is None else value


@dataclass(frozen=True, slots=True)
class Items:
    place: Place
    items: list["Node"] = field(default_factory=list)

    def plain(self) -> list[Any]:
        return [item.plain() for item in self.items]


@dataclass(frozen=True, slots=True)
class Fields:
    place: Place
    pairs: dict[str, tuple[Scalar, "Node"]] = field(default_factory=dict)

    def plain(self) -> dict[str, Any]:
        return {name: value.plain() for name, (_, value) in self.pairs.items()}


Node = Scalar | Items | Fields


def number(text: str, place: Place) -> int | float | None:
    if not _DECIMAL.fullmatch(text):
        return None
    if len(text) > limits.NUMBER_LENGTH or abs(float(text)) >= 10**limits.NUMBER_LENGTH:
        raise TooLarge(f"{place}: a number may have at most {limits.NUMBER_LENGTH} digits.")
    return int(text) if _INTEGER.fullmatch(text) else float(text)


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.quoted and node.text.lower() in ("", "~", "null")


def too_deep(place: Place | str) -> TooLarge:
    return TooLarge(f"{place}: nested more than {limits.NESTING} levels deep.")


def repeated(key: Scalar, first: Scalar) -> Invalid:
    return Invalid(
        f"{key.place}: {key.text[:60]!r} is given twice, first on line {first.place.line}."
        " Keep one, or put a line of --- between two scenarios."
    )


@dataclass(slots=True)
class _Open:
    node: Items | Fields
    anchor: str | None
    values_before: int
    depth: int = 1
    key: Scalar | None = None


class Builder:
    """Grows trees from a parser's events, and stops at the first one that passes a limit.

    An alias counts as the whole of what it stands for, in size and in depth.
    """

    def __init__(self) -> None:
        self.documents: list[Node] = []
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = 0

    def scalar(self, node: Scalar, anchor: str | None = None) -> None:
        # Long text weighs more, or aliases could repeat megabytes of it.
        values = 1 + len(node.text) // 64
        self._count(node.place, values, 0)
        if anchor:
            self._anchors[anchor] = (node, values, 0)
        self._add(node, 0)

    def open(self, node: Items | Fields, anchor: str | None = None) -> None:
        self._count(node.place, 1, 1)
        self._open.append(_Open(node, anchor, self._values - 1))

    def close(self) -> None:
        done = self._open.pop()
        if isinstance(done.node, Fields):
            _merge(done.node)
        if done.anchor:
            self._anchors[done.anchor] = (done.node, self._values - done.values_before, done.depth)
        self._add(done.node, done.depth)

    def alias(self, anchor: str, place: Place) -> None:
        if anchor not in self._anchors:
            raise Invalid(
                f"{place}: *{anchor[:60]} needs a finished value marked &{anchor[:60]} above it."
                " If it is text, put it in quotes."
            )
        node, values, depth = self._anchors[anchor]
        self._count(place, values, depth)
        self._add(node, depth)

    def _count(self, place: Place, values: int, depth: int) -> None:
        self._values += values
        if self._values > limits.FILE_VALUES:
            raise TooLarge(
                f"{place}: the file holds more than {limits.FILE_VALUES:,} values, counting each"
                " alias in full. Split it."
            )
        if len(self._open) + depth > limits.NESTING:
            raise too_deep(place)

    def _add(self, node: Node, depth: int) -> None:
        if not self._open:
            if not is_null(node):
                self.documents.append(node)
            return
        parent = self._open[-1]
        parent.depth = max(parent.depth, depth + 1)
        if isinstance(parent.node, Items):
            parent.node.items.append(node)
        elif parent.key is not None:
            parent.node.pairs[parent.key.text] = (parent.key, node)
            parent.key = None
        elif not isinstance(node, Scalar):
            raise Invalid(f"{node.place}: a key must be a name. Is a bracket doubled?")
        elif node.text in parent.node.pairs:
            raise repeated(node, parent.node.pairs[node.text][0])
        else:
            parent.key = node


def _merge(node: Fields) -> None:
    """`<<: *defaults` supplies the keys that the mapping does not give itself."""
    if "<<" not in node.pairs or node.pairs["<<"][0].quoted:
        return
    key, value = node.pairs.pop("<<")
    for source in value.items if isinstance(value, Items) else [value]:
        if not isinstance(source, Fields):
            raise Invalid(f"{key.place}: << takes a mapping, or a list of mappings.")
        for name, pair in source.pairs.items():
            node.pairs.setdefault(name, pair)
