"""Feed entries, each of which points at the events of one append."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from tussle.events.codec import Event
from tussle.events.facts import BITS, BY_TYPE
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


NEVER_UNDONE = frozenset({"created", "left", "note", "result", "ended"})


def is_wanted(types: Collection[str] | None, kind: str) -> bool:
    """Whoever reads events that can be taken back must also be told when they are."""
    if types is None or kind in types:
        return True
    return kind == "undone" and not NEVER_UNDONE.issuperset(types)


def kinds_of(types: Collection[str] | None) -> int:
    """The bits that a pointer's `kinds` has if it holds one of these types. None is any."""
    if types is None:
        return -1
    if "result" in types:  # One that is not stored follows from either of these.
        types = {*types, "ended", "note"}
    return sum(BITS[BY_TYPE[each]] for each in BY_TYPE if is_wanted(types, each))


def is_of(types: Collection[str] | None, event: Event) -> bool:
    return is_wanted(types, str(event.fact.__struct_config__.tag))


def positions_of(types: Collection[str] | None, events: Sequence[Event]) -> Sequence[int]:
    """Where in the list the events of these types are."""
    every = range(len(events))
    return every if types is None else [n for n in every if is_of(types, events[n])]
