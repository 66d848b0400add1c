"""Reading events: of one fight, in pages or as a live stream, and of all fights."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from tussle import errors, limits
from tussle.api.replies import EVENT_STREAM, to_json
from tussle.api.route import CONSUMERS, WATCHERS, Call, Download, route
from tussle.events.commands import Id, Input, Seq
from tussle.events.validation import event_types
from tussle.fight import now_ms
from tussle.projections.deliveries import damage_document
from tussle.projections.documents import EventDocument
from tussle.projections.event_views import event_document
from tussle.projections.secrecy import Viewpoint
from tussle.protocol.consumers import EventsReply, FeedReply
from tussle.service import slow_lane
from tussle.service.followers import START, Batch, Place
from tussle.service.history import SLICE

KEEP_ALIVE_SECONDS = 15
MESSAGE_ID = re.compile(r"([0-9]{1,15})(?:-([0-9a-f]{16}))?")

Mark = Annotated[
    str,
    Meta(
        pattern=r"^(now|[0-9a-f]{16})$",
        description='The mark that came with the event `after`, or "now" if you have none',
    ),
]


class Paging(Input, frozen=True):
    """More than the limits is taken as the limits: a short page only means "ask again"."""

    limit: Annotated[int, Meta(ge=1, description=f"At most {limits.PAGE_EVENTS} are sent")] = 1000
    wait: Annotated[float, Meta(ge=0, description=f"Seconds, up to {limits.WAIT_SECONDS}")] = 0

    @property
    def bounded(self) -> tuple[int, float]:
        return min(self.limit, limits.PAGE_EVENTS), min(self.wait, limits.WAIT_SECONDS)


class EventsQuery(Paging, frozen=True):
    after: Seq = 0


class MarkedQuery(EventsQuery, frozen=True):
    history: Mark | None = None


class FeedQuery(Paging, frozen=True):
    cursor: Annotated[str, Meta(description='"now" skips all that has happened')] | None = None
    type: tuple[Id, ...] = ()


@route(
    "GET",
    "/v1/encounters/{id}/events",
    WATCHERS,
    EventsReply,
    query=MarkedQuery,
    headers={"Last-Event-ID": "The id after which a stream goes on. It overrides `after`."},
    refusals=(errors.HistoryChanged,),
    streams=True,
)
async def read_events(call: Call) -> EventsReply | Download:
    """A fight's events after a seq. An empty page means that the reader has caught up.

    With `Accept: text/event-stream`, a live stream: each message is one event, with its seq as id.

    With `history`, a page has the mark of its end, and a message's id is SEQ-MARK. Pass it back
    to learn whether Redis has lost events that you have seen. A page is then refused. A stream
    sends an event of the type `history_changed` with seq 0, and starts again from the first.
    """
    history, after, asked = call.service.history, call.query.after, call.query.history
    mark = None if asked == "now" else asked
    if EVENT_STREAM.encode() not in call.headers.get(b"accept", b""):
        if not asked:
            events, _ = await history.page(call.id, call.caller, after, *call.query.bounded)
            return {"events": events}
        limit, wait = call.query.bounded
        events, _, end = await history.marked_page(call.id, call.caller, after, limit, wait, mark)
        return {"events": events, "history": end or "now"}
    if last := call.headers.get(b"last-event-id", b"").strip().decode("latin-1"):
        if not (parts := MESSAGE_ID.fullmatch(last)):
            raise errors.Invalid("Last-Event-ID must be the id of a message, or an event's seq.")
        after, mark = int(parts[1]), parts[2] or mark
    live, place = await call.service.encounters.current(call.id), None
    # A browser that comes back with the id of an event that is not there has seen a lost one.
    if asked or not last or after <= live.state.version:
        with suppress(errors.HistoryChanged):
            place = await history.followers.place(live, after, mark)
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


@route("GET", "/v1/feed", CONSUMERS, FeedReply, query=FeedQuery, refusals=(errors.CursorExpired,))
async def read_feed(call: Call) -> FeedReply:
    """The events of all fights, each fight's in order. No cursor starts at the oldest."""
    feed, query = call.service.feed, call.query
    cursor = await feed.end() if query.cursor == "now" else query.cursor
    limit, wait = query.bounded
    page = await feed.read(cursor, limit, wait, event_types("type", query.type))
    if query.wait and not await call.service.tokens.still_valid(call.caller):
        raise errors.Unauthorized("The token expired or was revoked during the wait.")
    documents = (event_document(id, event) for id, event in page.decoded)
    events = list(documents) if len(page.decoded) <= SLICE else await slow_lane.collect(documents)
    reply: FeedReply = {"events": events, "cursor": page.cursor}
    if page.damaged:
        reply["damaged"] = [damage_document(each) for each in page.damaged]
    return reply
