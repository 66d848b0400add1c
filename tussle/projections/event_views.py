"""Events as the documents that one caller may read."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

from msgspec import to_builtins

from tussle.events.codec import Event
from tussle.events.envelopes import EnvelopedEvent, begins_command, enveloped, round_before
from tussle.projections.documents import EventDocument
from tussle.projections.secrecy import Viewpoint, conceal, without_sealed_text
from tussle.projections.state import Encounter

Plain = Callable[[Any], Any]
"""Turns records into dictionaries."""


def event_document(encounter: str, event: Event) -> EventDocument:
    """Hides nothing. Only an `EnvelopedEvent` knows its command, its round and its fork."""
    return _document(encounter, event, to_builtins(event.fact))


def _document(encounter: str, event: Event, data: dict[str, Any]) -> EventDocument:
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
    events: Sequence[Event],
    now: Encounter,
    viewpoint: Viewpoint = None,
    *,
    after: int = 0,
    plain: Plain = to_builtins,
) -> list[EventDocument]:
    """`events` are whole commands that lead to `now`. The first `after` of them are left out."""
    start = 0
    if after:
        start = after = slice(after, None).indices(len(events))[0]
        while 0 < start < len(events) and not begins_command(events[start]):
            start -= 1
        events = events[start:]
    before = now.forked_from is not None, 0, round_before(events, now.round)
    return seen_from(viewpoint, list(enveloped(events, before))[after - start :], now, plain)


def seen_from(
    viewpoint: Viewpoint,
    events: Sequence[EnvelopedEvent],
    now: Encounter,
    plain: Plain = to_builtins,
) -> list[EventDocument]:
    """`now` is the encounter at the last of these events, or at any later one."""
    facts = plain([event.fact for event in events])
    documents = list(map(_document, repeat(now.id), events, facts))
    if viewpoint is not None:
        for document in documents:
            if (shown := conceal(document["type"], document["data"], now, viewpoint)) is not None:
                document["data"], document["hidden"] = shown, True
    return documents
