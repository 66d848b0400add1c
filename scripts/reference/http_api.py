"""The routes and the errors of the HTTP API."""

from collections.abc import Iterator
from inspect import cleandoc, getdoc
from itertools import groupby

from msgspec import structs

from scripts.reference.markdown import code, table
from tussle.api.route import Route
from tussle.api.routes import ROUTES
from tussle.errors import BY_CODE
from tussle.events.commands import Command, Setup

INTRODUCTION = """\
# Routes

[The HTTP API](api.md) explains the conventions and the roles. The master may call every route. A
`GET` takes its fields in the query. The other methods take theirs in the body, and refuse a query.
A running service describes every field and reply at `/openapi.json`."""

HEADINGS = {"groups": "Consumer groups", "service": "About the service"}
BODIES: dict[type, str] = {Setup: "[A setup](setup.md)", Command: "[A command](commands.md)"}

ERRORS = """\
# Errors

An error is an RFC 9457 problem document. It has a stable `code`, and a `detail` that says in words
what happened and what to do. Its [`reason`](reasons.md) and `params` say the same for a program, so
never match on `detail`. In Python, each code is an exception in `tussle.errors` with the same
fields. All of them are kinds of `Refused`."""

AFTER_ERRORS = """\
With 429 and 503, the `Retry-After` header says how many seconds to wait. A request that got 429
did nothing.

The client raises `tussle.client.Unreachable` when it cannot connect, when the reply is not
Tussle's, or when it is a 500 (code `internal`). That is not a kind of `Refused`, because the
request may have taken effect."""


def _row(route: Route) -> tuple[str, ...]:
    roles = ["anyone"] if route.roles is None else sorted(route.roles - {"master"})
    fields, about = "", getdoc(route.handler) or ""
    if kind := route.query or route.body:
        fields = BODIES.get(kind) or code(field.encode_name for field in structs.fields(kind))
        if kind not in BODIES and kind.__doc__:
            about += f" {cleandoc(kind.__doc__)}"
    name = f"`{route.method} {route.path}`<br>`client.{route.handler.__name__}`"
    return name, ", ".join(roles) or "master only", fields, about


def routes() -> Iterator[str]:
    yield INTRODUCTION
    for module, group in groupby(ROUTES, lambda route: route.handler.__module__.split(".")[-1]):
        yield f"## {HEADINGS.get(module, module.title())}"
        yield table(("Route and method", "Roles", "Fields", "What it does"), map(_row, group))


def errors() -> Iterator[str]:
    yield ERRORS
    yield table(
        ("Status", "`code`", "Exception", "Meaning"),
        (
            (error.status, f"`{error.code}`", f"`{error.__name__}`", getdoc(error))
            for error in sorted(BY_CODE.values(), key=lambda error: error.status)
        ),
    )
    yield AFTER_ERRORS
