"""Turns events into the writes that keep a projection's documents, index and boards in step."""

from collections.abc import Iterable
from typing import Generic

import msgspec

from tussle.events.envelopes import EnvelopedEvent
from tussle.events.store.keys import to_bytes
from tussle.events.subscriptions.generations import Changes, sortable, term_prefix
from tussle.events.subscriptions.pointers import is_of
from tussle.events.subscriptions.projection import Document, Projection

_envelope = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw]).decode


def unpacked(projection: Projection[Document], record: bytes | None) -> tuple[int, Document | None]:
    """The seq of the last event that a record has seen, and its document."""
    if record is None:
        return 0, None
    seq, document = _envelope(record)
    if bytes(document) == b"\xc0":
        return seq, None
    return seq, msgspec.msgpack.decode(document, type=projection.document)


class Fold(Generic[Document]):
    """One fight's document, from its stored record on. Events that it has seen are passed over."""

    def __init__(
        self, projection: Projection[Document], encounter: str, record: bytes | None
    ) -> None:
        self._projection = projection
        self._name = to_bytes(encounter)
        self.encounter = encounter
        self.seq, self.document = unpacked(projection, record)
        self._entries_before = self._entries()
        self._points_before = self._points()

    def add(self, events: Iterable[EnvelopedEvent]) -> None:
        for event in events:
            if event.seq > self.seq and is_of(self._projection.types, event):
                self.document = self._projection.fold(self.document, self.encounter, event)
                self.seq = event.seq

    def forget(self) -> None:
        self.seq, self.document = 0, None

    def write_to(self, changes: Changes) -> None:
        record = msgspec.msgpack.encode((self.seq, self.document)) if self.seq else None
        changes.records[self._name] = record
        entries = self._entries()
        changes.added |= entries - self._entries_before
        changes.removed |= self._entries_before - entries
        changes.points.update(self._points())
        changes.points.subtract(self._points_before)

    def _entries(self) -> set[bytes]:
        if self.document is None:
            return set()
        place = sortable(self._projection.order(self.document)) + self._name
        return {
            term_prefix(term) + place for term in (None, *self._projection.terms(self.document))
        }

    def _points(self) -> dict[tuple[str, str], int]:
        if self.document is None:
            return {}
        return {
            (board, member): points
            for board, members in self._projection.scores(self.document).items()
            for member, points in members.items()
        }
