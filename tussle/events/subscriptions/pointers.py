"""Feed entries, each of which points at the events of one append."""

from typing import Any, NamedTuple, Self

from tussle.events.store.keys import Partition
from tussle.events.subscriptions.cursors import Place


class Pointer(NamedTuple):
    """`size` events of one fight from seq `first`, which end at `end` in the partition's feed."""

    partition: Partition
    end: Place
    name: bytes
    first: int
    size: int
    kinds: int = -1

    @classmethod
    def of(cls, partition: Partition, entry: Any) -> Self:
        entry_id, (_, name, _, first, _, size, _, kinds, _, _) = entry
        offset, check = entry_id.split(b"-")
        # Every append is parsed here, and a named tuple's own constructor would double the cost.
        end = tuple.__new__(Place, (int(offset), int(check)))
        return tuple.__new__(cls, (partition, end, name, int(first), int(size), int(kinds)))

    def tail(self, size: int) -> Self:
        return self._replace(first=self.first + self.size - size, size=size)

    def front(self, size: int) -> Self:
        return self._replace(
            end=Place(self.end.offset - self.size + size, self.end.check), size=size
        )
