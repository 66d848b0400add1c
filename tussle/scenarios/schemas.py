"""JSON Schemas for scenario files and sheet files, made from the types that read them."""

from collections.abc import Iterable
from copy import deepcopy

from tussle.errors import Invalid
from tussle.events.commands import CombatantSetup, Options, Setup
from tussle.scenarios.scenario import Step
from tussle.scenarios.vocabulary import ERROR_CODES, fixed_names
from tussle.schemas.definitions import DIALECT, Definitions, Schema, plain
from tussle.statemachine import registry
from tussle.statemachine.content import Content
from tussle.statemachine.kernel.ruleset import Ruleset

# Content adds names to these fields, so only a scenario without any is held to the stock ones.
_OPEN_IN_A_STEP = ("action", "condition", "clear", "type", "answers", "never_offered", "orders")
_OPEN_IN_EXPECT = ("is", "not", "conditions")
_PLACE = "#/$defs/"
_OWN_KEYS: Schema = {"patternProperties": {r"^(x-|\$)": True}}


def scenario_schema() -> Schema:
    """`ruleset` picks the sheets, house rules and names that the rest is checked against."""
    installed = registry.installed()
    return {
        "$schema": DIALECT,
        "title": "Tussle scenario",
        "type": "object",
        "if": {"required": ["refused"]},
        "then": {"properties": {"refused": {"enum": ERROR_CODES.all()}}},
        "else": {
            "required": ["ruleset"],
            "properties": {"ruleset": {"enum": [each.name for each in installed]}},
            "allOf": [
                {
                    "if": {
                        "required": ["ruleset"],
                        "properties": {"ruleset": {"const": each.name}},
                    },
                    "then": _ref(f"{each.name}.Setup"),
                }
                for each in installed
            ],
        },
        "$defs": {name: each for rules in installed for name, each in _scenario(rules).items()},
    }


def sheet_schema() -> Schema:
    """A sheet of any ruleset, alone or inside a combatant."""
    definitions, choices = Definitions(_PLACE), []
    stock = definitions.add([CombatantSetup])[CombatantSetup]
    for rules in registry.installed():
        sheet = definitions.add([rules.sheet], f"{rules.name}.{{name}}")[rules.sheet]
        ruleset = {"ruleset": {"const": rules.name}}
        combatant: Schema = definitions.copy_of(stock) | _OWN_KEYS | {"required": ["sheet"]}
        combatant["properties"] |= {"sheet": sheet, "left_out": {"type": "array"}, **ruleset}
        bare = definitions.copy_of(sheet) | _OWN_KEYS
        bare["properties"] |= ruleset
        choices += [combatant, bare]
    del definitions["CombatantSetup"]
    schema = {"$schema": DIALECT, "title": "Tussle sheet", "anyOf": choices, "$defs": definitions}
    return plain(schema)


def _scenario(rules: Ruleset) -> Schema:
    """The records nest a step's command and a scenario's setup, but a file has them flat."""
    prefix = f"{rules.name}."
    shared, own = Definitions(_PLACE), Definitions(_PLACE)
    shared.add([Setup, Step, Options, Content], f"{prefix}{{name}}")
    kinds = own.add([rules.sheet, rules.house_rules], f"{prefix}rules.{{name}}")
    stock = {field: names.all() for field, names in fixed_names(rules).items()}
    for field in stock.keys() - {*_OPEN_IN_A_STEP, *_OPEN_IN_EXPECT}:
        for definition in shared.values():
            _restrict(definition["properties"].get(field), stock[field])

    _restrict(shared[f"{prefix}ContentAction"]["properties"]["answers"], list(rules.reacts_to))

    setup, step, command, options, combatant = (
        shared[prefix + name] for name in ("Setup", "Step", "Command", "Options", "CombatantSetup")
    )
    combatant["properties"]["sheet"] = kinds[rules.sheet]
    options["properties"] |= own.copy_of(kinds[rules.house_rules])["properties"]
    del step["properties"]["command"], step["description"]
    step["properties"] |= command["properties"] | {"refused": {"enum": ERROR_CODES.all()}}
    step["required"] = command["required"]
    expects_invalid = {"required": ["refused"], "properties": {"refused": {"const": Invalid.code}}}
    setup["properties"] |= {
        "title": {"type": "string"},
        "options": _ref(f"{prefix}Options"),
        "content": _ref(f"{prefix}Content"),
        "steps": {
            "type": "array",
            "items": {"type": "object", "if": expects_invalid, "else": _ref(f"{prefix}Step")},
        },
    }
    combatants = {
        "additionalProperties": _only(shared[f"{prefix}ExpectedCombatant"], stock, _OPEN_IN_EXPECT)
    }
    closed = _only(step, stock, _OPEN_IN_A_STEP)
    closed["properties"]["expect"] = {"properties": {"combatants": combatants}}
    steps = {"items": {"if": expects_invalid, "else": closed}}
    setup |= _OWN_KEYS | {"if": {"required": ["content"]}, "else": {"properties": {"steps": steps}}}
    return {name: plain(each) for name, each in (shared | own).items()}


def _only(record: Schema, stock: dict[str, list[str]], fields: Iterable[str]) -> Schema:
    """Those fields of the record, with the stock names alone."""
    found = {field: deepcopy(record["properties"][field]) for field in fields if field in stock}
    for field, schema in found.items():
        schema.pop("description", None)
        _restrict(schema, stock[field])
    return {"properties": found}


def _restrict(schema: object, names: list[str]) -> None:
    """Allows only `names` wherever the field holds text: alone, in a list or in a mapping."""
    if isinstance(schema, dict):
        if schema.get("type") == "string":
            schema.clear()
            schema["enum"] = names
        for part in (schema.get("items"), schema.get("additionalProperties")):
            _restrict(part, names)
        for choice in schema.get("anyOf", ()):
            _restrict(choice, names)


def _ref(name: str) -> Schema:
    return {"$ref": _PLACE + name}
