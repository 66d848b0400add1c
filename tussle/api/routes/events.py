"""Reading events: of one fight, in pages or as a live stream, and of all fights."""

from typing import Annotated

from msgspec import Meta

from tussle import errors, limits
from tussle.api.event_stream import event_stream
from tussle.api.replies import EVENT_STREAM
from tussle.api.route import CONSUMERS, WATCHERS, Call, Download, route
from tussle.events.commands import Id, Input, Seq
from tussle.events.validation import event_types
from tussle.projections.deliveries import damage_document
from tussle.projections.event_views import event_document
from tussle.protocol.consumers import EventsReply, FeedReply
from tussle.service.process import slow_lane
from tussle.service.reading.history import SLICE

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

    With `Accept: text/event-stream`, a live stream: each message is one event, with the id
    SEQ-MARK. With `history`, a page too has the mark of its end. Pass the id or the mark back
    to learn whether Redis has lost events that you have seen. A page is then refused. A stream
    sends an event of the type `history_changed` with seq 0, and starts again from the first.
    """
    history, after, asked = call.service.history, call.query.after, call.query.history
    mark = None if asked == "now" else asked
    if EVENT_STREAM.encode() in call.headers.get(b"accept", b""):
        return await event_stream(call, after, mark)
    limit, wait = call.query.bounded
    events, _, end = await history.page(call.id, call.caller, after, limit, wait, mark)
    return {"events": events, "history": end or "now"} if asked else {"events": events}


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
