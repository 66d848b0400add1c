"""One fight's events as server-sent events."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from starlette.types import Scope

from tussle import errors
from tussle.api import replies
from tussle.api.bodies import query_fields
from tussle.api.replies import EVENT_STREAM, to_json
from tussle.api.route import Call, Download
from tussle.events.store.damage import DamagedFight
from tussle.projections.documents import EventDocument
from tussle.projections.secrecy import Viewpoint
from tussle.service.reading.followers import START, Batch, Place

KEEP_ALIVE_SECONDS = 15
MESSAGE_ID = re.compile(r"([0-9]{1,15})(?:-([0-9a-f]{16}))?")


async def event_stream(call: Call, after: int, mark: str | None) -> Download:
    """The Last-Event-ID header overrides `after` and `mark`."""
    if last := call.headers.get(b"last-event-id", b"").strip().decode("latin-1"):
        if not (parts := MESSAGE_ID.fullmatch(last)):
            raise errors.Invalid("Last-Event-ID must be the id of a message, or an event's seq.")
        after, mark = int(parts[1]), parts[2] or mark
    live, place = await call.service.encounters.current(call.id), None
    # A browser that comes back with the id of an event that is not there has seen a lost one.
    if call.query.history or not last or after <= live.state.version:
        with suppress(errors.HistoryChanged):
            place = await call.service.history.followers.place(live, after, mark)
            if after < place.version:
                # A stream can only end in silence, so damage must be met before it begins.
                await call.service.history.followers.after(call.id, place, KEEP_ALIVE_SECONDS)
    return Download(EVENT_STREAM, _stream(call, place), ((b"x-accel-buffering", b"no"),))


def refusal(request: Scope, error: errors.Refused) -> replies.Whole:
    """An EventSource gives up at any status but 200, yet comes back after an empty stream."""
    headers = dict(request["headers"])
    reply = replies.refusal(error, headers.get(b"accept", b""))
    seconds = dict(reply.headers).get(b"retry-after")
    if seconds and not isinstance(error, DamagedFight) and _is_event_source(request, headers):
        body = b": %b\nretry: %d\n\n" % (error.code.encode(), 1000 * int(seconds))
        return replies.Whole(200, [(b"content-type", EVENT_STREAM.encode())], body)
    return reply


def _is_event_source(request: Scope, headers: Mapping[bytes, bytes]) -> bool:
    """Any other reader of a stream can act on a status, and is better served by the true one."""
    return EVENT_STREAM.encode() in headers.get(b"accept", b"") and (
        b"no-cache" in headers.get(b"cache-control", b"")
        or "token" in query_fields(request["query_string"])
    )


async def _stream(call: Call, place: Place | None) -> AsyncIterator[bytes]:
    """Ends on any refusal, and at shutdown. The reader connects again, and is told why."""
    followers = call.service.history.followers
    opening = f"id: {place.seq}-{place.mark}\n" if place and place.mark else ""
    yield f"retry: 1000\n{opening}\n".encode()
    with suppress(errors.Refused):
        while not call.service.watcher.closed:
            if place is None:
                place = START
                yield _message(_history_changed(call), place.mark)
            try:
                batch = await followers.after(call.id, place, KEEP_ALIVE_SECONDS)
            except errors.HistoryChanged:
                place = None
                continue
            if not await followers.may_have(batch, call.caller):
                return
            if batch is None:
                yield b": waiting\n\n"
            else:
                place = batch.end
                yield batch.made(_messages, call.caller)


def _messages(batch: Batch, viewpoint: Viewpoint) -> bytes:
    return b"".join(map(_message, batch.documents(viewpoint), batch.marks()))


def _message(event: EventDocument, mark: str | None) -> bytes:
    return f"id: {event['seq']}-{mark}\ndata: ".encode() + to_json(event) + b"\n\n"


def _history_changed(call: Call) -> EventDocument:
    now = call.service.store.clock.now_ms()
    return EventDocument(encounter=call.id, seq=0, type="history_changed", at=now, data={})
