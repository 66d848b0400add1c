"""Events as stored bytes. Each holds the SHA-256 of the bytes of the one before."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import to_builtins

from tussle.errors import Invalid
from tussle.events.facts import (
    ActionsSpent,
    Contested,
    Damaged,
    Fact,
    ItemMoved,
    Marked,
    Moved,
    Remarked,
    RoundStarted,
    Transitioned,
    TurnStarted,
)
from tussle.events.hashing import sha256

FORMAT: Literal[1] = 1


class Event(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One entry of a stream, stored as an array in this order.

    The first event of each command has a `salt`, so that a player who holds two receipts cannot
    find a hidden fact between them by trying every value.
    """

    format: Literal[1]
    seq: int
    at: int
    previous: bytes
    fact: Fact
    salt: bytes = b""


decode = msgspec.msgpack.Decoder(Event).decode
_pack = msgspec.msgpack.Encoder().encode

# msgspec gives a record of over 15 fields a longer header than its map needs, which would change
# the stored bytes. These hold no such record, so they need not be made into dictionaries first.
_SMALL = frozenset(
    {ActionsSpent, Contested, Damaged, ItemMoved, Marked, Moved, Remarked}
    | {RoundStarted, Transitioned, TurnStarted}
)


def encode(event: Event) -> bytes:
    _, [payload], _ = chain([event.fact], event.seq, event.at, event.previous, event.salt)
    return payload


def chain(
    facts: Iterable[Fact], seq: int, at: int, head: bytes, salt: bytes
) -> tuple[list[Event], list[bytes], bytes]:
    """One command's events from `seq` on, their payloads, and the hash of the last."""
    events, payloads = [], []
    try:
        for fact in facts:
            events.append(event := Event(FORMAT, seq, at, head, fact, salt))
            if type(fact) in _SMALL:
                payload = _pack(event)
            else:
                payload = _pack((FORMAT, seq, at, head, to_builtins(fact), salt))
            payloads.append(payload)
            seq, head, salt = seq + 1, sha256(payload), b""
    except (OverflowError, UnicodeEncodeError) as error:
        raise Invalid(f"A number is too large, or some text is not Unicode: {error}") from None
    return events, payloads, head


def event_hash(payload: bytes) -> bytes:
    """What the next event holds, and a receipt signs."""
    return sha256(payload)


hash_of = event_hash
