"""Finds fights by the words of a complaint: whole words through the index, or else parts."""

from collections.abc import Awaitable, Callable, Sequence

from tussle import limits
from tussle.errors import Invalid
from tussle.events.subscriptions import Found
from tussle.projections.documents import Summary
from tussle.projections.index import plain_words, term, words_of

Search = Callable[[Sequence[str], int, str | None], Awaitable[Found[Summary]]]
"""Takes the terms, a limit and a cursor."""

SCANNED = 5000
"""How many fights one request looks through for parts of words."""

_SCAN_PAGE = 100
_SCANNING = "~"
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
    if cursor is None or not cursor.startswith(_SCANNING):
        found = await search([*terms, *(term("word", word) for word in words)], limit, cursor)
        if found.documents or cursor:
            return found

    matches: list[tuple[str, Summary]] = []
    cursor = cursor and cursor.removeprefix(_SCANNING)
    for _ in range(SCANNED // _SCAN_PAGE):
        page = await search(terms, _SCAN_PAGE, cursor)
        hits = [n for n, (_, fight) in enumerate(page.documents) if _has_parts(fight, words)]
        if len(matches) + len(hits) > limit:
            # The cursor must follow the last fight that is given out.
            hits = hits[: limit - len(matches)]
            page = await search(terms, hits[-1] + 1, cursor)
        matches += [each for each in page.documents if _has_parts(each[1], words)]
        cursor = page.cursor
        if cursor is None or len(matches) >= limit:
            break
    return Found(matches, cursor and _SCANNING + cursor)


def _has_parts(fight: Summary, parts: Sequence[str]) -> bool:
    text = " ".join(words_of(fight))
    return all(part in text for part in parts)
