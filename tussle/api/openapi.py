"""The OpenAPI document, made from the routes and the types that they really parse and send."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from tussle import errors, limits
from tussle.api.replies import EVENT_STREAM, JSON, MSGPACK, PROBLEM
from tussle.api.route import Route
from tussle.protocol.service import Problem
from tussle.schemas.definitions import Schema, plain
from tussle.schemas.events import STREAMED
from tussle.schemas.typed import describe

_PATH_PARAMETER = {
    "type": "string",
    "minLength": 1,
    "maxLength": limits.ID_LENGTH,
    "pattern": "^[^/]+$",
}
_ANY_OBJECT = {"type": "object", "additionalProperties": True}
_STREAM = {
    "type": "string",
    "description": f"Server-sent events. The `data` of each is a {STREAMED}.",
    "x-message": {"$ref": f"#/components/schemas/{STREAMED}"},
}


def document(routes: Sequence[Route]) -> Schema:
    used = (kind for route in routes for kind in (route.query, route.body, *route.replies.values()))
    kinds = [Problem, *(kind for kind in used if kind and not isinstance(kind, str))]
    schemas, definitions = describe(kinds, "#/components/schemas/")
    codes = {"type": "string", "enum": [*errors.BY_CODE, "internal"]}
    definitions["Problem"]["properties"]["code"] = definitions.define("ErrorCode", codes)
    paths: dict[str, Schema] = {}
    for route in routes:
        query = plain(definitions.copy_of(schemas[route.query])) if route.query else {}
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas, query)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Tussle",
            "version": version("tussle"),
            "description": "A close-combat referee. Times are milliseconds since 1970.",
        },
        "paths": paths,
        "components": {
            "schemas": definitions.used_by(paths),
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schemas: Mapping[Any, Schema], query: Schema) -> Schema:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    responses = {
        str(status): _response(route, status, kind, schemas)
        for status, kind in route.replies.items()
    }
    operation: Schema = {
        "operationId": route.handler.__name__,
        "summary": summary,
        "description": description,
        "parameters": list(_parameters(route, query)),
        "responses": responses | _problems(route, schemas[Problem]),
    }
    if route.roles is not None:
        operation["security"] = [{"bearer": []}]
        operation["x-roles"] = sorted(route.roles)
    if route.body is not None:
        content = {media: {"schema": schemas[route.body]} for media in (JSON, MSGPACK)}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _parameters(route: Route, query: Schema) -> Iterable[Schema]:
    for name in re.findall(r"{(\w+)}", route.path):
        yield {"name": name, "in": "path", "required": True, "schema": _PATH_PARAMETER}
    for name, schema in query.get("properties", {}).items():
        # A query has no null: an optional field is simply left out.
        [given] = [each for each in schema.get("anyOf", [schema]) if each.get("type") != "null"]
        yield {"name": name, "in": "query", "required": name in query["required"], "schema": given}
    text = {"type": "string"}
    if route.streams:
        about = "A player's or a spectator's token, for an EventSource, which sends no header."
        yield {"name": "token", "in": "query", "description": about, "schema": text}
    for name, about in route.headers.items():
        yield {"name": name, "in": "header", "description": about, "schema": text}


def _response(route: Route, status: int, kind: Any, schemas: Mapping[Any, Schema]) -> Schema:
    response: Schema = {"description": HTTPStatus(status).phrase}
    if isinstance(kind, str):
        response["content"] = {
            kind: {"schema": _ANY_OBJECT if kind == JSON else {"type": "string"}}
        }
    elif kind is not None:
        response["content"] = {media: {"schema": schemas[kind]} for media in (JSON, MSGPACK)}
        if route.streams:
            response["content"][EVENT_STREAM] = {"schema": _STREAM}
    return response


def _problems(route: Route, schema: Schema) -> Schema:
    possible = {*route.refusals}
    possible |= {errors.Invalid, errors.Forbidden, errors.StoreUnavailable}
    if route.roles is not None:
        possible |= {errors.Unauthorized, errors.RateLimited}
    if route.body is not None:
        possible.add(errors.TooLarge)
    if "{" in route.path:
        possible.add(errors.NotFound)
    if "{id}" in route.path:
        possible.add(errors.Archived)
    content = {media: {"schema": schema} for media in (PROBLEM, MSGPACK)}
    return {
        str(status): {
            "description": ", ".join(sorted(e.code for e in possible if e.status == status)),
            "content": content,
        }
        for status in sorted({error.status for error in possible})
    }
