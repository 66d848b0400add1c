"""Sends requests to one service, and again where that is safe."""

import os
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import httpx
import msgspec

from tussle import errors, limits
from tussle.client import failures
from tussle.client.failures import Patience, Setback, Unreachable
from tussle.client.modes import Wire
from tussle.client.own_key import OwnKey
from tussle.client.requests import Request
from tussle.protocol.addresses import is_loopback

DEFAULT_URL = "http://127.0.0.1:8000"


class Connection:
    def __init__(
        self,
        wire: Callable[..., Wire],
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
        self._headers = _authorization(credential or "")
        self._timeout, self._retry_seconds = timeout, retry_seconds
        self.wire = wire(
            auth=OwnKey() if credential is None else None,
            # Loading certificates takes longer than a hundred commands.
            verify=verify if address.scheme == "https" else False,
            # An HTTP_PROXY cannot reach this machine's loopback, and should not see the key.
            trust_env=not is_loopback(address.host),
            # Each stream and long poll holds a connection, and must not starve the commands.
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=100),
        )

    def unattended_limit(self, repeatable: bool = True) -> Patience:
        return Patience(self._retry_seconds, repeatable)

    async def ask(self, request: Request) -> Any:
        """The reply's document, or None if it has no body."""
        body = await self.download(request)
        return None if request.method == "DELETE" else self.decode(body)

    async def download(self, request: Request) -> bytes:
        """The body of the first reply that can be read to its end."""
        patience = self.unattended_limit(request.repeatable)
        try:
            while True:
                try:
                    async with self.open(request) as response:
                        return await self.wire.read(response)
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
    async def open(self, request: Request) -> AsyncIterator[httpx.Response]:
        """One attempt. It gives a reply of success, whose body is still to be read."""
        try:
            response = await self.wire.send(self._http_request(request))
            try:
                if not response.is_success:
                    raise failures.of_reply(response, await self.wire.read(response), self.url)
                yield response
            finally:
                await self.wire.release(response)
        except httpx.RequestError as error:
            raise failures.of_transport(error, self.url) from None

    def decode(self, body: bytes) -> Any:
        try:
            return msgspec.json.decode(body, type=dict)
        except (ValueError, msgspec.DecodeError):
            raise Unreachable(f"{self.url} replied, but not as Tussle does.") from None

    def _http_request(self, request: Request) -> httpx.Request:
        silence = self._timeout + max(0, min(request.wait, limits.WAIT_SECONDS))
        try:
            url, content = httpx.URL(self.url + request.target()), request.content()
        except (TypeError, ValueError, OverflowError, RecursionError, httpx.InvalidURL) as error:
            raise errors.Invalid(f"The request cannot be sent: {error}") from None
        # A service that refuses a body unread cuts the connection, which would look like an outage.
        if content and len(content) > limits.BODY_BYTES:
            raise errors.TooLarge(f"The body is larger than {limits.BODY_BYTES} bytes.")
        return httpx.Request(
            request.method,
            url,
            content=content,
            headers=[*self._headers, *request.all_headers()],
            extensions={"timeout": httpx.Timeout(self._timeout, read=silence).as_dict()},
        )


def _address(url: str) -> httpx.URL:
    url = url.strip()
    advice = f"Write the service's URL as {DEFAULT_URL}, with no user, password or query."
    try:
        address = httpx.URL(url if "://" in url else f"http://{url}")
        usable = address.scheme in ("http", "https") and address.host
    except (httpx.InvalidURL, UnicodeError):
        raise errors.Invalid(advice) from None
    if not usable or address.userinfo or set(url) & set("?#") or (address.port or 0) >> 16:
        raise errors.Invalid(advice)
    return address


def _authorization(credential: str) -> list[tuple[bytes, bytes]]:
    credential = credential.strip()
    if not credential.isprintable():
        raise errors.Invalid("The key or token has a line break or a control character in it.")
    return [(b"Authorization", f"Bearer {credential}".encode())] if credential else []
