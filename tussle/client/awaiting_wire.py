"""The wire of `AsyncClient`, on aiohttp."""

import asyncio
from collections.abc import Mapping
from contextlib import nullcontext
from functools import lru_cache

import aiohttp
from yarl import URL

from tussle.client.wire import Attempt, Cut, Endpoint

KEEP_ALIVE_SECONDS = 4
"""Less than the five after which many servers hang up, which would cost an attempt."""

_BUFFERED_BYTES = 16 * 1024
"""So much is written without waiting for the server."""
_NO_LIMIT = nullcontext()
_timeouts = lru_cache(16)(aiohttp.ClientTimeout)

_FAULTS = (aiohttp.ClientError, OSError)
_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


class AwaitingWire:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._origin = endpoint, str(endpoint.origin)
        self._session: aiohttp.ClientSession | None = None

    async def send(self, attempt: Attempt) -> "_Reply":
        # A session needs a running loop, and a client may be made before there is one.
        session = self._session = self._session or self._open()
        connecting = self._endpoint.timeout
        # aiohttp has no limit of its own for a body that the server does not take.
        may_block = len(attempt.body or b"") > _BUFFERED_BYTES
        try:
            async with asyncio.timeout(connecting + attempt.silence) if may_block else _NO_LIMIT:
                response = await session.request(
                    attempt.method,
                    URL(self._origin + attempt.target, encoded=True),
                    data=attempt.body,
                    headers=attempt.headers,
                    allow_redirects=False,
                    timeout=_timeouts(connect=connecting, sock_read=attempt.silence),
                    middlewares=() if attempt.method == "POST" else (_only_once,),
                )
        except aiohttp.ClientHttpProxyError as error:  # Its own words have the proxy's password.
            raise Cut(f"The proxy answered {error.status}", sent=False) from None
        except _FAULTS as error:
            raise _cut(error) from error
        return _Reply(response)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    def _open(self) -> aiohttp.ClientSession:
        # Each stream and long poll holds a connection, so a limit would starve the commands.
        connector = aiohttp.TCPConnector(
            ssl=self._endpoint.tls or True, limit=0, keepalive_timeout=KEEP_ALIVE_SECONDS
        )
        return aiohttp.ClientSession(
            connector=connector, proxy=self._endpoint.proxy, cookie_jar=aiohttp.DummyCookieJar()
        )


class _Reply:
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response, self.status = response, response.status
        self.headers: Mapping[str, str] = response.headers

    async def whole(self) -> bytes:
        try:
            return await self._response.read()
        except _FAULTS as error:
            raise _cut(error) from error

    async def part(self) -> bytes:
        try:
            return await self._response.content.readany()
        except _FAULTS as error:
            raise _cut(error) from error

    def release(self) -> None:
        self._response.release()


async def _only_once(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would send a PUT or a DELETE again, and hide that the first may have been done."""
    try:
        return await handler(request)
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise _cut(error) from error


def _cut(error: Exception) -> Cut:
    return Cut(str(error) or type(error).__name__, sent=not isinstance(error, _NEVER_SENT))
