"""Which names each field of a scenario file can hold, under one ruleset."""

import re
from collections.abc import Iterator
from typing import Any

from tussle.errors import BY_CODE, Invalid
from tussle.events.carry import Carry
from tussle.scenarios.nodes import Fields, Items, Node, Scalar
from tussle.scenarios.reader import Reader, Speller, as_id, as_typed, one_of
from tussle.scenarios.spelling import Names, word
from tussle.statemachine import registry
from tussle.statemachine.content import Content, read_content, with_content
from tussle.statemachine.deciding.directives import DIRECTIVES
from tussle.statemachine.kernel.ruleset import Ruleset

_AS_TYPED: dict[str, Speller] = {
    **dict.fromkeys(("id", "team"), as_id),
    **dict.fromkeys(
        ("name", "title", "labels", "params", "author", "reason", "nonce", "prompt", "winner"),
        as_typed,
    ),
}
_NAME_COMBATANTS = (
    "actor",
    "target",
    "targets",
    "into",
    "holder",
    "held",
    "against",
    "by",
    "turn",
    "order",
)
_KEYED_BY_COMBATANT = ("combatants", "answers", "never_offered")
_NAME_ITEMS = ("item", "weapon", "holding", "carrying")

ERROR_CODES = Names("error code", BY_CODE)


def named_ruleset(node: Node) -> Ruleset:
    names = Names("ruleset", registry.names())
    text = node.text if isinstance(node, Scalar) else ""
    if (name := names.find(text)) is None:
        raise Invalid(f"{node.place}: {names.complaint(text)}")
    return registry.find(name)


def fixed_names(rules: Ruleset) -> dict[str, Names]:
    """The fields whose names do not depend on who is fighting."""
    answers = Names("answer", (*rules.answers, "decline"))
    conditions = Names("condition", rules.conditions)
    return {
        **{field: Names(field, words) for field, words in rules.vocabulary.items()},
        "action": Names("action", (*rules.by_name, *answers.all(), *DIRECTIVES)),
        **dict.fromkeys(("answers", "never_offered", "orders"), answers),
        **dict.fromkeys(("condition", "conditions", "clear", "is", "not"), conditions),
        "state": Names("state of a hold", rules.holds.states),
    }


def _sheet(rules: Ruleset, node: Node, *, lenient: bool = False) -> Any:
    return Reader(_AS_TYPED, lenient=lenient).struct(node, rules.sheet, "a sheet")


def read_content_in(rules: Ruleset, node: Node, *, lenient: bool) -> tuple[Any, Ruleset]:
    """A scenario's content, and the rules with it, whose names the rest of the file may use."""
    words = dict.fromkeys(("label", "description", "begins", "ends"), as_typed)
    content = Reader(words, nested={"meta": lambda _, node: node.plain()}, lenient=lenient).struct(
        node, Content, "`content`"
    )
    try:
        return content, with_content(rules, read_content(rules, content))
    except Invalid as error:
        if lenient:
            return content, rules
        raise Invalid(f"{_at(node, error.detail).place}: {error.detail}") from None


def _at(node: Node, detail: str) -> Node:
    """The part of the content that an error's path leads to, as far as it can be followed."""
    for name, index in re.findall(r"\.([^.\[`]+)|\[(\d+)\]", detail.rpartition("$.content")[2]):
        if isinstance(node, Fields):
            node = next((v for key, v in node.pairs.values() if word(key.text) == name), node)
        elif isinstance(node, Items) and index and int(index) < len(node.items):
            node = node.items[int(index)]
    return node


class Cast:
    """The combatants and items of one scenario so far, and a reader that knows their names."""

    def __init__(self, rules: Ruleset) -> None:
        self._combatants = Names("combatant")
        self._items = Names("item")
        self._purposes = Names("purpose", rules.dice_for)
        self.reader = Reader(
            values={
                # Unless the ruleset has a list of attacks, one may be a weapon on the sheet.
                "attack": lambda reader, node: self._items.find(node.text) or word(node.text),
                **{field: one_of(names) for field, names in fixed_names(rules).items()},
                **dict.fromkeys(_NAME_COMBATANTS, one_of(self._combatants)),
                **dict.fromkeys(_NAME_ITEMS, self._item),
                **_AS_TYPED,
            },
            keys={
                **dict.fromkeys(_KEYED_BY_COMBATANT, one_of(self._combatants)),
                "labels": as_typed,
                "rolls": self._roll,
            },
            nested={
                "sheet": lambda reader, node: _sheet(rules, node, lenient=reader.lenient),
                "meta": lambda reader, node: node.plain(),
                # The `name` of a carried condition is a word, and that of a combatant is not.
                "carry": lambda reader, node: Reader(
                    {"lost": as_typed}, lenient=reader.lenient
                ).struct(node, Carry, "`carry`"),
            },
        )

    def admit(self, combatant: object) -> None:
        if isinstance(combatant, dict) and isinstance(id := combatant.get("id"), str):
            self._combatants.add([id])
            self._items.add(_ids_in(combatant.get("sheet")))

    def _item(self, reader: Reader, node: Scalar) -> str:
        # Only the ruleset knows every item, so it is the one to refuse an unknown name.
        return self._items.find(node.text) or node.text

    def _roll(self, reader: Reader, key: Scalar) -> str:
        who, dot, purpose = key.text.rpartition(".")
        if not dot:
            reader.mistake(key, "a roll is written as <combatant>.<purpose>, such as ana.attack.")
            return key.text
        who = one_of(self._combatants)(reader, Scalar(key.place, who))
        return f"{who}.{one_of(self._purposes)(reader, Scalar(key.place, purpose))}"


def _ids_in(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if isinstance(id := data.get("id"), str):
            yield id
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _ids_in(item)
