"""The ASGI application."""

import re
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from typing import Any
from urllib.parse import quote

from starlette import routing
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from tussle.api import openapi, replies
from tussle.api.bodies import path_fault
from tussle.api.dispatch import Endpoint
from tussle.api.guard import loopback_only
from tussle.api.load import Load
from tussle.api.route import Call, route
from tussle.api.routes import ROUTES
from tussle.api.routes.fights import send_command
from tussle.api.routes.viewer import VIEWER_ROUTES
from tussle.errors import Invalid, NotFound
from tussle.service.process.settings import Settings
from tussle.service.service import Service

Opener = Callable[[Settings], AbstractAsyncContextManager[Service]]


def create_app(settings: Settings, opener: Opener = Service.open) -> ASGIApp:
    """It opens its service at the start of its lifespan, and closes it at the end."""
    serving: ASGIApp

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        nonlocal serving
        async with opener(settings) as service:
            serving = guarded_api(service)
            yield

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await routing.Router(lifespan=lifespan)(scope, receive, send)
        else:
            await serving(scope, receive, send)

    return app


def guarded_api(service: Service) -> ASGIApp:
    """The routes of an open service, for callers from outside this process."""
    app, origins = api(service), service.settings.cors_origins
    if origins:
        app = _with_cors(app, origins)
    return app if service.settings.api_key else loopback_only(app, origins)


def api(service: Service) -> ASGIApp:
    paths: dict[str, dict[str, ASGIApp]] = {}
    load = Load()
    for each in (*ROUTES, read_openapi, *VIEWER_ROUTES):
        endpoint = Endpoint(each, service, load)
        for method in (each.method, *each.other_methods):
            paths.setdefault(each.path, {})[method] = endpoint
    routes = [routing.Route(path, _ByMethod(methods)) for path, methods in paths.items()]
    # The first match wins, so /viewer/visitor must come before /viewer/{name}. Commands are most of
    # the traffic, and trying every other path first would cost them a twentieth of their time.
    routes.sort(key=lambda each: (each.path != send_command.path, each.path.count("{")))
    router = routing.Router(routes, redirect_slashes=False, default=_ByMethod({}))

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        scope["path_params"] = {}  # Those of an application that mounts this one are not ours.
        if "//" in path or path.endswith("/"):  # As when a base URL is given with a final slash.
            root = scope.get("root_path", "")
            scope["path"] = root + "/" + "/".join(filter(None, path.removeprefix(root).split("/")))
        await router(scope, receive, send)

    return app


@cache
def openapi_document() -> dict[str, Any]:
    return openapi.document(ROUTES)


@route("GET", "/openapi.json", None, dict[str, Any])
async def read_openapi(call: Call) -> dict[str, Any]:
    return openapi_document() | ({"servers": [{"url": quote(call.root)}]} if call.root else {})


class _ByMethod:
    """The endpoints of one path. Any other request gets a problem document."""

    def __init__(self, endpoints: Mapping[str, ASGIApp]) -> None:
        self._endpoints = endpoints

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
        else:
            await self._endpoints.get(scope["method"], self._no_endpoint)(scope, receive, send)

    async def _no_endpoint(self, scope: Scope, receive: Receive, send: Send) -> None:
        accept = dict(scope["headers"]).get(b"accept", b"")
        detail = f"There is no route {scope['method']} {scope['path']}. See /openapi.json."
        if not self._endpoints:
            reply = replies.refusal(NotFound(detail), accept)
        elif fault := path_fault(scope["raw_path"]):
            reply = replies.refusal(Invalid(fault), accept)
        else:
            reply = replies.failure(replies.problem(405, NotFound.code, detail), accept)
            if scope["method"] == "OPTIONS":
                reply = replies.Whole(204, [], b"")
            allowed = ", ".join(sorted({*self._endpoints, "OPTIONS"}))
            reply.headers.append((b"allow", allowed.encode()))
        await replies.send_whole(send, reply)


def _with_cors(app: ASGIApp, origins: Collection[str]) -> ASGIApp:
    """A `*` in an origin stands for any text."""
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_origin_regex="|".join(re.escape(each).replace(r"\*", ".*") for each in origins),
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["Retry-After", "Date"],
    )
