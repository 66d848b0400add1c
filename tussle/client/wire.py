"""What the client needs of an HTTP library: one attempt at a request, and its reply."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct
from yarl import URL

from tussle.errors import Invalid
from tussle.protocol.proxies import proxy_for


@dataclass(frozen=True, slots=True)
class Endpoint:
    """How a server is reached. `timeout` is the seconds that connecting may take."""

    origin: URL
    proxy: URL | None
    tls: ssl.SSLContext | None
    timeout: float

    @classmethod
    def of(cls, url: URL, timeout: float, verify: ssl.SSLContext | bool = True) -> "Endpoint":
        if not isinstance(verify, ssl.SSLContext | bool):
            raise Invalid("`verify` is True, False or ssl.create_default_context(cafile=...).")
        # Loading certificates takes longer than a hundred commands.
        tls = _context(verify) if url.scheme == "https" else None
        return cls(url.origin(), _proxy(url), tls, timeout)


class Attempt(Struct, frozen=True):
    """`target` is escaped already. `silence` is the seconds for which the server may be silent."""

    method: str
    target: str
    headers: Mapping[str, str]
    body: bytes | None
    silence: float


class Cut(Exception):
    """An attempt got no whole reply. Unless it was `sent`, the server cannot have acted on it."""

    def __init__(self, why: str, *, sent: bool = True) -> None:
        super().__init__(why)
        self.sent = sent


class Reply(Protocol):
    """Its body is still to be read, which may raise `Cut`. It must be released."""

    status: int
    headers: Mapping[str, str]
    """Ask for a name in lower case."""

    async def whole(self) -> bytes: ...

    async def part(self) -> bytes:
        """As much as has come, and nothing at the end."""

    def release(self) -> None: ...


class Wire(Protocol):
    """It never tries again by itself, follows no redirect and keeps no cookie."""

    async def send(self, attempt: Attempt) -> Reply: ...

    async def sleep(self, seconds: float) -> None: ...

    async def close(self) -> None: ...


def _context(verify: ssl.SSLContext | bool) -> ssl.SSLContext:
    if isinstance(verify, ssl.SSLContext):
        return verify
    context = ssl.create_default_context()
    if not verify:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _proxy(url: URL) -> URL | None:
    if (named := proxy_for(url)) is None:
        return None
    wrong = Invalid(f"{url.scheme.upper()}_PROXY must be an http:// or https:// proxy.")
    try:
        proxy = URL(named)
    except ValueError:
        raise wrong from None  # Its words may hold a password.
    if proxy.scheme not in ("http", "https") or not proxy.host:
        raise wrong
    return proxy
