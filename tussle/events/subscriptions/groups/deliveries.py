"""Turns what a group's scripts hand out into deliveries with their events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from msgspec import msgpack

from tussle.errors import StoreUnavailable
from tussle.events import codec
from tussle.events.envelopes import Envelope, EnvelopedEvent, enveloped
from tussle.events.store import Store
from tussle.events.store.keys import Partition, to_text
from tussle.events.subscriptions.groups.settings import Group
from tussle.events.subscriptions.reader import Damage, EventReader, Excerpt, Span
from tussle.events.type_filters import is_of

_decode_copy = msgpack.Decoder(tuple[list[bytes], Envelope]).decode


@dataclass(frozen=True, slots=True)
class Delivery:
    """One command's events, less those that the group filters out. `attempt` counts from 1."""

    id: str
    encounter: str
    payloads: list[bytes]
    attempt: int
    events: list[EnvelopedEvent] = field(default_factory=list)
    """The payloads decoded, each with its `fork`, `command` and `round`."""
    damaged: Damage | None = None
    """In place of events that cannot be read."""
    history_changed: bool = False
    """Redis lost events that the group had been given. It stays set until `skip_gap`."""


class Entry(Span, frozen=True):
    """A feed entry as a group holds it. One that is or was a dead letter has a `copy`."""

    id: bytes
    attempt: int
    copy: bytes

    @classmethod
    def of(cls, partition: Partition, reply: Any) -> Self:
        id, name, first, size, attempt, copy = reply
        return cls(partition, name, int(first), int(size), id, attempt, copy)

    @property
    def delivery_id(self) -> str:
        return f"{self.partition.number}-{self.id.decode()}"


def copy_of(excerpt: Excerpt) -> bytes:
    """What a dead letter keeps. A damaged fight has none, so that it is read again once mended."""
    return msgpack.encode((excerpt.payloads, excerpt.events[0].envelope)) if excerpt.events else b""


async def excerpts_of(entries: Sequence[Entry], store: Store, reader: EventReader) -> list[Excerpt]:
    """Each has events or damage."""
    read = iter(await reader.read([each for each in entries if not each.copy]))
    found = []
    for entry in entries:
        if entry.copy:
            payloads, envelope = _decode_copy(entry.copy)
            excerpt = Excerpt(payloads, list(enveloped(map(codec.decode, payloads), envelope)))
        elif not any(excerpt := next(read)):
            encounter = to_text(entry.name)
            if await store.retention.tombstone(encounter) is None:
                raise StoreUnavailable("A fight changed while it was read. Try again.")
            excerpt = Excerpt([], [], Damage(encounter, entry.first, entry.last, "It is archived."))
        found.append(excerpt)
    return found


def delivery_of(
    group: Group, entry: Entry, excerpt: Excerpt, history_changed: bool = False
) -> Delivery:
    kept = [
        n
        for n, event in enumerate(excerpt.events)
        if is_of(group.types, event) and (group.forks or not event.fork)
    ]
    return Delivery(
        entry.delivery_id,
        to_text(entry.name),
        [excerpt.payloads[n] for n in kept],
        entry.attempt,
        [excerpt.events[n] for n in kept],
        excerpt.damage,
        history_changed,
    )
