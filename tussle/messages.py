"""What Tussle says, as a key with parameters, so that a game can say it in its own language.

A `Phrase` is a key and its English template. Calling it gives a `Message`, which is put into words
only if somebody reads it.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from string import Formatter
from typing import Any, TypedDict

from msgspec import Struct

__all__ = ["Message", "MessageDocument", "Params", "Phrase", "Reason", "Why", "glossary", "render"]

_SPELLINGS = {"defense": "defence"} | {
    short: short.upper()
    for short in ("hp", "fp", "sdc", "st", "dx", "ht", "iq", "dr", "db", "ps", "pp", "pe")
}


class MessageDocument(TypedDict):
    """Each `{name}` in the template of `key` stands for the parameter of that name."""

    key: str
    params: "dict[str, int | float | str | MessageDocument | list[str | MessageDocument]]"


Params = dict[str, int | float | str | MessageDocument | list[str | MessageDocument]]


def render(key: str, params: Mapping[str, Any], templates: Mapping[str, str]) -> str:
    """The text of a refusal or a timeline line, in the language of `templates`."""

    def text(value: Any) -> str:
        if isinstance(value, dict):
            return render(value["key"], value["params"], templates)
        return ", ".join(map(text, value)) if isinstance(value, list) else str(value)

    return templates[key].format_map({name: text(value) for name, value in params.items()})


def literal(text: str) -> str:
    """A template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


class Phrase:
    """A key, and its template in English.

    A parameter is a number, a combatant, a message, a list, or None for nothing. A string is one of
    the rules' words, such as `left_arm`, unless its placeholder has one of these kinds:

    - `{x:text}` is somebody's own text, or a field's name, and is shown as it is.
    - `{x:item}` is an item's id, and `{x:title}` a word with capitals.
    - `{x:square}` is a square, and `{x:+}` a number with its sign.

    `{item}` is short for `{item:item}`, and so on. The published template has no kinds.
    """

    __slots__ = ("blanks", "key", "kinds", "template")

    def __init__(self, key: str, template: str) -> None:
        pieces = list(Formatter().parse(template))
        self.key = key
        self.kinds = {name: kind or name for _, name, kind, _ in pieces if name}
        self.blanks: dict[str, Any] = dict.fromkeys(self.kinds, "")
        self.template = "".join(
            literal(text) + (f"{{{name}}}" if name else "") for text, name, _, _ in pieces
        )

    def __call__(self, /, **params: object) -> "Message":
        return Message(self, params)


class Why(Phrase):
    """Why a rule refuses. If it refuses an answer, `advice` adds the answers that are open."""

    __slots__ = ()

    def __init__(self, key: str, template: str) -> None:
        super().__init__(key, template + "{advice}")


class Message(Struct, frozen=True, gc=False):
    phrase: Phrase
    values: dict[str, Any]

    def __str__(self) -> str:
        return self.worded(())[0]

    def worded(self, keys: Container[str]) -> tuple[str, Params]:
        """Its text and its `params`. A word that is not among the `keys` is the game's own."""
        phrase = self.phrase
        texts, params, kinds = phrase.blanks.copy(), phrase.blanks.copy(), phrase.kinds
        for name, value in self.values.items():
            if value is not None:
                word = _WORDERS[type(value)]
                texts[name], params[name] = word(value, kinds.get(name, name), keys)
        return phrase.template.format_map(texts), params


class Worded(Struct, frozen=True, gc=False):
    """A message that has been put into words already, as a parameter of another."""

    text: str
    key: str
    params: Params


Reason = Message
"""What an objection gives. A plain `str` works too, but has no key of its own."""


_COMBATANT = Phrase("own.combatant", "{name:text}")
ITEM = Phrase("own.item", "{id:text}")
OWN_NAME = Phrase("own.name", "{name:text}")
SQUARE = Phrase("clause.square", "[{x}, {y}]")
_PLUS = Phrase("clause.plus", "+{number}")
AND = Phrase("clause.and", "{first} and {second}")
OR = Phrase("clause.or", "{first} or {second}")


