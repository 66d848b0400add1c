"""A reader's place in every partition's feed, and its spelling."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import NamedTuple, Self
from zlib import crc32

import msgspec

from tussle.errors import Invalid

FORMAT = 1
MAX_OFFSET = 2**53


class Place(NamedTuple):
    """After a partition's first `offset` events.

    `check` is from the feed entry that holds the last of them. It depends on every entry before it,
    so another history of the same length has another.
    """

    offset: int
    check: int

    @classmethod
    def after(cls, entry_id: bytes) -> Self:
        offset, check = entry_id.split(b"-")
        return cls(int(offset), int(check))

    @property
    def entry_id(self) -> bytes:
        return b"%d-%d" % self


ORIGIN = Place(0, 1)


@dataclass(slots=True)
class Cursor:
    places: list[Place]
    turn: int = 0
    """The partition that is served first, so that a busy one cannot starve the rest."""

    def encode(self) -> str:
        numbers = [self.turn, *(number for place in self.places for number in place)]
        body = bytes([FORMAT]) + msgspec.msgpack.encode(numbers)
        return urlsafe_b64encode(body + crc32(body).to_bytes(4)).rstrip(b"=").decode()

    @classmethod
    def decode(cls, text: str, partitions: int) -> Self:
        try:
            if len(text) > 32 + 20 * partitions:
                raise ValueError
            body = urlsafe_b64decode(text + "==")[1:-4]
            turn, *numbers = msgspec.msgpack.decode(body, type=list[int])
            cursor = cls(
                [Place(*pair) for pair in zip(numbers[::2], numbers[1::2], strict=True)], turn
            )
            # Spelling it again checks the format, the checksum and the alphabet at once.
            if (
                cursor.encode() == text
                and 0 <= turn < partitions == len(cursor.places)
                and all(0 <= number < MAX_OFFSET for number in numbers)
            ):
                return cursor
        except (ValueError, msgspec.DecodeError):
            pass
        raise Invalid("The cursor is not one that this feed gave out. Pass it back unchanged.")
