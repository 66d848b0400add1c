"""Turns events into the writes that keep a projection's documents, index and boards in step."""

import logging
from collections import Counter
from collections.abc import Iterable
from typing import Generic

import msgspec

from tussle.events.envelopes import EnvelopedEvent
from tussle.events.facts import Noted, Undone
from tussle.events.store.keys import to_bytes
from tussle.events.subscriptions.models.projection import Document, Projection
from tussle.events.subscriptions.models.shards import Changes, board_member, sortable, term_prefix
from tussle.events.type_filters import is_of

log = logging.getLogger(__name__)

STOPPED = 2**53
"""The seq of a fold that has failed, so that it passes over every later event."""

_record = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw]).decode


def unpacked(projection: Projection[Document], record: bytes | None) -> tuple[int, Document | None]:
    """The seq of the last event that a record has seen, and its document."""
    if record is None:
        return 0, None
    seq, document = _record(record)
    if bytes(document) == b"\xc0":
        return seq, None
    return seq, msgspec.msgpack.decode(document, type=projection.document)


class FightDocument(Generic[Document]):
    """One fight's document, from its stored record on. Events that it has seen are passed over.

    If the projection raises, the fight is left out of the model, and no other fight is.
    """

    def __init__(
        self, projection: Projection[Document], encounter: str, record: bytes | None
    ) -> None:
        self._projection = projection
        self._name = to_bytes(encounter)
        self.encounter = encounter
        self.seq, self.document = unpacked(projection, record)
        self._was_stopped = self.seq == STOPPED
        self._failure: str | None = None
        self._undone: set[range] = set()
        self.is_outdated = False
        """It has counted events that were then undone, and must `start_over`."""
        self._entries_before = self._entries()
        self._points_before = self._points()

    def add(self, events: Iterable[EnvelopedEvent]) -> None:
        seen = self.seq  # A result that is not stored has the seq of the event before it.
        for event in events:
            if self.seq != STOPPED and event.seq > seen and is_of(self._projection.types, event):
                counted, self.seq = self.seq, event.seq
                if self._projection.forks or not event.fork:
                    self._take(event, counted)

    def _take(self, event: EnvelopedEvent, counted: int) -> None:
        fact, projection = event.fact, self._projection
        if isinstance(fact, Undone) and "undone" not in (projection.types or ()):
            span = range(fact.first, fact.last + 1)
            self.is_outdated |= span not in self._undone and counted >= fact.first
            self._undone.add(span)
        elif not self.is_outdated and self._counts(event):
            try:
                self.document = projection.fold(self.document, self.encounter, event)
            except Exception as error:
                self._fail(error)

    def _counts(self, event: EnvelopedEvent) -> bool:
        return isinstance(event.fact, Noted) or not any(event.seq in span for span in self._undone)

    def start_over(self) -> None:
        """It wants the fight from its first event again, and knows which to leave out."""
        self.seq, self.document, self.is_outdated = 0, None, False

    def keep(self, record: bytes | None) -> None:
        """Takes the document that another generation holds."""
        self.seq, self.document = unpacked(self._projection, record)

    def stop(self, reason: str) -> None:
        """The document stays as it is until the fight is folded anew."""
        self.seq, self._failure, self.is_outdated = STOPPED, reason, False

    def forget(self) -> None:
        self.start_over()
        self._failure, self._undone = None, set()

    def write_to(self, changes: Changes) -> None:
        try:
            record, entries, points = self._record(), self._entries(), self._points()
        except Exception as error:
            self._fail(error)
            record, entries, points = self._record(), set(), Counter()
        changes.records[self._name] = record
        if self._failure:
            changes.failures[self._name] = self._failure.encode(errors="replace")
        elif self._was_stopped and self.seq != STOPPED:
            changes.failures[self._name] = None
        changes.added |= entries - self._entries_before
        changes.removed |= self._entries_before - entries
        changes.points.update(points)
        changes.points.subtract(self._points_before)

    def _fail(self, error: Exception) -> None:
        message = "The projection %s raised on the fight %r, and leaves it out"
        log.error(message, self._projection.name, self.encounter, exc_info=error)
        self.document = None
        self.stop(f"By event {self.seq} it raised {type(error).__name__}: {str(error)[:200]}")

    def _record(self) -> bytes | None:
        return msgspec.msgpack.encode((self.seq, self.document)) if self.seq else None

    def _entries(self) -> set[bytes]:
        if self.document is None:
            return set()
        place = sortable(self._projection.order(self.document)) + self._name
        return {
            term_prefix(term) + place for term in (None, *self._projection.terms(self.document))
        }

    def _points(self) -> Counter[tuple[bytes, bytes]]:
        found: Counter[tuple[bytes, bytes]] = Counter()
        if self.document is not None:
            for board, members in self._projection.scores(self.document).items():
                for member, points in members.items():
                    found[to_bytes(board), board_member(member)] += points
        return found
