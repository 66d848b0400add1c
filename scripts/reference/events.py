"""The catalogue of events."""

from collections.abc import Iterator

from scripts.reference.records import Records
from tussle.events.facts import BY_TYPE

INTRODUCTION = """\
# Events

Everything that happens in a fight is one of the events below. Each carries final values, so a
consumer can follow a fight without knowing its rules.

```json
{"encounter": "alley", "seq": 14, "type": "moved", "at": 1767225600000,
 "command": 9, "round": 2,
 "data": {"combatant": "naga", "from": [2, 0], "to": [5, 0], "cause": "knockback"}}
```

`seq` counts from 1 with no gaps, and `at` is in milliseconds since 1970. Events with the same
`command` were caused by one command, whose first event has that `seq`. `round` is 0 until the first
round begins. Every event of a [fork](bundles.md#forks) has `"fork": true`.

The tables give the fields of `data`, and [schemas/events.json](schemas/events.json) has them as a
JSON Schema. A field that has its default is left out. Later releases may add fields and types, so
ignore those that you do not know. For a player or a spectator, some fields are
[hidden](rules/README.md#what-is-hidden-from-whom)."""


def events() -> Iterator[str]:
    records = Records(inputs=False)
    yield INTRODUCTION
    yield "Types: " + ", ".join(f"[`{name}`](#{name})" for name in BY_TYPE) + "."
    for name, fact in BY_TYPE.items():
        yield from records.section(f"## `{name}`", fact)
    yield "## Records within events"
    yield from records.named_records()
