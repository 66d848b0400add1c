"""Every type that callers send or read, as one set of definitions."""

from collections.abc import Iterable
from typing import Any

from tussle.events.facts import BY_TYPE
from tussle.projections.documents import EventDocument
from tussle.schemas import events, setups
from tussle.schemas.definitions import DIALECT, Definitions, Schema


def describe(kinds: Iterable[Any], place: str) -> tuple[dict[Any, Schema], Definitions]:
    """The schema of each kind, and the definitions that those refer to at `place`."""
    definitions = Definitions(place)
    schemas = definitions.add([*kinds, *setups.KINDS, *events.KINDS])
    setups.type_setups(definitions, schemas)
    events.type_events(definitions, schemas)
    return schemas, definitions


def events_schema() -> Schema:
    """One event as the API gives it. `$defs` has the `data` of each type, under the type's name."""
    schemas, definitions = describe([], "#/$defs/")
    event = definitions.copy_of(schemas[EventDocument])
    del event["discriminator"]  # Only OpenAPI has that keyword.
    by_type = {kind: definitions.reference(events.data_name(kind)) for kind in BY_TYPE}
    named = definitions.used_by(event) | by_type
    return {"$schema": DIALECT, "title": "Tussle event", **event, "$defs": named}
