"""Sends requests to one service, and again where that is safe."""

import os
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from yarl import URL

from tussle import errors, limits
from tussle.client import failures
from tussle.client.credentials import Credential
from tussle.client.failures import Patience, Setback, Unreachable
from tussle.client.requests import Request
from tussle.client.wire import Attempt, Cut, Endpoint, Reply, Wire

DEFAULT_URL = "http://127.0.0.1:8000"


class Connection:
    def __init__(
        self,
        wire: Callable[[Endpoint], Wire],
        url: str | None,
        credential: str | None,
        timeout: float,
        retry_seconds: float,
        verify: ssl.SSLContext | bool,
    ) -> None:
        address = _address(url or os.environ.get("TUSSLE_URL", "").strip() or DEFAULT_URL)
        self.url = str(address).rstrip("/")
        if credential is None:
            credential = os.environ.get("TUSSLE_API_KEY", "").strip() or None
        self._root = address.raw_path.rstrip("/")
        self._credential = Credential(address, credential)
        self._timeout, self._retry_seconds = timeout, retry_seconds
        self.wire = wire(Endpoint.of(address, timeout, verify))

    def patience(self, repeatable: bool = True) -> Patience:
        return Patience(self._retry_seconds, repeatable)

    async def ask(self, request: Request) -> Any:
        """The reply's document, or None if it has no body."""
        body = await self.download(request)
        return None if request.method == "DELETE" else self.decode(body)

    async def download(self, request: Request) -> bytes:
        """The body of the first reply that can be read to its end."""
        patience = self.patience(request.repeatable)
        try:
            while True:
                try:
                    async with self.open(request) as reply:
                        return await reply.whole()
                except Setback as setback:
                    await self.recover(patience, setback)
        except (errors.StoreUnavailable, Unreachable) as error:
            error.idempotency_key = request.key
            raise
        except errors.Refused as refusal:
            if patience.doubt is not None:
                if request.method == "DELETE" and isinstance(refusal, errors.NotFound):
                    return b""
                refusal.add_note(f"An earlier attempt was not confirmed: {patience.doubt.detail}")
            raise

    async def recover(self, patience: Patience, setback: Setback) -> None:
        if (pause := patience.pause_after(setback)) is None:
            # A mere "slow down" would tell the caller that nothing was done, which is not known.
            error = patience.doubt or setback.error
            raise error from error.__cause__
        await self.wire.sleep(pause)

    @asynccontextmanager
    async def open(self, request: Request) -> AsyncIterator[Reply]:
        """One attempt. It gives a reply of success, whose body is still to be read."""
        try:
            reply = await self._credential.send(self.wire, self._attempt(request))
            try:
                if not 200 <= reply.status < 300:
                    raise failures.of_reply(reply, await reply.whole(), self.url)
                yield reply
            finally:
                reply.release()
        except Cut as cut:
            raise failures.of_transport(cut, self.url) from None

    def decode(self, body: bytes) -> Any:
        try:
            return msgspec.json.decode(body, type=dict)
        except (ValueError, msgspec.DecodeError):
            raise Unreachable(f"{self.url} replied, but not as Tussle does.") from None

    def _attempt(self, request: Request) -> Attempt:
        silence = self._timeout + max(0, min(request.wait, limits.WAIT_SECONDS))
        try:
            target, content = self._root + request.target(), request.content()
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise errors.Invalid(f"The request cannot be sent: {error}") from None
        # A service that refuses a body unread cuts the connection, which would look like an outage.
        if content and len(content) > limits.BODY_BYTES:
            raise errors.TooLarge(f"The body is larger than {limits.BODY_BYTES} bytes.")
        if len(target) > limits.HEADER_BYTES:
            raise errors.Invalid("The request cannot be sent: its URL is too long.")
        return Attempt(request.method, target, request.all_headers(), content, silence)


def _address(url: str) -> URL:
    url = url.strip()
    advice = f"Write the service's URL as {DEFAULT_URL}, with no user, password or query."
    try:
        address = URL(url if "://" in url else f"http://{url}")
        usable = address.scheme in ("http", "https") and address.host
    except ValueError:
        raise errors.Invalid(advice) from None
    if not usable or address.user or address.password or set(url) & set("?#"):
        raise errors.Invalid(advice)
    return address
