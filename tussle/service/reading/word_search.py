"""Finds fights by the words of a complaint: those with every word, or else the closest."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from tussle import limits
from tussle.errors import Invalid
from tussle.events.subscriptions import Found
from tussle.projections.documents import Summary
from tussle.projections.index import plain_words, term, words_of
from tussle.service.process import slow_lane

Search = Callable[[Sequence[str], int, str | None], Awaitable[Found[Summary]]]
"""Takes the terms, a limit and a cursor."""

SCANNED = 5000
"""How many fights one request looks through for parts of words."""

_PAGE = 100
_SHORTEST_PART = 3
_RANKED = re.compile(r"~([0-9]{1,6})~(.*)")
"""A cursor among the closest fights: how many were given out, and where their scan began."""
_FILLERS = frozenset({"match", "fight", "id", "no", "number", "vs", "v", "and", "against", "the"})


async def find_by_words(
    search: Search, text: str, terms: Sequence[str], limit: int, cursor: str | None
) -> Found[Summary]:
    """A page may be short or empty and still have a cursor, since a scan stops at `SCANNED`."""
    given = list(dict.fromkeys(plain_words(text)))
    words = [word for word in given if word not in _FILLERS] or given
    if not words:
        return await search([*terms, term("any", text)], limit, cursor)
    if len(words) > limits.LABELS:
        raise Invalid(f"A search takes at most {limits.LABELS} words.")
    if not (ranked := _RANKED.fullmatch(cursor or "")):
        found = await search(_having(terms, words), limit, cursor)
        if found.documents or cursor:
            return found
    given_out, start = (int(ranked[1]), ranked[2]) if ranked else (0, "")
    closest, rest = await _closest(search, words, terms, start or None)
    if len(closest) > (end := given_out + limit):
        return Found(closest[given_out:end], f"~{end}~{start}")
    return Found(closest[given_out:], rest and f"~0~{rest}")


def _having(terms: Sequence[str], words: Sequence[str]) -> list[str]:
    return [*terms, *(term("word", word) for word in words)]


async def _closest(
    search: Search, words: Sequence[str], terms: Sequence[str], start: str | None
) -> tuple[list[tuple[str, Summary]], str | None]:
    """The best first, and the cursor at which the scan for parts of words stopped."""
    hits = {word: (await search(_having(terms, [word]), _PAGE, None)).documents for word in words}
    rarity = {word: 1 / len(found) for word, found in hits.items() if found}
    indexed = dict(each for found in hits.values() for each in found)
    if 1 < len(rarity) < len(words):
        indexed |= dict((await search(_having(terms, list(rarity)), _PAGE, None)).documents)

    # The first request gives out what the index has, however old.
    fights, cursor = {} if start else dict(indexed), start
    parts = [word for word in words if word not in rarity and _is_part(word, words)]
    for _ in range(SCANNED // _PAGE if parts else 0):
        page = await search(terms, _PAGE, cursor)
        unseen = [each for each in page.documents if each[0] not in indexed]
        fights |= await slow_lane.run(partial(_with_any, parts, unseen))
        if (cursor := page.cursor) is None:
            break
    scored = ((_score(fight, words, rarity), id) for id, fight in fights.items())
    best = sorted(await slow_lane.collect(scored), reverse=True)
    return [(id, fights[id]) for _, id in best], cursor if parts else None


def _is_part(word: str, words: Sequence[str]) -> bool:
    """Among other words, one such as "in" would be a part of too many names."""
    return len(word) >= _SHORTEST_PART or len(words) == 1


def _with_any(parts: Sequence[str], fights: Sequence[tuple[str, Summary]]) -> dict[str, Summary]:
    texts = ((id, fight, " ".join(words_of(fight))) for id, fight in fights)
    return {id: fight for id, fight, text in texts if any(part in text for part in parts)}


def _score(fight: Summary, words: Sequence[str], rarity: Mapping[str, float]) -> tuple[float, ...]:
    """The most words, then the rarest whole ones, then the newest."""
    own = words_of(fight)
    text = " ".join(own)
    matched = [word for word in words if word in own or (_is_part(word, words) and word in text)]
    return len(matched), sum(rarity.get(word, 0) for word in own), fight["created_at"]
