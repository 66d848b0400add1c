"""A projection's results in Redis, and the questions that they answer."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from typing import TypeVar

from tussle.errors import Invalid, StoreUnavailable
from tussle.events.store.keys import to_bytes, to_text
from tussle.events.subscriptions.models import leaderboards
from tussle.events.subscriptions.models.documents import unpacked
from tussle.events.subscriptions.models.generations import Generation
from tussle.events.subscriptions.models.projection import Document
from tussle.events.subscriptions.models.projector import Projector
from tussle.events.subscriptions.models.search import Found, search
from tussle.events.subscriptions.models.shards import board_member

Answer = TypeVar("Answer")

IDS_AT_ONCE = 250


class ReadModel(Projector[Document]):
    """`run` or `catch_up` fills it. Until it is first built, a question gets StoreUnavailable."""

    async def get(self, encounter: str) -> Document | None:
        [record] = await self._ask(lambda live: live.records([to_bytes(encounter)]))
        return unpacked(self._projection, record)[1]

    async def find(
        self,
        terms: Collection[str] = (),
        *,
        since: int | None = None,
        until: int | None = None,
        limit: int = 50,
        cursor: str | None = None,
    ) -> Found[Document]:
        """The documents that have all the terms and `since` <= order < `until`, highest first."""
        _check(limit)

        async def question(live: Generation) -> Found[Document]:
            names, following = await search(live.shards, terms, since, until, cursor, limit)
            documents = [
                (to_text(name), document)
                for name, record in zip(names, await live.records(names), strict=True)
                if (document := unpacked(self._projection, record)[1]) is not None
            ]
            return Found(documents, following)

        return await self._ask(question)

    async def top(self, board: str, limit: int = 10) -> list[tuple[str, int]]:
        """Members and their scores, highest first. A member whose score is 0 is not listed."""
        _check(limit)
        return await self._ask(lambda live: leaderboards.top(live.shards, board, limit))

    async def score(self, board: str, member: str) -> int:
        members = [board_member(member)]
        return (await self._ask(lambda live: leaderboards.totals(live.shards, board, members)))[0]

    async def failures(self) -> dict[str, str]:
        """Why it stopped at a fight, by encounter: the projection raised, or the fight is damaged.

        A rebuild, or `refresh`, tries again.
        """
        return await self._ask(Generation.failures)

    async def ids(self, term: str, until: int | None = None) -> AsyncIterator[list[str]]:
        """All that `find` would give, in batches and in no order. A rebuild can cut it short."""
        for shard in (await self._live()).shards:
            cursor = None
            while True:
                names, cursor = await search([shard], [term], None, until, cursor, IDS_AT_ONCE)
                if names:
                    yield list(map(to_text, names))
                if cursor is None:
                    break

    async def _ask(self, question: Callable[[Generation], Awaitable[Answer]]) -> Answer:
        while True:
            live = await self._live()
            answer = await question(live)
            if live.id == await self._shelf.live_id():  # Otherwise a rebuild deleted it meanwhile.
                return answer

    async def _live(self) -> Generation:
        if (live := await self._shelf.live()) and live.version == self._projection.version:
            return live
        raise StoreUnavailable(
            f"The read model {self._projection.name!r} is not built yet. Try again shortly."
        )


def _check(limit: int) -> None:
    if limit < 1:
        raise Invalid("limit must be at least 1.")
