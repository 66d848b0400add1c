"""Feed entries, each of which points at the events of one append."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from tussle.events.store import Store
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
        return cls(partition, Place.after(entry_id), name, int(first), int(size), int(kinds))

    def tail(self, size: int) -> Self:
        return self._replace(first=self.first + self.size - size, size=size)

    def front(self, size: int) -> Self:
        return self._replace(
            end=Place(self.end.offset - self.size + size, self.end.check), size=size
        )


async def follow(store: Store, pointers: Sequence[Pointer]) -> list[list[bytes]]:
    """Each pointer's payloads: none if its fight was archived. Neighbours share one read."""
    runs: list[list[Pointer]] = []
    open_runs: dict[bytes, list[Pointer]] = {}
    for pointer in pointers:
        run = open_runs.get(pointer.name)
        if run is None or run[-1].first + run[-1].size != pointer.first:
            run = open_runs[pointer.name] = []
            runs.append(run)
        run.append(pointer)
    replies = await store.servers.call_all(
        (
            run[0].partition.slot,
            (
                b"XRANGE",
                run[0].partition.events + run[0].name,
                run[0].first,
                run[-1].first + run[-1].size - 1,
            ),
        )
        for run in runs
    )
    found: dict[Pointer, list[bytes]] = {}
    for run, entries in zip(runs, replies, strict=True):
        payloads = [entry[1][1] for entry in entries]
        if len(payloads) == sum(pointer.size for pointer in run):
            for pointer in run:
                start = pointer.first - run[0].first
                found[pointer] = payloads[start : start + pointer.size]
    return [found.get(pointer, []) for pointer in pointers]
