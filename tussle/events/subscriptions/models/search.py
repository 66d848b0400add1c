"""Searches a generation's index: in each shard, a sorted set of term, order and encounter id."""

import asyncio
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Generic
from zlib import crc32

from tussle.errors import Invalid
from tussle.events.subscriptions.models.projection import Document
from tussle.events.subscriptions.models.shards import (
    ORDER_BYTES,
    TERM_BYTES,
    Shard,
    sortable,
    term_prefix,
)

SCAN = 100


@dataclass(frozen=True, slots=True)
class Found(Generic[Document]):
    """Encounter ids with their documents. `cursor` asks for the next page: None on the last."""

    documents: list[tuple[str, Document]]
    cursor: str | None


async def search(
    shards: Sequence[Shard],
    terms: Collection[str],
    since: int | None,
    until: int | None,
    cursor: str | None,
    limit: int,
) -> tuple[list[bytes], str | None]:
    """The names of the matches with the highest order, and the cursor for the rest."""
    low = b"" if since is None else sortable(since)
    high = b"\xff" * (ORDER_BYTES + 1) if until is None else sortable(until)
    if cursor is not None:
        high = min(high, _place(cursor))
    found = await asyncio.gather(*(_matches(each, terms, low, high, limit) for each in shards))
    places = sorted(chain.from_iterable(found), reverse=True)
    following = _cursor(places[limit - 1]) if len(places) > limit else None
    return [place[ORDER_BYTES:] for place in places[:limit]], following


async def _matches(
    shard: Shard, terms: Collection[str], low: bytes, high: bytes, limit: int
) -> list[bytes]:
    """Walks the rarest term's entries from the highest order down, and tests the other terms."""
    index = shard.key(b"index")
    prefixes = list({term_prefix(term) for term in terms}) or [term_prefix(None)]
    if len(prefixes) > 1:
        sizes = await asyncio.gather(
            *(
                shard.call(b"ZLEXCOUNT", index, b"[" + each + low, b"(" + each + high)
                for each in prefixes
            )
        )
        prefixes = [prefix for _, prefix in sorted(zip(sizes, prefixes, strict=True))]
    rarest, *others = prefixes
    step = max(limit + 1, SCAN if others else 0)
    places: list[bytes] = []
    while len(places) <= limit:
        entries = await shard.call(
            b"ZREVRANGEBYLEX", index, b"(" + rarest + high, b"[" + rarest + low, b"LIMIT", 0, step
        )
        matches = [entry[TERM_BYTES:] for entry in entries]
        for prefix in others:
            if matches:
                held = await shard.call(b"ZMSCORE", index, *(prefix + place for place in matches))
                matches = [
                    place for place, score in zip(matches, held, strict=True) if score is not None
                ]
        places += matches
        if len(entries) < step:
            break
        high = entries[-1][TERM_BYTES:]
    return places[: limit + 1]


def _cursor(place: bytes) -> str:
    return urlsafe_b64encode(b"\1" + place + crc32(place).to_bytes(4)).rstrip(b"=").decode()


def _place(cursor: str) -> bytes:
    try:
        place = urlsafe_b64decode(cursor + "==")[1:-4]
    except ValueError:
        place = b""
    if len(place) < ORDER_BYTES or _cursor(place) != cursor:
        raise Invalid("The cursor is not one that this search gave out. Pass it back unchanged.")
    return place
