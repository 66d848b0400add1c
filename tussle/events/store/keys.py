"""The name and Cluster slot of every key. docs/storage.md describes what they hold."""

import re
import secrets
from functools import cache
from itertools import count
from zlib import crc32

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tussle.errors import Invalid

SLOTS = REDIS_CLUSTER_HASH_SLOTS
MAX_PARTITIONS = 1024

_BRACES = bytes.maketrans(b"{}", b"\xfe\xff")
_BRACES_BACK = bytes.maketrans(b"\xfe\xff", b"{}")
_ENDINGS = {key_slot(b"%02x" % n): f"{n:02x}" for n in range(256)}


def to_bytes(text: str) -> bytes:
    """JSON can carry half a surrogate pair, which strict UTF-8 refuses."""
    return text.encode("utf-8", "surrogatepass")


def to_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


def checked_name(name: str, what: str) -> bytes:
    """A name that may stand in the middle of a key, because it holds no colon and no brace."""
    if not re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", name):
        raise Invalid(f"{what} must be 1 to 64 letters, digits, dots, dashes or underscores.")
    return name.encode()


@cache
def tag_in(slot: int) -> bytes:
    """A hash tag that puts a key in this slot."""
    return next(tag for n in count() if key_slot(tag := b"%d" % n) == slot)


class KeyStart(bytes):
    """The start of a key, to which a caller's text is added with `+`.

    A Cluster takes a key's first pair of braces as its tag, and Redis Cloud its last. So the text's
    braces are spelled as two bytes that UTF-8 never uses.
    """

    def __add__(self, text: bytes) -> bytes:  # type: ignore[override]
        return b"".join((self, text.translate(_BRACES)))

    def text_in(self, key: bytes) -> bytes:
        return key.removeprefix(self).translate(_BRACES_BACK)


class Partition:
    """Keys that share a hash tag, so that one script may touch them all.

    An encounter's id always comes last, so no id can name another's key.
    """

    def __init__(self, prefix: bytes, number: int, of: int) -> None:
        # Each partition gets its own share of the slots, so that a few spread evenly over nodes.
        tags = (b"%d.%d" % (number, attempt) for attempt in count())
        tag = next(tag for tag in tags if key_slot(tag) * of // SLOTS == number)
        self.number = number
        self.slot = key_slot(tag)
        self.root = root = b"%s:{%s}:" % (prefix, tag)

        # The same names without ".2" stop older releases: see `layout`.
        self.feed = root + b"feed.2"
        self.damaged = root + b"damaged.2"
        self.due = root + b"due.2"
        self.ended = root + b"ended"
        self.encounters = root + b"encounters"
        self.replicated = root + b"replicated"

        # An encounter's id completes each of these.
        self.head = KeyStart(root + b"head:")
        self.events = KeyStart(root + b"events:")
        self.seed = KeyStart(root + b"seed:")
        self.snapshots = KeyStart(root + b"snapshots:")
        self.refusals = KeyStart(root + b"refusals:")
        self.tokens = KeyStart(root + b"tokens:")


class Keys:
    """Finds an encounter's partition, and names the keys that belong to none."""

    def __init__(self, prefix: bytes, partitions: int) -> None:
        self.prefix = prefix
        self.partitions = [Partition(prefix, number, partitions) for number in range(partitions)]

    def locate(self, encounter: str) -> tuple[Partition, bytes]:
        """The encounter's partition, and its id as keys spell it."""
        name = to_bytes(encounter)
        return self.partitions[crc32(name) % len(self.partitions)], name

    def shared(self, *words: bytes) -> tuple[int, bytes]:
        """The slot and name of a key outside the partitions."""
        key = b":".join((self.prefix, *words))
        return key_slot(key), key

    def random_name_in(self, slot: int, kind: bytes) -> str:
        """16 hex digits for which `shared(kind, name)` is in that slot.

        A slot is a CRC, so that of a key is that of its start, XOR that of its ending.
        """
        while True:
            start = secrets.token_hex(7)
            so_far, _ = self.shared(kind, start.encode() + b"\0\0")
            if ending := _ENDINGS.get(slot ^ so_far):
                return start + ending
