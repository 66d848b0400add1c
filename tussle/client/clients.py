"""The two clients. They differ only in how they wait."""

import ssl
from collections.abc import Callable, Mapping
from typing import Any, Generic, Self, TypeVar

from tussle.client.awaiting_wire import AwaitingWire
from tussle.client.blocking_wire import BlockingWire
from tussle.client.connection import Connection
from tussle.client.fights import AsyncRemoteFight, RemoteFight
from tussle.client.modes import Awaiting, Blocking, call
from tussle.client.routes import MINIMAL, encounter_path
from tussle.client.streams import Streams
from tussle.client.webhooks import WebhookRoutes
from tussle.client.wire import Endpoint, Wire
from tussle.events.commands import Setup

F = TypeVar("F", RemoteFight, AsyncRemoteFight)


class AnyClient(Streams, WebhookRoutes, Generic[F]):
    _wire: Callable[[Endpoint], Wire]
    _handle: type[F]

    def __init__(
        self,
        url: str | None = None,
        credential: str | None = None,
        *,
        timeout: float = 30,
        retry_seconds: float = 15,
        verify: ssl.SSLContext | bool = True,
    ) -> None:
        """`url` defaults to TUSSLE_URL, and then to http://127.0.0.1:8000.

        `credential` is the master key or a token. It defaults to TUSSLE_API_KEY, and then to the
        key that the service made, if its data directory is in the working directory. "" sends none.
        `timeout` is the seconds of silence after which an attempt has failed. Further attempts
        start for `retry_seconds` after the first failure. `verify` is an `ssl.SSLContext`, or
        False to accept any certificate. By default the system's, or SSL_CERT_FILE's, are trusted.
        HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY apply, except to loopback.
        """
        self._connection = Connection(self._wire, url, credential, timeout, retry_seconds, verify)

    @property
    def url(self) -> str:
        return self._connection.url

    def fight(self, id: str) -> F:
        """A handle on a fight that exists. It asks nothing of the service yet."""
        return self._handle(self, id)

    @call
    async def start_fight(self, id: str, setup: Mapping[str, Any] | Setup) -> F:
        """Creates an encounter, unless it was created from this setup before."""
        reply = await self._send("PUT", encounter_path(id), setup, headers=MINIMAL)
        return self._handle(self, id, reply["receipt"])

    @call
    async def close(self) -> None:
        await self._connection.wire.close()


class Client(AnyClient[RemoteFight], Blocking):
    """A blocking client. Threads may share one."""

    _wire, _handle = BlockingWire, RemoteFight

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(AnyClient[AsyncRemoteFight], Awaiting):
    """A client for asyncio. Tasks may share one."""

    _wire: Callable[[Endpoint], Wire] = AwaitingWire
    _handle = AsyncRemoteFight

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
