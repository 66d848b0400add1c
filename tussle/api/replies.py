"""Sends replies: JSON or MessagePack, problem documents, and streams."""

import asyncio
import logging
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus

import msgspec
from starlette.types import Receive, Send

from tussle.api.route import Download
from tussle.errors import RateLimited, Refused, StoreUnavailable, Unauthorized
from tussle.protocol.service import Problem

log = logging.getLogger(__name__)

JSON = "application/json"
MSGPACK = "application/msgpack"
PROBLEM = "application/problem+json"
EVENT_STREAM = "text/event-stream"
SLOW_READER_SECONDS = 30

Headers = list[tuple[bytes, bytes]]

to_json = msgspec.json.Encoder().encode
_to_msgpack = msgspec.msgpack.Encoder().encode
_ALWAYS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]


def problem(status: int, code: str, detail: str) -> Problem:
    printable = detail.encode(errors="replace").decode()
    return Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=printable,
    )


@lru_cache(maxsize=64)
def _wants_msgpack(accept: bytes) -> bool:
    """Whichever of the two formats has the greater weight, or else comes first."""
    best, packed = 0.0, False
    for entry in accept.lower().split(b","):
        given = re.search(rb";\s*q=(\d(\.\d*)?)", entry)
        weight = float(given[1]) if given else 1
        if weight > best and (b"msgpack" in entry or b"json" in entry):
            best, packed = weight, b"msgpack" in entry
    return packed


async def send_data(send: Send, status: int, data: object, accept: bytes) -> None:
    if data is None:
        await send_bytes(send, status, b"", [])
    elif _wants_msgpack(accept):
        await send_bytes(send, status, _to_msgpack(data), [(b"content-type", MSGPACK.encode())])
    else:
        await send_bytes(send, status, to_json(data), [(b"content-type", JSON.encode())])


async def send_refusal(send: Send, refusal: Refused, accept: bytes) -> None:
    headers: Headers = []
    if isinstance(refusal, Unauthorized):
        headers.append((b"www-authenticate", b"Bearer"))
    elif isinstance(refusal, RateLimited | StoreUnavailable):
        headers.append((b"retry-after", b"1"))
    await send_problem(send, problem(refusal.status, refusal.code, refusal.detail), accept, headers)


async def send_problem(send: Send, document: Problem, accept: bytes, headers: Headers) -> None:
    kind, encode = (MSGPACK, _to_msgpack) if _wants_msgpack(accept) else (PROBLEM, to_json)
    headers.append((b"content-type", kind.encode()))
    await send_bytes(send, document["status"], encode(document), headers)


async def send_bytes(send: Send, status: int, body: bytes, headers: Headers) -> None:
    headers += _ALWAYS
    if status != HTTPStatus.NO_CONTENT:
        headers.append((b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": False})


async def send_download(send: Send, receive: Receive, download: Download) -> None:
    headers = [(b"content-type", download.media_type.encode()), *download.headers]
    if isinstance(download.chunks, bytes):
        await send_bytes(send, 200, download.chunks, headers)
        return
    await send({"type": "http.response.start", "status": 200, "headers": headers + _ALWAYS})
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
