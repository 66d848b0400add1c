"""Gives types to what the core keeps as plain maps: sheets, house rules and offered commands."""

from collections.abc import Mapping
from typing import Any

from tussle.events.carry import Carry
from tussle.events.commands import CombatantSetup, Command, Options, Order, Setup
from tussle.schemas.definitions import Definitions, Schema, capitalised, within
from tussle.statemachine import registry
from tussle.statemachine.content import Content

KINDS = (Setup, CombatantSetup, Options, Command, Order, Content, Carry)

_REAL_TYPES = {"command": Command, "orders": Order, "content": Content, "carry": Carry}
_ANY_MAP = {"type": "object"}


def type_setups(definitions: Definitions, schemas: Mapping[Any, Schema]) -> None:
    """A setup becomes a union, in which `ruleset` decides the sheets and the options.

    `schemas` must have all the `KINDS`.
    """
    shared = list(definitions.values())
    setups, sheets = {}, []
    for rules in registry.installed():
        suffix = capitalised(rules.name)
        own = definitions.add([rules.sheet, rules.house_rules], f"{{name}}{suffix}")
        sheets.append(own[rules.sheet])
        combatant = definitions.copy_of(schemas[CombatantSetup])
        combatant["properties"]["sheet"] = own[rules.sheet]
        options = definitions.copy_of(schemas[Options])
        options["properties"] |= definitions.copy_of(own[rules.house_rules])["properties"]
        setup = definitions.copy_of(schemas[Setup])
        fields = setup["properties"]
        fields["content"] = schemas[Content]
        fields["ruleset"] = {"type": "string", "const": rules.name}
        fields["combatants"]["items"] = definitions.define(f"CombatantSetup{suffix}", combatant)
        fields["options"] = definitions.define(f"Options{suffix}", options)
        setups[rules.name] = definitions.define(f"Setup{suffix}", setup)
    definitions.union(definitions.name_of(schemas[Setup]), "ruleset", setups)

    any_sheet = definitions.define("Sheet", {"anyOf": sheets})
    for schema in shared:
        for field, kind in _REAL_TYPES.items():
            _replace_maps(schema.get("properties", {}).get(field, {}), schemas[kind])
        if "sheet" in schema.get("required", ()):  # An optional one has only what is to change.
            _replace_maps(schema["properties"]["sheet"], any_sheet)


def _replace_maps(schema: Schema, kind: Schema) -> None:
    for part in within(schema):
        if part == _ANY_MAP:
            part.clear()
            part.update(kind)
