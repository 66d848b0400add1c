"""Serves the viewer. These routes are its own, and no part of the API."""

from contextlib import suppress
from typing import TypedDict

from tussle import errors
from tussle.api.route import Call, Download, route
from tussle.service import demo
from tussle.viewer.assets import MEDIA_TYPES, POLICY, assets, suffix

_SERVED = (
    "script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = (
    (b"content-security-policy", f"{POLICY}; {_SERVED}".encode()),
    (b"referrer-policy", b"same-origin"),
)


class Visitor(TypedDict):
    """`role` is null for someone who must sign in. `demo` is the example fight, if it is there."""

    role: str | None
    encounter: str | None
    combatants: tuple[str, ...]
    demo: str | None


@route("GET", "/", None, "text/html")
async def read_viewer(call: Call) -> Download:
    return _asset("index.html")


@route("GET", "/viewer/{name}", None, "*/*")
async def read_asset(call: Call) -> Download:
    return _asset(call.path["name"])


def _asset(name: str) -> Download:
    if name not in assets():
        raise errors.NotFound("The viewer has no such file.")
    return Download(MEDIA_TYPES[suffix(name)], assets()[name], _HEADERS)


@route("GET", "/viewer/visitor", None, Visitor)
async def identify_visitor(call: Call) -> Visitor:
    """Tells the page what to offer. The API still checks every request."""
    header = call.headers.get(b"authorization", b"").decode(errors="replace")
    try:
        caller = await call.service.tokens.identify(header.partition(" ")[2].strip() or None)
    except errors.Unauthorized:
        return Visitor(role=None, encounter=None, combatants=(), demo=None)
    example = None
    if caller.role in ("master", "moderator"):
        with suppress(errors.NotFound, errors.Archived):
            example = (await call.service.encounters.current(demo.ID)).state.id
    return Visitor(
        role=caller.role, encounter=caller.encounter, combatants=caller.combatants, demo=example
    )


VIEWER_ROUTES = (read_viewer, read_asset, identify_visitor)
