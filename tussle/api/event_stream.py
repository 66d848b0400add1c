"""One fight's events as server-sent events."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress

from tussle import errors
from tussle.api.replies import EVENT_STREAM, to_json
from tussle.api.route import Call, Download
from tussle.events.wall_clock import now_ms
from tussle.projections.documents import EventDocument
from tussle.projections.secrecy import Viewpoint
from tussle.service.followers import START, Batch, Place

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


async def _stream(call: Call, place: Place | None) -> AsyncIterator[bytes]:
    """Ends on any refusal, and at shutdown. The reader connects again, and is told why."""
    followers, marked = call.service.history.followers, bool(call.query.history)
    opening = b"id: %b\n" % _id(place.seq, place.mark) if marked and place else b""
    yield b"retry: 1000\n%b\n" % opening
    with suppress(errors.Refused):
        while not call.service.watcher.closed:
            if place is None:
                place = START
                yield _message(_history_changed(call.id), place.mark if marked else None)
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
                yield batch.made(_marked_messages if marked else _messages, call.caller)


def _messages(batch: Batch, viewpoint: Viewpoint) -> bytes:
    return b"".join(map(_message, batch.documents(viewpoint)))


def _marked_messages(batch: Batch, viewpoint: Viewpoint) -> bytes:
    return b"".join(map(_message, batch.documents(viewpoint), batch.marks()))


def _message(event: EventDocument, mark: str | None = None) -> bytes:
    return b"id: %b\ndata: %b\n\n" % (_id(event["seq"], mark), to_json(event))


def _id(seq: int, mark: str | None) -> bytes:
    return f"{seq}-{mark}".encode() if mark else b"%d" % seq


def _history_changed(encounter: str) -> EventDocument:
    return EventDocument(encounter=encounter, seq=0, type="history_changed", at=now_ms(), data={})
