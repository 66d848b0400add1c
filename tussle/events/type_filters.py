"""Which events a reader gets when it asks only for some types. None asks for all."""

from collections.abc import Collection

from tussle.events.codec import Event
from tussle.events.facts import BITS, BY_TYPE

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
