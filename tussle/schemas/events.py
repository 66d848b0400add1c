"""Events as a union, in which `type` decides what `data` holds."""

from typing import Any

from tussle.errors import HistoryChanged
from tussle.events.facts import BY_TYPE
from tussle.projections.documents import EventDocument
from tussle.schemas.definitions import Definitions, Schema, capitalised, within

KINDS = (EventDocument, *BY_TYPE.values())

MAY_BE_BLANK = {
    "created": ("combatants.sheet",),
    "joined": ("combatant.sheet",),
    "command": ("command.combatant.sheet",),
    "chosen": ("command", "sender"),
    "deferred": ("command.combatant.sheet",),
    "dropped": ("command.combatant.sheet", "command", "reason", "params", "detail"),
    "roll": ("dice", "natural", "total"),
    "contest": ("margin",),
    "prompt": ("options",),
    "marked": ("mark", "value"),
    "status": ("status",),
    "remark": ("remark",),
    "supplied": ("supplies",),
    "ended": ("seed",),
    "note": ("author", "reason"),
}
"""The fields that a fact always has, but that `projections.secrecy` may keep from a player."""

STREAMED = "StreamedEvent"
"""The name of what an event stream sends: the stored events, and one signal."""

_HISTORY_CHANGED = {
    "type": "object",
    "properties": {},
    "description": "Redis lost events that the stream has sent. It starts again from the first.",
}


def data_name(kind: str) -> str:
    return f"{capitalised(kind)}Data"


def type_events(definitions: Definitions, schemas: dict[Any, Schema]) -> None:
    """`schemas` must have all the `KINDS`. A fact's becomes that of its `data`, as it is sent."""
    envelope, choices = schemas[EventDocument], {}
    for kind, fact in BY_TYPE.items():
        data = definitions.copy_of(schemas[fact])
        del data["properties"]["type"]
        data["required"].remove("type")
        for path in MAY_BE_BLANK.get(kind, ()):
            _make_optional(definitions, data, path)
        choices[kind] = _event(definitions, envelope, kind, data)
        schemas[fact] = definitions.reference(data_name(kind))
    signal = _event(definitions, envelope, HistoryChanged.code, _HISTORY_CHANGED)
    definitions.union(definitions.name_of(envelope), "type", choices)
    definitions.define(STREAMED, {"oneOf": [envelope, signal]})


def _event(definitions: Definitions, envelope: Schema, kind: str, data: Schema) -> Schema:
    event = definitions.copy_of(envelope) | {"description": data["description"]}
    event["properties"]["type"] = {"type": "string", "const": kind}
    event["properties"]["data"] = definitions.define(data_name(kind), data)
    return definitions.define(f"{capitalised(kind)}Event", event)


def _make_optional(definitions: Definitions, schema: Schema, path: str) -> None:
    """A record on the way gets a copy of its own, since requests may use it too."""
    field, _, rest = path.partition(".")
    if not rest:
        schema["required"].remove(field)
        return
    [reference] = [part for part in within(schema["properties"][field]) if "$ref" in part]
    shown = definitions.copy_of(reference)
    _make_optional(definitions, shown, rest)
    reference.update(definitions.define(f"Shown{definitions.name_of(reference)}", shown))
