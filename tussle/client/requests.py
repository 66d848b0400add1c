"""A request as the client means it, and its safe spelling in HTTP."""

import string
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

import msgspec

from tussle.errors import Invalid

_AS_THEY_ARE = string.punctuation.replace("%", "")


class Request(msgspec.Struct, frozen=True):
    """Fields of the query that are None are left out."""

    method: str
    path: str
    query: Mapping[str, Any] = {}
    body: object = None
    headers: Mapping[str, str] = {}
    key: str | None = None
    """The idempotency key."""
    repeatable: bool = True
    """It does no harm for the service to get it twice."""
    wait: float = 0
    """How long the service may rightly stay silent."""

    def target(self) -> str:
        query = self.query and urlencode(given(**self.query), doseq=True)
        return f"{self.path}?{query}" if query else self.path

    def all_headers(self) -> dict[str, str]:
        headers = dict(self.headers)
        if self.body is not None:
            headers["Content-Type"] = "application/json"
        if self.key is not None:
            headers["Idempotency-Key"] = quote(self.key, _AS_THEY_ARE, errors="surrogatepass")
        return headers

    def content(self) -> bytes | None:
        return None if self.body is None else _encode(self.body)


def segment(id: str) -> str:
    """Servers decode a slash and follow dots, however they are spelt, into another route."""
    if not isinstance(id, str) or id in ("", ".", "..") or "/" in id:
        raise Invalid(f"{id!r} cannot be an id: it must be text with no slash, and not . or ..")
    try:
        return quote(id, safe="")
    except UnicodeEncodeError:
        raise Invalid(f"The id {id!r} is not Unicode text.") from None


def given(**fields: Any) -> dict[str, Any]:
    """Leaves the rest to the service's defaults."""
    return {name: value for name, value in fields.items() if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON has no {type(value).__name__}")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode
