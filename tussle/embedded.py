"""The whole service inside your own asyncio program, on your own Redis."""

import logging
import os
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self

from starlette.types import ASGIApp, Receive, Scope, Send

from tussle.api import event_stream, replies
from tussle.api.app import api, guarded_api
from tussle.api.in_process import InProcess
from tussle.client import AsyncClient
from tussle.client.modes import call
from tussle.errors import Invalid, StoreUnavailable
from tussle.service import startup
from tussle.service.process.settings import Policy, Settings
from tussle.service.service import Service

__all__ = ["Embedded", "Policy"]

log = logging.getLogger(__name__)

FINISH_SECONDS = 10

_DEFAULTS = Settings()


class Embedded(AsyncClient):
    """An `AsyncClient` with the master's rights, whose service runs in this process.

    It works inside an `async with`. Meanwhile it takes deadlines and plays the autopilot, like any
    worker of `tussle serve`, and it can share a Redis with those.
    """

    def __init__(
        self,
        redis_url: str | None = None,
        *,
        memory: bool = False,
        api_key: str | None = None,
        prefix: str | None = None,
        replicas: int | None = None,
        allow_data_loss: bool = False,
        archive: str | Path | None = None,
        retention: Policy = _DEFAULTS.retention,
        cors_origins: Sequence[str] = (),
        retry_seconds: float = 15,
    ) -> None:
        """`redis_url`, `api_key` and `prefix` default to the variables that `tussle serve` reads.

        With `memory`, it needs no Redis and keeps nothing. With `allow_data_loss`, it accepts a
        Redis that can lose an acknowledged write.
        """
        if not memory:
            redis_url = redis_url or os.environ.get("TUSSLE_REDIS_URL")
        if memory == bool(redis_url):
            raise Invalid("Give either a `redis_url` (or TUSSLE_REDIS_URL), or `memory=True`.")
        self._settings = Settings(
            redis_url=redis_url or None,
            prefix=prefix or os.environ.get("TUSSLE_PREFIX") or _DEFAULTS.prefix,
            replicas=replicas,
            allow_data_loss=allow_data_loss,
            api_key=(api_key or os.environ.get("TUSSLE_API_KEY", "")).strip() or None,
            cors_origins=tuple(origin.rstrip("/") for origin in cors_origins),
            archive=Path(archive).absolute() if archive else None,
            retention=retention,
        )
        self._running = AsyncExitStack()
        self._mounted: ASGIApp | None = None
        self._transport = InProcess()
        self._wire = lambda _: self._transport
        key = self._settings.api_key or ""
        super().__init__("http://localhost", key, retry_seconds=retry_seconds)

    async def __aenter__(self) -> Self:
        if self._transport.app is not None:
            raise RuntimeError("This Embedded is open already.")
        await startup.wait_for_redis(self._settings)
        async with AsyncExitStack() as stack:
            service = await stack.enter_async_context(Service.open(self._settings))
            for warning in await startup.warnings(service):
                log.warning(warning)
            stack.push_async_callback(self._transport.finish, FINISH_SECONDS)
            stack.push_async_callback(service.watcher.close)
            self._transport.app, self._mounted = api(service), guarded_api(service)
            self._running = stack.pop_all()
        return self

    @call
    async def close(self) -> None:
        """Answers the commands under way, and stops the service. It can be opened again."""
        self._transport.app = self._mounted = None
        await self._running.aclose()

    @property
    def app(self) -> ASGIApp:
        """The HTTP API and the viewer, to mount in your own ASGI application at any path."""
        if self._settings.api_key is None:
            raise Invalid("To mount the API, give an `api_key`, or every caller would be master.")
        return self._serve_mounted

    async def _serve_mounted(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._mounted is not None:
            await self._mounted(scope, receive, send)
        elif scope["type"] == "http":
            refusal = StoreUnavailable("Tussle is not running: its `async with` is not open.")
            await replies.send_whole(send, event_stream.refusal(scope, refusal))
