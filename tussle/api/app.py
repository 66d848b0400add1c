"""The ASGI application."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from typing import Any

from litestar import Litestar, Request, Response
from litestar.config.cors import CORSConfig
from litestar.exceptions import HTTPException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send

from tussle.api import openapi
from tussle.api.bodies import path_fault
from tussle.api.dispatch import Endpoint
from tussle.api.guard import loopback_only
from tussle.api.replies import PROBLEM, problem
from tussle.api.route import Call, Route, route
from tussle.api.routes import ROUTES
from tussle.api.routes.fights import send_command
from tussle.api.routes.viewer import VIEWER_ROUTES
from tussle.service.service import Service
from tussle.service.settings import Settings

Opener = Callable[[Settings], AbstractAsyncContextManager[Service]]


def create_app(settings: Settings, opener: Opener = Service.open) -> ASGIApp:
    """It opens its service at the start of its lifespan, and closes it at the end."""

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with opener(settings) as service:
            app.state.service = service
            yield

    cors = CORSConfig(allow_origins=list(settings.cors_origins), expose_headers=["Retry-After"])
    litestar = Litestar(
        [_handler(each) for each in (*ROUTES, read_openapi, *VIEWER_ROUTES)],
        lifespan=[lifespan],
        cors_config=cors if settings.cors_origins else None,
        exception_handlers={HTTPException: _no_such_route},
        openapi_config=None,
        logging_config=None,
    )
    app = _with_shortcut(litestar)
    return app if settings.api_key else loopback_only(app, settings.cors_origins)


def _with_shortcut(litestar: Litestar) -> ASGIApp:
    """Commands are most of the traffic, and need nothing from Litestar unless CORS applies."""
    commands = Endpoint(send_command)
    is_command = re.compile(send_command.path.replace("{id}", "[^/]+")).fullmatch
    cors = litestar.cors_config is not None

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        direct = scope.get("method") == "POST" and is_command(scope["path"])
        if direct and not (cors and b"origin" in dict(scope["headers"])):
            scope["litestar_app"] = litestar
            await commands(scope, receive, send)
        else:
            await litestar(scope, receive, send)

    return app


@cache
def openapi_document() -> dict[str, Any]:
    return openapi.document(ROUTES)


@route("GET", "/openapi.json", None, dict[str, Any])
async def read_openapi(call: Call) -> dict[str, Any]:
    return openapi_document()


def _handler(route: Route) -> HTTPRouteHandler:
    endpoint = Endpoint(route)

    async def handle() -> ASGIApp:
        return endpoint

    path = re.sub(r"{(\w+)}", r"{\1:str}", route.path)
    # Litestar checks the status against the annotation. The endpoint sends its own.
    return HTTPRouteHandler(path, http_method=route.method, status_code=200)(handle)  # type: ignore[arg-type]


def _no_such_route(request: Request[Any, Any, Any], error: HTTPException) -> Response[Any]:
    status = error.status_code
    if status == 405 and (fault := path_fault(request.scope["raw_path"])):
        status, document = 400, problem(400, "invalid", fault)
    elif status in (404, 405):
        detail = f"There is no route {request.method} {request.scope['path']}. See /openapi.json."
        document = problem(status, "not_found", detail)
    else:
        document = problem(status, "invalid", error.detail)
    return Response(document, status_code=status, media_type=PROBLEM, headers=error.headers)
