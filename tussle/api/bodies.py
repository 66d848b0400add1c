"""Reads a request's body and query into typed records."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from itertools import chain
from typing import Any
from urllib.parse import parse_qsl, unquote_to_bytes

import msgspec
from starlette.types import Receive

from tussle import limits
from tussle.errors import Invalid, TooLarge
from tussle.events.commands import Command


async def read_body(receive: Receive, headers: Mapping[bytes, bytes], limit: int) -> bytes:
    declared = headers.get(b"content-length", b"0")
    if declared.isdigit() and int(declared) > limit:
        raise _too_large(limit)
    chunks, size = [], 0
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise Invalid("The connection closed before the body was complete.")
        chunks.append(message.get("body", b""))
        if (size := size + len(chunks[-1])) > limit:
            raise _too_large(limit)
        if not message.get("more_body"):
            break
    if not size and b"upgrade" in headers:
        raise Invalid("The body is missing. Some servers drop it if there is an Upgrade header.")
    return b"".join(chunks)


def _too_large(limit: int) -> TooLarge:
    return TooLarge(f"The body is larger than {limit} bytes.")


def parse_body(kind: type, body: bytes, content_type: bytes) -> Any:
    packed = b"msgpack" in content_type.lower()
    name = "MessagePack" if packed else "JSON"
    if not body:
        raise Invalid(f"The body is empty. Send it as {name}.")
    try:
        if packed:
            value: Any = msgspec.msgpack.decode(body, type=kind)
        else:
            value = msgspec.json.decode(body.decode(json.detect_encoding(body)).encode(), type=kind)
        # The rest of a command cannot nest.
        if kind is not Command or value.combatant or value.sheet or value.meta:
            _check_nesting(value)
    except msgspec.ValidationError as error:
        raise Invalid(str(error)) from None
    except (ValueError, TypeError, OverflowError, msgspec.DecodeError) as error:
        raise Invalid(f"The body is not valid {name}: {error}") from None
    except RecursionError:
        raise _too_deep() from None
    return value


def _check_nesting(value: object) -> None:
    """A level at a time, so that the many plain values of a large body cost no call each."""
    level = [value]
    for _ in range(limits.NESTING):
        inside = chain.from_iterable(map(_inside, level))
        if not (level := [each for each in inside if type(each) not in _PLAIN]):
            return
    raise _too_deep()


_PLAIN = frozenset({str, int, float, bool, type(None), bytes, datetime})


def _inside(value: Any) -> Iterable[object]:
    if type(value) is dict:
        return value.values()
    if isinstance(value, msgspec.msgpack.Ext):
        raise Invalid("A sheet or an option cannot be a MessagePack extension type.")
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.astuple(value)
    return value if isinstance(value, list | tuple) else ()


def _too_deep() -> TooLarge:
    return TooLarge(f"The body is nested more than {limits.NESTING} deep.")


def path_fault(raw: bytes) -> str | None:
    """The server decodes a path before it is routed, so such an id would turn into another."""
    try:
        parts = [unquote_to_bytes(part).decode() for part in raw.split(b"/")]
    except UnicodeDecodeError:
        return "An id in the path must be percent-encoded UTF-8."
    if any("/" in part or part in (".", "..") for part in parts):
        return "An id in the path cannot have a slash, or be . or .. alone."
    return None


def query_fields(query: bytes) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for name, value in parse_qsl(query.decode(errors="replace")):
        fields.setdefault(name, []).append(value)
    return fields


@cache
def _repeatable(kind: type) -> frozenset[str]:
    fields = msgspec.inspect.type_info(kind).fields  # type: ignore[attr-defined]
    lists = msgspec.inspect.VarTupleType
    return frozenset(f.name for f in fields if isinstance(getattr(f.type, "type", f.type), lists))


def parse_query(kind: type, fields: Mapping[str, list[str]]) -> Any:
    repeatable = _repeatable(kind)
    given = {
        name: values if name in repeatable or len(values) > 1 else values[0]
        for name, values in fields.items()
    }
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(f"In the query: {error}".replace("`$.", "`")) from None
