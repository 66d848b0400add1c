"""Sends replies: JSON or MessagePack, problem documents, and streams."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, NamedTuple

import msgspec
from starlette.types import Receive, Send

from tussle import limits
from tussle.api.load import Overloaded
from tussle.api.route import Download, Reply
from tussle.errors import RateLimited, Refused, StoreUnavailable, Unauthorized
from tussle.protocol.service import Problem

JSON = "application/json"
MSGPACK = "application/msgpack"
PROBLEM = "application/problem+json"
EVENT_STREAM = "text/event-stream"
SLOW_READER_SECONDS = limits.UNREAD_SECONDS
PART_BYTES = 64 * 1024

Headers = list[tuple[bytes, bytes]]

to_json = msgspec.json.Encoder().encode
_to_msgpack = msgspec.msgpack.Encoder().encode
_ALWAYS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]


class Whole(NamedTuple):
    """A reply that is complete before any of it is sent."""

    status: int
    headers: Headers
    body: bytes


def problem(status: int, code: str, detail: str) -> Problem:
    printable = detail.encode(errors="replace").decode()
    return Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=printable,
        reason=code,
        params={"detail": printable},
    )


def _wants_msgpack(accept: bytes) -> bool:
    """Whichever of the two formats has the greater weight, or else comes first."""
    if b"msgpack" not in accept.lower():
        return False
    best, packed = 0.0, False
    for entry in accept.lower().split(b","):
        given = re.search(rb";\s*q=(\d(\.\d*)?)", entry)
        weight = float(given[1]) if given else 1
        if weight > best and (b"msgpack" in entry or b"json" in entry):
            best, packed = weight, b"msgpack" in entry
    return packed


def encoded(result: object, accept: bytes) -> Whole | Download:
    """What a handler returned, as bytes unless it is a stream."""
    if isinstance(result, Download):
        if isinstance(result.chunks, bytes):
            return Whole(200, _headers_of(result), result.chunks)
        return result
    status, data = result if isinstance(result, Reply) else (200, result)
    if data is None:
        return Whole(status, [], b"")
    return _document(status, data, JSON, accept)


def part_encoder(accept: bytes) -> Callable[[object], Any]:
    """Encodes a part of a reply ahead of the rest. What it gives stands in for that part."""
    encode = _to_msgpack if _wants_msgpack(accept) else to_json
    return lambda part: msgspec.Raw(encode(part))


def refusal(error: Refused, accept: bytes) -> Whole:
    document = problem(error.status, error.code, error.detail)
    document["reason"], document["params"] = error.reason, error.params
    reply = failure(document, accept)
    if isinstance(error, Unauthorized):
        reply.headers.append((b"www-authenticate", b"Bearer"))
    elif isinstance(error, RateLimited | StoreUnavailable):
        seconds = error.seconds if isinstance(error, Overloaded) else 1
        reply.headers.append((b"retry-after", b"%d" % seconds))
    return reply


def failure(document: Problem, accept: bytes) -> Whole:
    return _document(document["status"], document, PROBLEM, accept)


def _document(status: int, data: object, json_type: str, accept: bytes) -> Whole:
    kind, encode = (MSGPACK, _to_msgpack) if _wants_msgpack(accept) else (json_type, to_json)
    return Whole(status, [(b"content-type", kind.encode())], encode(data))


def _headers_of(download: Download) -> Headers:
    return [(b"content-type", download.media_type.encode()), *download.headers]


async def send_whole(send: Send, reply: Whole) -> None:
    """It goes in parts, so that this returns only when the caller has taken nearly all of it."""
    status, headers, body = reply
    headers += _ALWAYS
    if status != HTTPStatus.NO_CONTENT:
        headers.append((b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    sent = 0
    while len(body) - sent > PART_BYTES:
        part, sent = body[sent : sent + PART_BYTES], sent + PART_BYTES
        await send({"type": "http.response.body", "body": part, "more_body": True})
    await send({"type": "http.response.body", "body": body[sent:], "more_body": False})


async def send_stream(send: Send, receive: Receive, download: Download) -> None:
    assert not isinstance(download.chunks, bytes)
    headers = _headers_of(download) + _ALWAYS
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    tasks = [asyncio.create_task(_pump(send, download.chunks)), asyncio.create_task(_gone(receive))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    # An unfinished reply makes the server cut the connection, which tells the reader to try again.
    with suppress(TimeoutError, Refused):
        done.pop().result()


async def _pump(send: Send, chunks: AsyncIterator[bytes]) -> None:
    """The next chunk is made only once the last is on its way, so a slow reader holds just one."""
    try:
        async for chunk in chunks:
            async with asyncio.timeout(SLOW_READER_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b"", "more_body": False})
    finally:
        if isinstance(chunks, AsyncGenerator):
            await chunks.aclose()


async def _gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
