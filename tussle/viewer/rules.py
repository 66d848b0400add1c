"""What the page must know of a fight's rules: its machines, conditions and house rules."""

from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct, inspect, to_builtins

from tussle.errors import Refused
from tussle.projections.state import Encounter
from tussle.schemas.docstrings import attribute_docs
from tussle.statemachine import registry
from tussle.statemachine.content.library import library_of
from tussle.statemachine.questions.meanings import meanings
from tussle.statemachine.questions.narration import machines_in


class Control(Struct, omit_defaults=True):
    """How to ask for a value. A `table` is rows of a `key` and a `value`."""

    kind: Literal["flag", "whole", "number", "choice", "text", "table"]
    optional: bool = False
    least: float | None = None
    most: float | None = None
    choices: tuple[Any, ...] = ()
    hint: str | None = None
    key: "Control | None" = None
    value: "Control | None" = None


class HouseRule(Struct):
    name: str
    control: Control
    default: Any
    meaning: str | None


class FightRules(Struct):
    """`machines` has each one's resting state first. Without its ruleset, a fight has `trouble`.

    `levels` says what the level of a status counts, where the fight's content gives it one.
    """

    machines: dict[str, list[str]] = {}
    house_rules: list[HouseRule] = []
    trouble: str | None = None
    meanings: dict[str, str] = {}
    levels: dict[str, str] = {}


def fight_rules(state: Encounter) -> FightRules:
    with suppress(Refused):
        rules = registry.bind(state)
        levels = library_of(rules).levels if rules.content else {}
        return FightRules(
            machines_in(state),
            _house_rules(rules.house_rules),
            meanings=meanings(state),
            levels=levels,
        )
    return FightRules(
        machines_in(state),
        trouble=f"Version {state.ruleset_version} of the {state.ruleset} rules cannot be loaded. "
        "You can read this fight, but nobody can play it or check it against the rules.",
    )


def _house_rules(kind: type) -> list[HouseRule]:
    """A house rule of a shape that no control fits is left out."""
    fields, defaults = getattr(inspect.type_info(kind), "fields", ()), kind()
    return [
        HouseRule(
            each.encode_name,
            control,
            to_builtins(getattr(defaults, each.name), str_keys=True),
            attribute_docs(kind).get(each.name),
        )
        for each in fields
        if (control := _control(each.type))
    ]


def _control(wanted: inspect.Type) -> Control | None:
    match wanted:
        case inspect.Metadata(type=inner, extra_json_schema=schema):
            if control := _control(inner):
                control.hint = (schema or {}).get("description")
            return control
        case inspect.UnionType(types=kinds):
            if control := next(filter(None, map(_control, kinds)), None):
                control.optional = wanted.includes_none
            return control
        case inspect.BoolType():
            return Control("flag")
        case inspect.IntType():
            return Control("whole", least=wanted.ge, most=wanted.le)
        case inspect.FloatType():
            return Control("number", least=wanted.ge, most=wanted.le)
        case inspect.LiteralType(values=values):
            return Control("choice", choices=values)
        case inspect.StrType():
            return Control("text")
        case inspect.DictType():
            key, value = _control(wanted.key_type), _control(wanted.value_type)
            return key and value and Control("table", key=key, value=value)
    return None
