"""Events as the documents that one caller may read."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import to_builtins

from tussle.events.codec import Event
from tussle.events.envelopes import (
    Envelope,
    EnvelopedEvent,
    begins_command,
    enveloped,
    round_before,
)
from tussle.projections.documents import EventDocument
from tussle.projections.secrecy import Viewpoint, conceal, without_sealed_text
from tussle.projections.state import Encounter


def event_document(encounter: str, event: Event) -> EventDocument:
    """Hides nothing. Only an `EnvelopedEvent` knows its command, its round and its fork."""
    data = to_builtins(event.fact)
    document: EventDocument = {
        "encounter": encounter,
        "seq": event.seq,
        "type": data.pop("type"),
        "at": event.at,
        "data": data,
    }
    if type(event) is EnvelopedEvent:
        document["command"], document["round"] = event.command, event.round
        if event.fork:
            document["fork"] = True
    return document


def players_document(encounter: str, event: Event) -> EventDocument:
    """Hides the sealed text, and nothing else."""
    document = event_document(encounter, event)
    if (shown := without_sealed_text(document["type"], document["data"])) is not None:
        document["data"], document["hidden"] = shown, True
    return document


def event_documents(
    events: Sequence[Event], now: Encounter, viewpoint: Viewpoint = None, *, after: int = 0
) -> list[EventDocument]:
    """`events` are whole commands that lead to `now`. The first `after` of them are left out."""
    start = 0
    if after:
        start = after = slice(after, None).indices(len(events))[0]
        while 0 < start < len(events) and not begins_command(events[start]):
            start -= 1
        events = events[start:]
    round = round_before(events, now.round)
    placed = enveloped(events, Envelope(now.forked_from is not None, 0, round))
    return seen_from(viewpoint, islice(placed, after - start, None), now)


def seen_from(
    viewpoint: Viewpoint, events: Iterable[EnvelopedEvent], now: Encounter
) -> list[EventDocument]:
    """`now` is the encounter at the last of these events, or at any later one."""
    documents = [event_document(now.id, event) for event in events]
    if viewpoint is not None:
        for document in documents:
            if (shown := conceal(document["type"], document["data"], now, viewpoint)) is not None:
                document["data"], document["hidden"] = shown, True
    return documents
