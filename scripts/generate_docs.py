"""The pages of the manual that are drawn from the code."""

import re
from collections.abc import Iterator
from inspect import getdoc
from pathlib import Path

from msgspec import inspect as types
from msgspec import json

from tussle import limits
from tussle.events.commands import Command
from tussle.events.facts import BY_TYPE
from tussle.statemachine import registry
from tussle.statemachine.machines import MACHINES
from tussle.statemachine.table import Table

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/generate-docs. Change the code, and run it again. -->"

EVENTS = """\
# Events

Everything that happens in a fight is one of the events below. Each carries final values, so a
consumer can follow a fight without knowing its rules.

```json
{"encounter": "alley", "seq": 14, "type": "moved", "at": 1767225600000,
 "command": 9, "round": 2,
 "data": {"combatant": "naga", "from": [2, 0], "to": [5, 0], "cause": "knockback"}}
```

`seq` counts from 1 with no gaps, and `at` is in milliseconds since 1970. `command` is the `seq`
of the first event of the event's command, and `round` is 0 until the first round begins. Every
event of a fork has `"fork": true`.

The tables give the fields of `data`. A field that has its default is left out. Later releases
may add fields and types, so ignore those that you do not know. For a player or a spectator, some
fields are [hidden][hidden].

[hidden]: rules/README.md#what-is-hidden-from-whom
"""

STATE_MACHINES = """\
# State machines

A combatant can be prone, stunned and choked at once, so its status is several small machines side
by side. Each is a table that the `transitions` library enforces, and each change is a
[`transition` event](events.md#transition) that names the trigger on its arrow. A machine rests at
the state that the dot points to.

Only a moderator's correction takes the arrow `undo_death`.

A change can cause others, as when the unconscious fall and let go:
see [the shared rulings](rules/README.md#our-rulings). The arrows from `dead` and `apparently_dead`
back to themselves keep a secret: a wound leaves the same events, whether or not its victim is dead.
"""

HOLDS = """\
## Each ruleset's own

There is one hold machine for each holder, victim and body part, and each ruleset has its own table
for it. That comes first below. Any other machine that a ruleset declares rests at `none`.
"""

SCALARS = {
    types.StrType: "text",
    types.IntType: "integer",
    types.BoolType: "boolean",
    types.NoneType: "null",
    types.AnyType: "anything",
}


def describe(kind: types.Type, records: list[types.StructType]) -> str:
    """A type in words. Any record that it names is added to `records`."""
    match kind:
        case types.StructType(cls=cls) if cls is Command:
            return "[command](rules/README.md#commands-and-options)"
        case types.StructType(cls=cls):
            if all(cls is not known.cls for known in records):
                records.append(kind)
            return f"[{cls.__name__}](#{cls.__name__.lower()})"
        case types.UnionType(types=members):
            return " or ".join(describe(member, records) for member in members)
        case types.LiteralType(values=values):
            return " or ".join(f"`{value}`" for value in values)
        case types.TupleType():
            return "`[x, y]`"
        case types.VarTupleType(item_type=item):
            return f"list of {describe(item, records)}"
        case types.DictType(value_type=value):
            return f"map of {describe(value, records)}"
    return SCALARS[type(kind)]


def fields(record: types.StructType, records: list[types.StructType]) -> Iterator[str]:
    if about := getdoc(record.cls):
        yield f"{about}\n"
    if not record.fields:
        yield "It has no fields.\n"
        return
    yield "| Field | Type | Default |\n| --- | --- | --- |"
    for field in record.fields:
        if field.required:
            default = ""
        else:
            made = field.default_factory
            value = made() if callable(made) else field.default
            default = f"`{json.encode(value).decode()}`"
        yield f"| `{field.encode_name}` | {describe(field.type, records)} | {default} |"
    yield ""


def events() -> Iterator[str]:
    yield EVENTS
    yield "Types: " + ", ".join(f"[`{name}`](#{name})" for name in BY_TYPE) + ".\n"
    records: list[types.StructType] = []
    for name, fact in BY_TYPE.items():
        yield f"## `{name}`\n"
        record = types.type_info(fact)
        assert isinstance(record, types.StructType)
        yield from fields(record, records)
    yield "## Records within events\n"
    for record in records:
        yield f"### {record.cls.__name__}\n"
        yield from fields(record, records)


