"""Feed entries, each of which points at the events of one append."""

from typing import Any, Self

from msgspec.structs import replace

from tussle.events.store.keys import Partition
from tussle.events.subscriptions.cursors import Place
from tussle.events.subscriptions.reader import Span


class Pointer(Span, frozen=True):
    """Its events end at `end` in the partition's feed. `kinds` has the bits of their types."""

    end: Place
    kinds: int

    @classmethod
    def of(cls, partition: Partition, entry: Any) -> Self:
        entry_id, (_, name, _, first, _, size, _, kinds, _, _) = entry
        return cls(partition, name, int(first), int(size), Place.after(entry_id), int(kinds))

    def tail(self, size: int) -> Self:
        return replace(self, first=self.first + self.size - size, size=size)

    def front(self, size: int) -> Self:
        end = Place(self.end.offset - self.size + size, self.end.check)
        return replace(self, end=end, size=size)


def up_to(events: int, queue: list[Pointer], kinds: int = -1) -> list[Pointer]:
    """The front of a queue, with no more than so many events in appends of these kinds."""
    for n, pointer in enumerate(queue):
        if pointer.kinds & kinds:
            if pointer.size >= events:
                return [*queue[:n], pointer.front(events)]
            events -= pointer.size
    return queue
