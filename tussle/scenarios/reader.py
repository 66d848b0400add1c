"""Reads a document as the type that it should have, and gives the plain data of a clean file."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

import msgspec
from msgspec import inspect

from tussle.errors import Invalid
from tussle.scenarios.nodes import (
    BOOLEANS,
    Fields,
    Items,
    Node,
    Place,
    Scalar,
    is_null,
    number,
    repeated,
)
from tussle.scenarios.spelling import Names, compact, quote, word

Speller = Callable[["Reader", Scalar], Any]

_LISTS = (inspect.CollectionType, inspect.TupleType)
_DESCRIPTIONS: tuple[tuple[type | tuple[type, ...], str], ...] = (
    (inspect.BoolType, "true or false"),
    (inspect.IntType, "a whole number"),
    (inspect.FloatType, "a number"),
    ((inspect.StrType, inspect.LiteralType, inspect.EnumType), "text"),
    (_LISTS, "a list"),
    ((inspect.StructType, inspect.DictType), "a mapping, such as {name: value}"),
)


@cache
def fields_of(kind: type) -> dict[str, inspect.Field]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {each.encode_name: each for each in info.fields}


@cache
def _field_names(names: tuple[str, ...]) -> Names:
    return Names("field", names)


@dataclass(frozen=True)
class Reader:
    """Text is read as a word in snake case, unless its field has a speller.

    `values` holds the spellers for the text under a field of that name, and `keys` those for the
    keys of the mapping under it. `nested` takes over the reading of a whole field. A `lenient`
    reader passes mistakes on as they were written, for a file that expects to be refused.
    """

    values: Mapping[str, Speller] = field(default_factory=dict)
    keys: Mapping[str, Speller] = field(default_factory=dict)
    nested: Mapping[str, Callable[["Reader", Node], Any]] = field(default_factory=dict)
    lenient: bool = False

    def forgiving(self, lenient: bool = True) -> Self:
        return replace(self, lenient=lenient)

    def reading(self, **nested: Callable[["Reader", Node], Any]) -> Self:
        return replace(self, nested={**self.nested, **nested})

    def mistake(self, node: Node, problem: str) -> Any:
        if self.lenient:
            return node.plain()
        raise Invalid(f"{node.place}: {problem}")

    def fields(self, node: Node, known: Iterable[str], what: str) -> dict[str, Node]:
        """The values in a mapping by their fields' proper names, less the writer's own keys."""
        if not isinstance(node, Fields):
            raise Invalid(f"{node.place}: {what} must be a mapping, such as {{name: value}}.")
        names = _field_names(tuple(known))

        def spell(key: Scalar) -> str:
            if (name := names.find(key.text)) is None and not self.lenient:
                self.mistake(key, _missing_space(key) or names.complaint(key.text))
            return name or key.text

        return _respelt(node, spell, skip=("x-", "$"))

    def record(self, given: Mapping[str, Node], place: Place, kind: type) -> dict[str, Any]:
        data = {}
        for name, node in given.items():
            wanted = fields_of(kind).get(name)
            if wanted is None:
                data[name] = node.plain()
            elif is_null(node) and not wanted.required and not _takes_null(wanted.type):
                continue
            elif name in self.nested and not is_null(node):
                data[name] = self.nested[name](self, node)
            else:
                data[name] = self.value(node, wanted.type, name)
        if not self.lenient:
            _validate(data, kind, given, place)
        return data

    def struct(self, node: Node, kind: type, what: str) -> Any:
        if self.lenient and not isinstance(node, Fields):
            return node.plain()
        return self.record(self.fields(node, fields_of(kind), what), node.place, kind)

    def value(self, node: Node, wanted: inspect.Type, name: str) -> Any:
        choices = _choices(wanted)
        if any(isinstance(choice, inspect.AnyType) for choice in choices):
            return self._anything(node, name)
        if isinstance(node, Scalar) and (found := self._scalar(node, choices, name)):
            return found[0]
        for choice in choices:
            if isinstance(node, Fields) and isinstance(choice, inspect.StructType):
                return self.struct(node, choice.cls, f"`{name}`")
            if isinstance(node, Fields) and isinstance(choice, inspect.DictType):
                return self._mapping(node, choice, name)
            if isinstance(node, Items) and isinstance(choice, inspect.TupleType):
                if len(node.items) != (length := len(choice.item_types)):
                    return self.mistake(node, f"`{name}` must be a list of {length} values.")
                pairs = zip(node.items, choice.item_types, strict=True)
                return [self.value(item, kind, name) for item, kind in pairs]
        for choice in choices:
            if isinstance(choice, inspect.CollectionType) and not is_null(node):
                # `is: prone` can only mean `is: [prone]`.
                items = node.items if isinstance(node, Items) else [node]
                return [self.value(item, choice.item_type, name) for item in items]
        return self.mistake(node, _mismatch(node, choices, name))

    def _mapping(self, node: Fields, wanted: inspect.DictType, name: str) -> dict[str, Any]:
        def spell(key: Scalar) -> str:
            if problem := is_null(node.pairs[key.text][1]) and _missing_space(key):
                self.mistake(key, problem)
            if name in self.keys:
                return str(self.keys[name](self, key))
            if names := _literals(_choices(wanted.key_type), name):
                return str(one_of(names)(self, key))
            return word(key.text)

        free_form = isinstance(wanted.value_type, inspect.AnyType)
        return {
            key: self.value(value, wanted.value_type, key if free_form else name)
            for key, value in _respelt(node, spell).items()
        }

    def _anything(self, node: Node, name: str) -> Any:
        if isinstance(node, Fields):
            return self._mapping(node, inspect.DictType(inspect.StrType(), inspect.AnyType()), name)
        if isinstance(node, Items):
            return [self._anything(item, name) for item in node.items]
        if name in self.values and not is_null(node):
            return self.values[name](self, node)
        return word(plain) if isinstance(plain := node.plain(), str) else plain

    def _scalar(self, node: Scalar, choices: list[inspect.Type], name: str) -> tuple[Any] | None:
        """The value, in a tuple since it may be None."""
        kinds = {type(choice) for choice in choices}
        text = compact(node.text)
        if is_null(node) or (text in ("", "null", "none") and inspect.StrType not in kinds):
            return (None,) if inspect.NoneType in kinds else None
        if inspect.BoolType in kinds and text in BOOLEANS:
            return (BOOLEANS[text],)
        # "1 2" is a slip, not twelve.
        if kinds & {inspect.IntType, inspect.FloatType} and not re.search(r"\d\s+\d", node.text):
            amount = number(text, node.place)
            if amount is not None and amount == int(amount):
                return (int(amount),)
            if amount is not None and inspect.FloatType in kinds:
                return (amount,)
        names = _literals(choices, name)
        if names and (inspect.StrType not in kinds or names.find(node.text)):
            return (one_of(names)(self, node),)
        if inspect.StrType in kinds:
            return (self.values[name](self, node) if name in self.values else word(node.text),)
        return None


STRICT, LENIENT = Reader(), Reader(lenient=True)


def as_typed(reader: Reader, node: Scalar) -> str:
    return node.text


def as_id(reader: Reader, node: Scalar) -> Any:
    """Other YAML tools would change such an id, so the file must say that it is text."""
    if isinstance(read := node.plain(), bool):
        problem = f"YAML reads {node.text} as {str(read).lower()}, not as an id."
        return reader.mistake(node, f"{problem} Put it in quotes: {quote(node.text)}.")
    return node.text


def one_of(names: Names) -> Speller:
    def spell(reader: Reader, node: Scalar) -> str:
        if (name := names.find(node.text)) is None and not reader.lenient:
            reader.mistake(node, names.complaint(node.text))
        return name or node.text

    return spell


def _respelt(
    node: Fields, spell: Callable[[Scalar], str], skip: tuple[str, ...] = ()
) -> dict[str, Node]:
    keys: dict[str, Scalar] = {}
    for key, _ in node.pairs.values():
        if not key.text.lower().startswith(skip):
            first = keys.setdefault(spell(key), key)
            if first is not key:
                raise repeated(key, first)
    return {name: node.pairs[key.text][1] for name, key in keys.items()}


def _missing_space(key: Scalar) -> str | None:
    if ":" not in key.text:
        return None
    return f"put a space after the colon: {quote(key.text.replace(':', ': ', 1))}."


def _choices(wanted: inspect.Type) -> list[inspect.Type]:
    if isinstance(wanted, inspect.Metadata):
        return _choices(wanted.type)
    if isinstance(wanted, inspect.UnionType):
        return [choice for member in wanted.types for choice in _choices(member)]
    return [wanted]


def _takes_null(wanted: inspect.Type) -> bool:
    return any(isinstance(choice, inspect.NoneType) for choice in _choices(wanted))


def _literals(choices: list[inspect.Type], name: str) -> Names | None:
    values: list[object] = []
    for choice in choices:
        if isinstance(choice, inspect.LiteralType):
            values += choice.values
        elif isinstance(choice, inspect.EnumType):
            values += [member.value for member in choice.cls]
    return Names(f"`{name}`", map(str, values)) if values else None


def _mismatch(node: Node, choices: list[inspect.Type], name: str) -> str:
    wanted = [text for kind, text in _DESCRIPTIONS if any(isinstance(c, kind) for c in choices)]
    if isinstance(node, Scalar):
        found = "empty" if is_null(node) else quote(node.text)
    else:
        found = "a list" if isinstance(node, Items) else "a mapping"
    return f"`{name}` must be {' or '.join(wanted)}, but is {found}."


def _validate(data: dict[str, Any], kind: type, given: Mapping[str, Node], place: Place) -> None:
    """Ranges, lengths, missing fields and the record's own checks."""
    try:
        msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        problem = str(error).replace("Object missing required field", "this needs the field")
        if found := re.fullmatch(r"(?s)(.*) - at (?:`key` in )?`\$\.((\w+).*)`", problem):
            problem = f"`{found[2]}`: {found[1]}"
            place = given[found[3]].place if found[3] in given else place
        raise Invalid(f"{place}: {problem.rstrip('.')}.") from None
