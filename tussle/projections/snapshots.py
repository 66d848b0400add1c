"""A state as bytes, so that a long fight need not be folded from its start."""

from functools import cache
from hashlib import sha256
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.msgpack import Decoder, encode
from msgspec.structs import astuple, fields, replace

from tussle.projections.state import Combatant, Encounter, Hold, Saved

S = TypeVar("S", Encounter, Combatant)

_Changes = dict[str, Raw]


class _Earlier(Struct, array_like=True):
    """A saved state, as what differs from the one after it. Nobody in it is unknown to that one."""

    first: int
    beat: bool
    changes: _Changes
    combatants: dict[str, _Changes]
    joined_since: list[str]


# A snapshot that another release wrote, with other fields, is ignored and made again.
_SHAPE = sha256(
    repr([kind.__struct_fields__ for kind in (Encounter, Combatant, Hold, _Earlier)]).encode()
).digest()[:8]

_decode = Decoder(tuple[bytes, Encounter, list[_Earlier]]).decode


def pack(state: Encounter, head: bytes) -> bytes:
    now = later = replace(state, saved=())
    history = []
    for saved in reversed(state.saved):
        history.append(_compared(saved, later))
        later = saved.state
    return _SHAPE + encode((head, now, history))


def unpack(snapshot: bytes) -> tuple[Encounter, bytes] | None:
    """The state and the hash of its last event, or None if the snapshot is of no use."""
    if not snapshot.startswith(_SHAPE):
        return None
    saved: list[Saved] = []
    try:
        head, state, history = _decode(snapshot[len(_SHAPE) :])
        for earlier in history:
            saved.insert(0, _rebuilt(earlier, saved[0].state if saved else state))
    except (msgspec.DecodeError, UnicodeDecodeError, KeyError):
        return None
    state.saved = tuple(saved)
    return state, head


def _compared(saved: Saved, later: Encounter) -> _Earlier:
    then, everyone = saved.state.combatants, later.combatants
    return _Earlier(
        saved.first,
        saved.beat,
        _changes(replace(saved.state, combatants=everyone), later),
        {id: changes for id, who in then.items() if (changes := _changes(who, everyone[id]))},
        [id for id in everyone if id not in then],
    )


def _rebuilt(earlier: _Earlier, later: Encounter) -> Saved:
    state = _changed(later, earlier.changes)
    state.combatants = {
        id: _changed(who, earlier.combatants.get(id, {}))
        for id, who in later.combatants.items()
        if id not in earlier.joined_since
    }
    return Saved(earlier.first, earlier.beat, state)


def _changes(record: S, later: S) -> _Changes:
    """States share whatever has not changed. Equality would overlook the order of a dictionary."""
    if record is later:
        return {}
    changed = compress(record.__struct_fields__, map(is_not, astuple(record), astuple(later)))
    return {name: Raw(encode(getattr(record, name))) for name in changed}


def _changed(record: S, changes: _Changes) -> S:
    decoders = _decoders(type(record))
    return replace(record, **{name: decoders[name].decode(raw) for name, raw in changes.items()})


@cache
def _decoders(kind: type[Struct]) -> dict[str, Decoder[Any]]:
    return {field.name: Decoder(field.type) for field in fields(kind)}