def diagram(table: Table) -> str:
    arrows: dict[tuple[str, str], list[str]] = {}
    for (source, trigger), to in table.moves.items():
        arrows.setdefault((source, to), []).append(trigger)
    lines = [f"{source} --> {to}: {', '.join(names)}" for (source, to), names in arrows.items()]
    body = "".join(f"    {line}\n" for line in (f"[*] --> {table.resting}", *lines))
    return f"```mermaid\nstateDiagram-v2\n{body}```\n"


def state_machines() -> Iterator[str]:
    yield STATE_MACHINES
    for table in MACHINES:
        yield f"## {table.name.title()}\n\n{diagram(table)}"
    yield HOLDS
    for rules in map(registry.find, registry.SHIPPED):
        yield f"### [`{rules.name}`](rules/{rules.name}.md)\n"
        yield from (diagram(table) for table in (rules.holds, *rules.machines[len(MACHINES) :]))


LIMITS = """\
# Limits

Input past a limit is refused before any work is done on it, as `too_large` or `invalid`, unless the
table says that it is cut. Each ruleset's page bounds the numbers on its sheets, and
[operations](operations.md) has the rate limit.

| Of | At most | In `tussle.limits` |
| --- | --- | --- |"""

UNITS = {
    "BYTES": {"GiB": 2**30, "MiB": 2**20, "KiB": 2**10},
    "SECONDS": {"days": 24 * 3600, "seconds": 1},
}


def limit_table() -> Iterator[str]:
    yield LIMITS
    source = Path(limits.__file__).read_text()
    for name, about in re.findall(r"^(\w+) = [^#\n]*(?:# (.*))?", source, re.MULTILINE):
        assert about, f"{name} needs a comment that says what it limits."
        value = getattr(limits, name)
        units = UNITS.get(name.rpartition("_")[2], {}) | {"": 1}
        unit = next(unit for unit, size in units.items() if value % size == 0)
        yield f"| {about} | {value // units[unit]:,} {unit}".rstrip() + f" | `{name}` |"
    yield ""


PUBLIC = {
    "tussle": "`Fight`, which plays in your process, and `Refused`",
    "tussle.errors": "One exception for each error code",
    "tussle.limits": "[The limits on input](limits.md)",
    "tussle.client": "[The client of a service](api.md)",
    "tussle.client.documents": "The types of the client's results",
    "tussle.projections.documents": "The types of states, options, events and results",
    "tussle.embedded": "[The service inside your asyncio program](backends.md)",
    "tussle.subscribers": "[Reading Redis directly](consumers.md)",
    "tussle.audit": "[Verifying a bundle](bundles.md)",
    "tussle.events.commands": "Setups and commands as records",
    "tussle.events.facts": "[Events](events.md) as records",
    "tussle.rules": "[Writing a ruleset](writing-a-ruleset.md)",
    "tussle.rulesets.three_d6": "Extending `3d6`",
    "tussle.rulesets.d20": "Extending `d20`",
    "tussle.rulesets.opposed": "Extending `opposed`",
    **dict.fromkeys(
        (
            "tussle.projections.state",
            *(f"tussle.statemachine.{name}" for name in ("ruleset", "scene", "dice", "table")),
            *(f"tussle.statemachine.{name}" for name in ("common", "grid")),
        ),
        "The same things as in `tussle.rules`, which new code should use",
    ),
}

PYTHON = """\
# Public Python modules

A program that imports from these modules keeps working in every later release. Any other module may
change or move.

| Module | For |
| --- | --- |"""


def public_modules() -> Iterator[str]:
    yield PYTHON
    yield from (f"| `{module}` | {purpose} |" for module, purpose in PUBLIC.items())
    yield ""


def pages() -> dict[Path, str]:
    parts = {
        "events.md": events(),
        "state-machines.md": state_machines(),
        "limits.md": limit_table(),
        "python.md": public_modules(),
    }
    return {DOCS / name: "\n".join((NOTICE, "", *lines)) for name, lines in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
