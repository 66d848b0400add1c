"""One attempt at one delivery, signed as Standard Webhooks specifies."""

import asyncio
import hmac
import ssl
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import lru_cache
from hashlib import sha256
from os import strerror
from typing import NamedTuple

import aiohttp
import msgspec
from yarl import URL

from tussle.events.subscriptions import Delivery
from tussle.projections.deliveries import delivery_document
from tussle.protocol.proxies import proxy_for
from tussle.protocol.webhooks import WebhookMessage
from tussle.service.webhooks.webhook import RETRY_SECONDS, Webhook

REPLY_BYTES = 64 * 1024
KEEP_ALIVE_SECONDS = 4
"""Less than the five after which many servers hang up, which would cost an attempt."""


class Failure(NamedTuple):
    """`detail` quotes no URL, since the receiver's and the proxy's can hold passwords."""

    detail: str
    status: int | None = None
    retry_after: float = 0


class Poster:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._route = lru_cache(1)(_route)

    async def post(self, webhook: Webhook, delivery: Delivery, now: int) -> Failure | None:
        """None if the receiver took it."""
        fields = delivery_document(delivery).items()
        body = msgspec.json.encode({k: v for k, v in fields if k in WebhookMessage.__annotations__})
        headers = _signed(webhook, _message_id(webhook, delivery), body, now)
        reply = None
        try:
            url, proxy = self._route(webhook.url)
            if proxy and not proxy.startswith(("http://", "https://")):
                return Failure(f"{url.scheme.upper()}_PROXY must be an http:// or https:// proxy.")
            async with (
                asyncio.timeout(webhook.timeout),
                self._session.post(
                    url, data=body, headers=headers, proxy=proxy, allow_redirects=False
                ) as reply,
            ):
                # The body means nothing, but only a connection that was read out is used again.
                while await reply.content.readany() and reply.content.total_bytes < REPLY_BYTES:
                    pass
        except Exception as error:
            if reply is None:
                return Failure(_explained(error, webhook))
        if 200 <= reply.status < 300:
            return None
        advice = " Redirects are not followed." * (300 <= reply.status < 400)
        asked = _seconds_asked(reply.headers.get("retry-after", ""), now)
        return Failure(f"The receiver answered {reply.status}.{advice}", reply.status, asked)


@asynccontextmanager
async def open_poster() -> AsyncIterator[Poster]:
    trusted = await asyncio.to_thread(ssl.create_default_context)
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=trusted, keepalive_timeout=KEEP_ALIVE_SECONDS),
        headers={"user-agent": "Tussle", "content-type": "application/json"},
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        auto_decompress=False,
    ) as session:
        yield Poster(session)


def _route(text: str) -> tuple[URL, str | None]:
    """A URL is sent as it was spelled, in case its query is signed."""
    url = URL(text, encoded=text.isascii())
    return url, proxy_for(url)


def _explained(error: Exception, webhook: Webhook) -> str:
    match error:
        case TimeoutError():
            return f"The receiver did not answer within {webhook.timeout:g} seconds."
        case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
            reason = getattr(cause, "verify_message", "")
            return f"The certificate is not trusted: {reason}. See SSL_CERT_FILE."
        case aiohttp.ClientHttpProxyError(status=status):
            return f"The proxy answered {status}."
        case aiohttp.ClientConnectorError(errno=int(number)) if not isinstance(
            error, aiohttp.ClientSSLError | aiohttp.ClientConnectorDNSError
        ):
            through = " to the proxy" * isinstance(error, aiohttp.ClientProxyConnectionError)
            return f"The connection{through} failed: {strerror(number)}."
    return f"The connection failed: {type(error).__name__}."


def _seconds_asked(retry_after: str, now: int) -> float:
    """The header has a number of seconds or a date."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(retry_after)
        return min(mktime_tz(date) - now / 1000 if date else int(retry_after), RETRY_SECONDS)
    return 0


def _message_id(webhook: Webhook, delivery: Delivery) -> str:
    """The place in the feed is not enough, since a failover can give it to other events."""
    source = msgspec.msgpack.encode((webhook.id, delivery.id, delivery.payloads))
    return "msg_" + sha256(source).hexdigest()[:32]


def _signed(webhook: Webhook, message_id: str, body: bytes, now: int) -> dict[str, str]:
    timestamp = str(now // 1000)
    content = f"{message_id}.{timestamp}.".encode() + body
    digests = (hmac.digest(key, content, "sha256") for key in webhook.keys(now))
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{b64encode(each).decode()}" for each in digests),
    }
