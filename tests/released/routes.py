"""Finds where one OpenAPI document breaks a program that was written against another."""

import re


def narrowings(old, new, documents, sent, path, seen):
    """Where a schema refuses what it took (if `sent`), or no longer promises what it did."""
    if (pair := (old.get("$ref"), new.get("$ref"), sent)) in seen and pair[0]:
        return
    seen.add(pair)
    if pair[0]:
        path = pair[0].rpartition("/")[2]
    if sent and _default(old) not in (None, _default(new)):
        yield path
    old, new = (
        document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        if "$ref" in schema
        else schema
        for schema, document in zip((old, new), documents, strict=True)
    )
    if not sent and not old:
        return  # It promised nothing of a download.
    if sent and old == {"type": "object"}:
        return  # It named no field of a sheet. The released scenarios and bundles guard those.
    if sent and new.get("anyOf") and not old.get("oneOf"):
        # What could be sent must fit one of the choices, wherever that now stands.
        for was in old.get("anyOf", [old | {"description": ""}]):
            tries = (narrowings(was, now, documents, sent, path, set(seen)) for now in new["anyOf"])
            yield from min(map(list, tries), key=len)
        return
    if (choices := _choices(new)) and not _choices(old) and old.get("type") == "object":
        # An object that is now described as several kinds: each must still be what it was.
        for choice in choices:
            yield from narrowings(old, choice, documents, sent, path, seen)
        return
    for choice in old.get("oneOf", ()):
        if choice in new.get("oneOf", ()):
            yield from narrowings(choice, choice, documents, sent, path, seen)
        else:
            yield path
    asks, asked = set(new.get("required", ())), set(old.get("required", ()))
    if _type(old) != _type(new) or (asks - asked if sent else asked - asks):
        yield path
    if sent and (
        not set(old.get("enum", ())) <= set(new.get("enum", old.get("enum", ())))
        or any(new.get(bound, 1e99) < old.get(bound, 1e99) for bound in _UPPER)
        or any(new.get(bound, -1e99) > old.get(bound, -1e99) for bound in _LOWER)
    ):
        yield path
    inner = [
        (name, s, new.get("properties", {}).get(name))
        for name, s in old.get("properties", {}).items()
    ]
    inner += [
        (k, old[k], new.get(k))
        for k in ("items", "additionalProperties")
        if isinstance(old.get(k), dict)
    ]
    inner += [
        (n, s, dict(enumerate(new.get("anyOf", ()))).get(n))
        for n, s in enumerate(old.get("anyOf", ()))
    ]
    for name, before, after in inner:
        if after is None:
            yield f"{path}.{name}"
        else:
            yield from narrowings(before, after, documents, sent, f"{path}.{name}", seen)


def _default(schema):
    """A field of a body gives its default at the end of its description."""
    described = re.search(r"Default: (.+)", schema.get("description", ""))
    return described[1] if described else schema.get("default")


def _choices(schema):
    return schema.get("oneOf") or schema.get("anyOf")


def _type(schema):
    names = schema.get("enum")
    return "string" if names and all(isinstance(n, str) for n in names) else schema.get("type")


_UPPER, _LOWER = (
    ("maximum", "maxLength", "maxItems", "maxProperties"),
    ("minimum", "minLength", "minItems"),
)


def breaks(then, now):
    def parts(operation):
        """Each schema of an operation, by its place, with whether the caller sends it."""
        found = {(p["in"], p["name"]): (p["schema"], True) for p in operation["parameters"]}
        bodies = {"body": operation.get("requestBody", {})} | operation["responses"]
        for status, body in bodies.items():
            for media, content in body.get("content", {"": {}}).items():
                found[status, media] = content.get("schema", {}), status == "body"
        return found

    for path, operations in then["paths"].items():
        for method, old in operations.items():
            new = now["paths"].get(path, {}).get(method)
            if new is None or not set(old.get("x-roles", ())) <= set(new.get("x-roles", ())):
                yield f"{method} {path}"
                continue
            for place, (schema, sent) in parts(old).items():
                if place in parts(new):
                    after = parts(new)[place][0]
                    yield from narrowings(
                        schema, after, (then, now), sent, f"{path} {place}", set()
                    )
                else:
                    yield f"{path} {place}"