_Both = tuple[str, Any]
"""A parameter as text, and as it stands in `params`."""
_Worder = Callable[[Any, str, Container[str]], _Both]


def _worded(value: Any, kind: str, keys: Container[str]) -> _Both:
    return _WORDERS[type(value)](value, kind, keys)


def _message(value: Message, kind: str, keys: Container[str]) -> _Both:
    text, params = value.worded(keys)
    return text, {"key": value.phrase.key, "params": params}


def _string(value: str, kind: str, keys: Container[str]) -> _Both:
    if kind in ("text", "id") or not value:
        text = value if value.isascii() else value.encode(errors="replace").decode()
        return text, text
    return _message(ITEM(id=value), kind, keys) if kind == "item" else _word(value, kind, keys)


def _number(value: float, kind: str, keys: Container[str]) -> _Both:
    signed = kind == "+" and value >= 0
    return _message(_PLUS(number=value), kind, keys) if signed else (str(value), value)


def _several(value: Sequence[Any], kind: str, keys: Container[str]) -> _Both:
    if kind == "square":
        return _message(SQUARE(x=value[0], y=value[1]), kind, keys)
    each = [_worded(one, kind, keys) for one in value]
    return ", ".join([text for text, _ in each]), [param for _, param in each]


def _quoted(value: Worded, kind: str, keys: Container[str]) -> _Both:
    return value.text, {"key": value.key, "params": value.params}


def _combatant(value: Any, kind: str, keys: Container[str]) -> _Both:
    return value.name, {"key": _COMBATANT.key, "params": {"id": value.id, "name": value.name}}


class _Worders(dict[type, _Worder]):
    """By the type of a parameter, or of a base of it. Any other is a combatant."""

    def __missing__(self, kind: type) -> _Worder:
        return self.setdefault(kind, self[kind.__base__] if kind.__base__ else _combatant)


_WORDERS = _Worders({Message: _message, Worded: _quoted, str: _string})
_WORDERS |= {int: _number, float: _number, list: _several, tuple: _several}


def _word(slug: str, kind: str, keys: Container[str]) -> tuple[str, MessageDocument]:
    text, key = (title(slug), f"title.{slug}") if kind == "title" else (words(slug), f"word.{slug}")
    if key in keys:
        return text, {"key": key, "params": {}}
    start, _, end = slug.replace(" ", "_").rpartition("_")
    if start and kind != "title" and (key := f"ending.{end}") in keys:
        is_number = start.isdecimal() and start == str(int(start))
        first = int(start) if is_number else _word(start, kind, keys)[1]
        return text, {"key": key, "params": {"first": first}}
    return text, {"key": OWN_NAME.key, "params": {"id": slug, "name": text}}


@lru_cache(maxsize=4096)
def words(slug: str) -> str:
    """The English for one of the rules' words."""
    return " ".join([_SPELLINGS.get(word, word) for word in slug.split("_")])


def title(slug: str) -> str:
    return slug.replace("_", " ").title()


def glossary(*slugs: str) -> tuple[Phrase, ...]:
    """Keys for causes, modifiers and other words that no record is named after."""
    return tuple(Phrase(f"word.{slug}", literal(words(slug))) for slug in slugs)


def titles(*slugs: str) -> tuple[Phrase, ...]:
    return tuple(Phrase(f"title.{slug}", literal(title(slug))) for slug in slugs)


def endings(*slugs: str) -> tuple[Phrase, ...]:
    """Keys for words that follow a number or a name of the game's own, as in `whip_skill`."""
    return tuple(Phrase(f"ending.{slug}", f"{{first}} {words(slug)}") for slug in slugs)


def joined(pair: Phrase, parts: Iterable[object]) -> object:
    """One or more parts, put together by a phrase such as `AND`."""
    return reduce(lambda first, second: pair(first=first, second=second), parts)
