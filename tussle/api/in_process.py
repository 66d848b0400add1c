"""Hands the client's requests to the application in the same process, with no socket.

httpx has a transport for that, but it waits for the whole reply, and an event stream never ends.
"""

import asyncio
from collections.abc import AsyncIterator

import httpx
from starlette.types import ASGIApp, Message

from tussle.service.process.tasks import cancel_all


class InProcess(httpx.AsyncBaseTransport):
    """`app` is None while there is none to call."""

    def __init__(self) -> None:
        self.app: ASGIApp | None = None
        self._calls: set[asyncio.Task[None]] = set()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """As over a network, a request is carried out even if its caller stops waiting."""
        if self.app is None:
            raise RuntimeError("An embedded service works only inside its `async with`.")
        exchange = _Exchange(request)
        call = asyncio.create_task(exchange.run(self.app))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        try:
            start = await exchange.next_message()
        except BaseException:
            await exchange.aclose()
            raise
        return httpx.Response(start["status"], headers=start["headers"], stream=exchange)

    async def finish(self, seconds: float) -> None:
        """Lets the requests under way end, and cancels those that take longer than this."""
        if self._calls:
            await asyncio.wait(self._calls, timeout=seconds)
        await cancel_all(self._calls)


class _Exchange(httpx.AsyncByteStream):
    def __init__(self, request: httpx.Request) -> None:
        self._request = request
        self._body_given = False
        self._messages: asyncio.Queue[Message | None] = asyncio.Queue()
        self._taken = asyncio.Event()
        self._closed = asyncio.Event()

    async def run(self, app: ASGIApp) -> None:
        url = self._request.url
        scope = {
            "type": "http",
            "method": self._request.method,
            "path": url.path,
            "raw_path": url.raw_path.partition(b"?")[0],
            "query_string": url.query,
            "headers": [(name.lower(), value) for name, value in self._request.headers.raw],
        }
        try:
            await app(scope, self._receive, self._send)
        finally:
            self._messages.put_nowait(None)

    async def next_message(self) -> Message:
        message = await self._messages.get()
        self._taken.set()
        if message is None:
            raise httpx.ReadError("The reply was cut off")
        return message

    async def __aiter__(self) -> AsyncIterator[bytes]:
        more = True
        while more:
            message = await self.next_message()
            more = message["more_body"]
            yield message["body"]

    async def aclose(self) -> None:
        self._closed.set()
        self._taken.set()

    async def _receive(self) -> Message:
        if not self._body_given:
            self._body_given = True
            return {"type": "http.request", "body": self._request.content}
        await self._closed.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        """A stream runs no further ahead of its reader than one part."""
        if not self._closed.is_set():
            self._taken.clear()
            self._messages.put_nowait(message)
            if message.get("more_body"):
                await self._taken.wait()
