"""Keeps web pages and proxies away from a service that has no key.

Such a service trusts whoever reaches it on loopback, and a page on any site can make a browser
do that: directly, which sends an Origin, or by pointing its own name there, which shows in Host.
A reverse proxy on the same machine does it for the whole network, and may say so in a header.
"""

from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from tussle.api import replies
from tussle.errors import Forbidden
from tussle.protocol.addresses import is_loopback

_FORWARDING = (b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto")
_FROM_A_PROXY = frozenset({*_FORWARDING, b"x-real-ip", b"via"})


def loopback_only(app: ASGIApp, origins: Collection[str]) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        if scope["type"] == "http" and (reason := _objection(headers, origins)):
            refusal = replies.refusal(Forbidden(reason), headers.get(b"accept", b""))
            await replies.send_whole(send, refusal)
        else:
            await app(scope, receive, send)

    return guarded


def _objection(headers: Mapping[bytes, bytes], origins: Collection[str]) -> str | None:
    if not _FROM_A_PROXY.isdisjoint(headers):
        return "This request came through a proxy. Leave out --no-key to put one in front."
    host, origin = headers.get(b"host", b""), headers.get(b"origin")
    try:
        own = is_loopback(urlsplit(f"//{host.decode()}").hostname or "")
    except ValueError:
        own = False
    if not own:
        return "With --no-key, the Host header must be localhost or 127.0.0.1."
    if origin is None or origin == b"http://" + host or origin.decode("latin-1") in origins:
        return None
    return "This Origin may not call the service. Allow it by name with --cors."
