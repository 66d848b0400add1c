"""Reading events: of one fight, in pages or as a live stream, and of all fights."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from tussle import errors, limits
from tussle.api.replies import EVENT_STREAM, to_json
from tussle.api.route import CONSUMERS, WATCHERS, Call, Download, route
from tussle.events.commands import Id, Input, Seq
from tussle.events.validation import event_types
from tussle.projections.deliveries import damage_document
from tussle.projections.documents import EventDocument
from tussle.projections.event_views import event_document
from tussle.protocol.consumers import EventsReply, FeedReply

STREAM_BATCH = 200
KEEP_ALIVE_SECONDS = 15


class Paging(Input, frozen=True):
    """More than the limits is taken as the limits: a short page only means "ask again"."""

    limit: Annotated[int, Meta(ge=1, description=f"At most {limits.PAGE_EVENTS} are sent")] = 1000
    wait: Annotated[float, Meta(ge=0, description=f"Seconds, up to {limits.WAIT_SECONDS}")] = 0

    @property
    def bounded(self) -> tuple[int, float]:
        return min(self.limit, limits.PAGE_EVENTS), min(self.wait, limits.WAIT_SECONDS)


class EventsQuery(Paging, frozen=True):
    after: Seq = 0


class FeedQuery(Paging, frozen=True):
    cursor: Annotated[str, Meta(description='"now" skips all that has happened')] | None = None
    type: tuple[Id, ...] = ()


@route(
    "GET",
    "/v1/encounters/{id}/events",
    WATCHERS,
    EventsReply,
    query=EventsQuery,
    headers={"Last-Event-ID": "The seq after which a stream goes on. It overrides `after`."},
    streams=True,
)
async def read_events(call: Call) -> EventsReply | Download:
    """A fight's events after a seq. An empty page means that the reader has caught up.

    With `Accept: text/event-stream`, a live stream: each message is one event, with its seq as id.
    """
    service, after = call.service, call.query.after
    if EVENT_STREAM.encode() not in call.headers.get(b"accept", b""):
        events, _ = await service.history.page(call.id, call.caller, after, *call.query.bounded)
        return {"events": events}
    if last := call.headers.get(b"last-event-id", b"").strip():
        if not (last.isdigit() and len(last) <= 15):
            raise errors.Invalid("Last-Event-ID must be the seq of an event.")
        after = int(last)
    await service.encounters.current(call.id)
    return Download(EVENT_STREAM, _stream(call, after), ((b"x-accel-buffering", b"no"),))


async def _stream(call: Call, after: int) -> AsyncIterator[bytes]:
    """Ends on any refusal, and at shutdown. The reader connects again, and is told why."""
    service, caller = call.service, call.caller
    yield b"retry: 1000\n\n"
    with suppress(errors.Refused):
        while not service.watcher.closed:
            events: list[EventDocument] = []
            if await service.watcher.wait(call.id, after, KEEP_ALIVE_SECONDS):
                events, _ = await service.history.page(call.id, caller, after, STREAM_BATCH)
            if not await service.tokens.still_valid(caller):
                return
            messages = [b"id: %d\ndata: %b\n\n" % (each["seq"], to_json(each)) for each in events]
            yield b"".join(messages) or b": waiting\n\n"
            after += len(events)


@route("GET", "/v1/feed", CONSUMERS, FeedReply, query=FeedQuery, refusals=(errors.CursorExpired,))
async def read_feed(call: Call) -> FeedReply:
    """The events of all fights, each fight's in order. No cursor starts at the oldest."""
    feed, query = call.service.feed, call.query
    cursor = await feed.end() if query.cursor == "now" else query.cursor
    limit, wait = query.bounded
    page = await feed.read(cursor, limit, wait, event_types("type", query.type))
    if query.wait and not await call.service.tokens.still_valid(call.caller):
        raise errors.Unauthorized("The token expired or was revoked during the wait.")
    events = [event_document(id, event) for id, event in page.decoded]
    reply: FeedReply = {"events": events, "cursor": page.cursor}
    if page.damaged:
        reply["damaged"] = [damage_document(each) for each in page.damaged]
    return reply
