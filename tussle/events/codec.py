"""Events as stored bytes, which are called payloads. Each holds the hash of the one before.

The payload of an event with sealed text is a pair: the bytes that are chained, and the text.
"""

import os
from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import DecodeError, to_builtins
from msgspec.structs import replace

from tussle.errors import Invalid
from tussle.events.facts import Fact
from tussle.events.hashing import sha256
from tussle.events.sealing import STAND_INS, Text, text_of, with_text, without_text

FORMAT: Literal[1] = 1

_PAIR = b"\x92"
"""How MessagePack begins an array of two. An event has more items."""
_TEXT_SALT_BYTES = 16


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


class TextChanged(DecodeError):
    """An event's sealed text is not the one whose digest it holds."""


class _Digest(msgspec.Struct):
    sealed: object = None


class _Chained(msgspec.Struct, array_like=True):
    """An event as far as its digest."""

    format: object
    seq: object
    at: object
    previous: object
    fact: _Digest


_pack = msgspec.msgpack.Encoder().encode
_event = msgspec.msgpack.Decoder(Event).decode
_pair = msgspec.msgpack.Decoder(tuple[bytes, bytes]).decode
_salted_text = msgspec.msgpack.Decoder(tuple[bytes, Text]).decode
_chained = msgspec.msgpack.Decoder(_Chained).decode


def decode(payload: bytes) -> Event:
    """The event, with its sealed text if the payload has that, and otherwise with stand-ins."""
    try:
        return _event(payload)
    except DecodeError:
        if payload[:1] != _PAIR:
            raise
    bare, salted = _pair(payload)
    event = _event(bare)
    if sha256(salted).hex() != _digest_in(bare):
        raise TextChanged("its sealed text does not match its digest")
    _, text = _salted_text(salted)
    # Otherwise one chain could tell staff of one winner, and players of another.
    stand_ins = STAND_INS.get(type(event.fact), {})
    if any(type(value) is not type(stand_ins.get(name)) for name, value in text.items()):
        raise DecodeError("it seals something that is no sealed text")
    return replace(event, fact=with_text(event.fact, text))


def chained(payload: bytes) -> bytes:
    """The payload without its sealed text. Nothing is left of a pair that cannot be parted."""
    try:
        return _pair(payload)[0] if payload[:1] == _PAIR else payload
    except DecodeError:
        return b""


def event_hash(payload: bytes) -> bytes:
    """What the next event holds, and a receipt signs."""
    return sha256(chained(payload))


def lacks_text(payload: bytes) -> bool:
    """Whether the event has sealed text, and this payload comes without it."""
    return payload[:1] != _PAIR and b"sealed" in payload and bool(_digest_in(payload))


def exposes_text(payload: bytes) -> bool:
    """Whether the chain itself holds text for staff, as it did before such text was sealed."""
    bare = chained(payload)
    return bool(text_of(_event(bare).fact)) and not _digest_in(bare)


def _digest_in(bare: bytes) -> object:
    return _chained(bare).fact.sealed


def encode(event: Event) -> bytes:
    """With nothing sealed, so that equal events give equal bytes. To store events, use `chain`."""
    return _pack((FORMAT, event.seq, event.at, event.previous, to_builtins(event.fact), event.salt))


def chain(
    facts: Iterable[Fact], seq: int, at: int, head: bytes, salt: bytes
) -> tuple[list[Event], list[bytes], bytes]:
    """One command's events from `seq` on, their payloads, and the hash of the last."""
    events, payloads = [], []
    try:
        for fact in facts:
            events.append(Event(FORMAT, seq, at, head, fact, salt))
            if type(fact) in STAND_INS and (text := text_of(fact)):
                # Not from the seed: players may get that, and could then try guesses at the text.
                salted = _pack((os.urandom(_TEXT_SALT_BYTES), text))
                fields = to_builtins(without_text(fact)) | {"sealed": sha256(salted).hex()}
            else:
                salted, fields = b"", to_builtins(fact)
            # Packed as a record, one of over 15 fields would get a longer header than it needs.
            bare = _pack((FORMAT, seq, at, head, fields, salt))
            payloads.append(_pack((bare, salted)) if salted else bare)
            seq, head, salt = seq + 1, sha256(bare), b""
    except (OverflowError, UnicodeEncodeError) as error:
        raise Invalid(f"A number is too large, or some text is not Unicode: {error}") from None
    return events, payloads, head
