"""Follows the hash chain, and finds the event that breaks it."""

import msgspec

from tussle.events.codec import Event, TextChanged, decode, event_hash
from tussle.protocol.disputes import Failure


class Chain:
    """`version` and `head` are those of the last event that was followed."""

    def __init__(self) -> None:
        self.version = 0
        self.head = b""
        self.failure: Failure | None = None
        self._previous = b""
        self._loose = False

    def follow(self, payload: bytes) -> Event | None:
        """The event, or None if it cannot be read."""
        seq = self.version + 1
        try:
            event = decode(payload)
        except TextChanged:
            detail = f"The sealed text of event {seq} was changed: it does not match its digest."
            self._break(Failure(seq, "chain", detail))
            return None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            self._break(Failure(seq, "format", f"Event {seq} cannot be read: {error}."))
            return None
        if self.failure is not None:
            return event
        if event.seq != seq:
            self._break(self._misplaced(event))
        elif self._loose:
            self.close(event.previous)
        else:
            self._loose = event.previous != self.head
            self.version, self.head, self._previous = seq, event_hash(payload), event.previous
        return event

    def close(self, vouched: bytes | None) -> None:
        """Settles a broken link into the last event, given the hash that comes after it.

        Either end of a link can be what was changed. If the later end is vouched for, it is not.
        """
        if self._loose and self.failure is None:
            seq = self.version
            if seq > 1 and vouched in (None, self.head):
                seq -= 1
            detail = f"Event {seq} was changed after it was recorded: its hash no longer fits."
            self.failure = Failure(seq, "chain", detail)

    def _break(self, failure: Failure) -> None:
        self.close(None)
        self.failure = self.failure or failure

    def _misplaced(self, event: Event) -> Failure:
        seq = self.version
        if seq and (event.seq, event.previous) == (seq, self._previous):
            return Failure(seq, "sequence", f"Two events are numbered {seq}: one was inserted.")
        return Failure(
            seq + 1,
            "sequence",
            f"Event {event.seq} stands where event {seq + 1} belongs: "
            "an event was removed, inserted or moved.",
        )
