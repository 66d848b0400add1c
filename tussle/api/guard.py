"""Keeps web pages away from a service that has no key.

Such a service trusts whoever reaches it on loopback, and a page on any site can make a browser
do that: directly, which sends an Origin, or by pointing its own name there, which shows in Host.
"""

from collections.abc import Collection
from functools import lru_cache
from urllib.parse import urlsplit

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send

from tussle.api.replies import send_refusal
from tussle.errors import Forbidden
from tussle.service.settings import is_loopback


def loopback_only(app: ASGIApp, origins: Collection[str]) -> ASGIApp:
    @lru_cache(maxsize=64)
    def objection(host: bytes, origin: bytes | None) -> str | None:
        try:
            own = is_loopback(urlsplit(f"//{host.decode()}").hostname or "")
        except ValueError:
            own = False
        if not own:
            return "Without TUSSLE_API_KEY, the Host header must be localhost or 127.0.0.1."
        if origin in (None, b"http://" + host) or (origin or b"").decode("latin-1") in origins:
            return None
        return "This Origin may not call the service. Allow it by name with --cors."

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == ScopeType.HTTP:
            headers = dict(scope["headers"])
            if reason := objection(headers.get(b"host", b""), headers.get(b"origin")):
                await send_refusal(send, Forbidden(reason), headers.get(b"accept", b""))
                return
        await app(scope, receive, send)

    return guarded
