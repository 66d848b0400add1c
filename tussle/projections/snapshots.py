"""A state as bytes, so that a long fight need not be folded from its start."""

from hashlib import sha256

import msgspec

from tussle.projections.state import Combatant, Encounter, Hold

# A snapshot that another release wrote, with other fields, is ignored and made again.
_SHAPE = sha256(
    repr([kind.__struct_fields__ for kind in (Encounter, Combatant, Hold)]).encode()
).digest()[:8]

_decode = msgspec.msgpack.Decoder(tuple[bytes, Encounter]).decode


def pack(state: Encounter, head: bytes) -> bytes:
    return _SHAPE + msgspec.msgpack.encode((head, state))


def unpack(snapshot: bytes) -> tuple[Encounter, bytes] | None:
    """The state and the hash of its last event, or None if the snapshot is of no use."""
    if not snapshot.startswith(_SHAPE):
        return None
    try:
        head, state = _decode(snapshot[len(_SHAPE) :])
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return state, head
