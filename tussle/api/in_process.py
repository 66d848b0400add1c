"""The wire of `Embedded`: it hands requests to the application in this process, with no socket."""

import asyncio
from collections.abc import Mapping
from urllib.parse import unquote

from starlette.types import ASGIApp, Message

from tussle.client.wire import Attempt, Cut
from tussle.service.process.tasks import cancel_all


class InProcess:
    """`app` is None while there is none to call."""

    def __init__(self) -> None:
        self.app: ASGIApp | None = None
        self._calls: set[asyncio.Task[None]] = set()

    async def send(self, attempt: Attempt) -> "_Exchange":
        """As over a network, a request is carried out even if its caller stops waiting."""
        if self.app is None:
            raise RuntimeError("An embedded service works only inside its `async with`.")
        exchange = _Exchange(attempt)
        call = asyncio.create_task(exchange.run(self.app))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        try:
            await exchange.start()
        except BaseException:
            exchange.release()
            raise
        return exchange

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        """It holds no connection."""

    async def finish(self, seconds: float) -> None:
        """Lets the requests under way end, and cancels those that take longer than this."""
        if self._calls:
            await asyncio.wait(self._calls, timeout=seconds)
        await cancel_all(self._calls)


class _Exchange:
    status: int
    headers: Mapping[str, str]

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._more = True
        self._body_given = False
        self._messages: asyncio.Queue[Message | None] = asyncio.Queue()
        self._taken = asyncio.Event()
        self._closed = asyncio.Event()

    async def run(self, app: ASGIApp) -> None:
        path, _, query = self._attempt.target.partition("?")
        headers = {"Host": "localhost", **self._attempt.headers}
        scope = {
            "type": "http",
            "method": self._attempt.method,
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), text.encode()) for name, text in headers.items()],
        }
        try:
            await app(scope, self._receive, self._send)
        finally:
            self._messages.put_nowait(None)

    async def start(self) -> None:
        message = await self._next_message()
        self.status = message["status"]
        self.headers = {name.decode(): text.decode("latin-1") for name, text in message["headers"]}

    async def whole(self) -> bytes:
        parts = []
        while self._more:
            parts.append(await self.part())
        return b"".join(parts)

    async def part(self) -> bytes:
        body = b""
        while self._more and not body:
            message = await self._next_message()
            body, self._more = message["body"], message["more_body"]
        return body

    def release(self) -> None:
        self._closed.set()
        self._taken.set()

    async def _next_message(self) -> Message:
        message = await self._messages.get()
        self._taken.set()
        if message is None:
            raise Cut("The reply was cut off")
        return message

    async def _receive(self) -> Message:
        if not self._body_given:
            self._body_given = True
            return {"type": "http.request", "body": self._attempt.body or b""}
        await self._closed.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        """A stream runs no further ahead of its reader than one part."""
        if not self._closed.is_set():
            self._taken.clear()
            self._messages.put_nowait(message)
            if message.get("more_body"):
                await self._taken.wait()
