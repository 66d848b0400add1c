"""One attempt at one delivery, signed as Standard Webhooks specifies."""

import asyncio
import hmac
from base64 import b64encode
from hashlib import sha256
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
import msgspec

from tussle.events.subscriptions import Delivery
from tussle.events.wall_clock import now_ms
from tussle.projections.deliveries import delivery_document
from tussle.protocol.webhooks import WebhookMessage
from tussle.service.webhooks.webhook import Webhook

REPLY_BYTES = 64 * 1024


def new_client() -> httpx.AsyncClient:
    """It blocks while it loads the certificates."""
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=()))
    return httpx.AsyncClient(
        headers={"user-agent": "Tussle", "content-type": "application/json"},
        cookies=no_cookies,
        follow_redirects=False,
        timeout=None,  # httpx would time each read, which a reply that trickles never exceeds.
    )


async def post(client: httpx.AsyncClient, webhook: Webhook, delivery: Delivery) -> str | None:
    """What went wrong, or None if the receiver took it."""
    fields = delivery_document(delivery).items()
    body = msgspec.json.encode({k: v for k, v in fields if k in WebhookMessage.__annotations__})
    headers = _signed(webhook, _message_id(webhook, delivery), body)
    status, problem = None, None
    try:
        async with (
            asyncio.timeout(webhook.timeout),
            client.stream("POST", webhook.url, content=body, headers=headers) as reply,
        ):
            status = reply.status_code
            # The body means nothing, but only a connection that was read out can be used again.
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > REPLY_BYTES:
                    break
    except TimeoutError:
        problem = f"The receiver did not answer within {webhook.timeout:g} seconds."
    except httpx.HTTPError as error:
        problem = f"The connection failed: {type(error).__name__} {str(error)[:200]}".strip()
    if status is None:
        return problem
    if httpx.codes.is_success(status):
        return None
    advice = " Redirects are not followed." * httpx.codes.is_redirect(status)
    return f"The receiver answered {status}.{advice}"


def _message_id(webhook: Webhook, delivery: Delivery) -> str:
    """The place in the feed is not enough, since a failover can give it to other events."""
    source = msgspec.msgpack.encode((webhook.id, delivery.id, delivery.payloads))
    return "msg_" + sha256(source).hexdigest()[:32]


def _signed(webhook: Webhook, message_id: str, body: bytes) -> dict[str, str]:
    now = now_ms()
    timestamp = str(now // 1000)
    content = f"{message_id}.{timestamp}.".encode() + body
    digests = (hmac.digest(key, content, "sha256") for key in webhook.keys(now))
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{b64encode(each).decode()}" for each in digests),
    }
