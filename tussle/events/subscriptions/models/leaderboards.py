"""Sums a board over its shards, each of which has the points from one partition's fights."""

import asyncio
from collections.abc import Sequence

from tussle.events.store.keys import to_bytes, to_text
from tussle.events.subscriptions.models.shards import Shard


async def totals(shards: Sequence[Shard], board: str, members: Sequence[bytes]) -> list[int]:
    if not members:
        return []
    name = to_bytes(board)
    asked = (each.call(b"ZMSCORE", each.board(name), *members) for each in shards)
    columns = zip(*await asyncio.gather(*asked), strict=True)
    return [-int(sum(float(score or 0) for score in column)) for column in columns]


async def top(shards: Sequence[Shard], board: str, limit: int) -> list[tuple[str, int]]:
    """Reads ever further down every shard, until no member that is still unseen can get in."""
    name, known = to_bytes(board), dict[bytes, int]()
    start, depth = 0, 2 * limit
    while True:
        asked = (
            each.call(b"ZRANGE", each.board(name), start, depth - 1, b"WITHSCORES")
            for each in shards
        )
        pages = await asyncio.gather(*asked)
        new = list({member for page in pages for member in page[::2]} - known.keys())
        known.update(zip(new, await totals(shards, board, new), strict=True))
        best = sorted((-points, member) for member, points in known.items() if points)[:limit]
        # In a shard, an unseen member has at most the points of the last one seen there, or none.
        bounds = [max(-float(page[-1]), 0) for page in pages if len(page) == 2 * (depth - start)]
        if not bounds or (len(best) == limit and -best[-1][0] > sum(bounds)):
            return [(to_text(member[1:]), -negated) for negated, member in best]
        start, depth = depth, 2 * depth
