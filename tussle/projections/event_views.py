"""Events as the documents that one caller may read."""

from msgspec import to_builtins

from tussle.events.codec import Event
from tussle.projections.documents import EventDocument
from tussle.projections.secrecy import Viewpoint, conceal
from tussle.projections.state import Encounter


def event_document(encounter: str, event: Event) -> EventDocument:
    data = to_builtins(event.fact)
    kind = data.pop("type")
    return {"encounter": encounter, "seq": event.seq, "type": kind, "at": event.at, "data": data}


def event_documents(
    events: list[Event], now: Encounter, viewpoint: Viewpoint = None
) -> list[EventDocument]:
    """`now` is the encounter at the last of these events, or at any later one."""
    documents = [event_document(now.id, event) for event in events]
    if viewpoint is not None:
        for document in documents:
            if (shown := conceal(document["type"], document["data"], now, viewpoint)) is not None:
                document["data"], document["hidden"] = shown, True
    return documents
