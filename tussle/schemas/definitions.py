"""Named schemas, made from the types that really parse and send the data."""

import json
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

import msgspec

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"


class Definitions(dict[str, Schema]):
    """`place` is where the document keeps them, such as `#/$defs/`."""

    def __init__(self, place: str) -> None:
        self._place = place

    def add(self, kinds: Iterable[Any], name: str = "{name}") -> dict[Any, Schema]:
        """The schema of each kind. `name` is a template that keeps apart types of one name."""
        kinds = list(dict.fromkeys(kinds))
        schemas, named = msgspec.json.schema_components(kinds, ref_template=self._place + name)
        self.update({name.format(name=own): schema for own, schema in named.items()})
        return dict(zip(kinds, schemas, strict=True))

    def define(self, name: str, schema: Schema) -> Schema:
        self[name] = schema
        return self.reference(name)

    def reference(self, name: str) -> Schema:
        return {"$ref": self._place + name}

    def name_of(self, reference: Schema) -> str:
        return str(reference["$ref"]).removeprefix(self._place)

    def copy_of(self, reference: Schema) -> Schema:
        return deepcopy(self[self.name_of(reference)])

    def union(self, name: str, field: str, choices: dict[str, Schema]) -> None:
        """Defines `name` as one of the `choices`, told apart by the value of `field`."""
        mapping = {value: choice["$ref"] for value, choice in choices.items()}
        discriminator = {"propertyName": field, "mapping": mapping}
        about = {key: self[name][key] for key in ("description",) if key in self[name]}
        self[name] = about | {"oneOf": list(choices.values()), "discriminator": discriminator}

    def used_by(self, document: object) -> dict[str, Schema]:
        """The definitions that a document leads to, in the form that generators read best."""
        used: dict[str, Schema] = {}
        unread = [document]
        while unread:
            for name in re.findall(rf'"{re.escape(self._place)}([^"]+)"', json.dumps(unread.pop())):
                if name not in used:
                    used[name] = plain(self[name], defaults=False) | {"title": name}
                    unread.append(self[name])
        return dict(sorted(used.items()))


def plain(schema: Schema, *, defaults: bool = True) -> Schema:
    """The same schema, in the keywords that every generator knows.

    Without `defaults`, each goes into its description: some take a field with one as required.
    """
    schema = deepcopy(schema)
    for part in within(schema):
        items = part.get("prefixItems", [])
        if items and all(item == items[0] for item in items):
            part["items"] = part.pop("prefixItems")[0]
        elif part.get("items") is False:
            del part["items"]  # `maxItems` says the same.
        if part.get("type") == "object" and "properties" not in part:
            part.setdefault("additionalProperties", True)
        if "enum" in part and all(isinstance(value, str) for value in part["enum"]):
            part["type"] = "string"
        if not defaults and (default := part.pop("default", None)) not in (None, [], {}):
            about = part.get("description", "").rstrip(".")
            part["description"] = f"{about}. Default: {json.dumps(default)}.".removeprefix(". ")
    return schema


def within(schema: Schema) -> Iterator[Schema]:
    """The schema and all that are written out inside it. Each may be changed as it is given."""
    yield schema
    inner = [schema.get(key) for key in ("items", "additionalProperties", "then", "else")]
    for key in ("prefixItems", "anyOf", "oneOf", "allOf"):
        inner += schema.get(key, ())
    for key in ("properties", "$defs"):
        inner += schema.get(key, {}).values()
    for each in inner:
        if isinstance(each, dict):
            yield from within(each)


def capitalised(name: str) -> str:
    """`item_moved` as it stands in a type's name: `ItemMoved`."""
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", name))
