"""A leaderboard over all fights: a projection of your own, kept in Tussle's Redis.

    python examples/leaderboard.py             catches up, and prints the boards
    python examples/leaderboard.py --follow    keeps them up to date until it is stopped

It finds Redis as the service does: by TUSSLE_REDIS_URL, or in the directory .tussle.
"""

import asyncio
import sys

from msgspec import Struct

from tussle.subscribers import EnvelopedEvent, Projection, connect, facts


class Tally(Struct):
    """What is kept for one fight."""

    teams: dict[str, str] = {}
    damage: dict[str, int] = {}
    winner: str | None = None


class Leaderboard(Projection[Tally]):
    name = "leaderboard"
    version, documents_since = 2, 1
    # After an `undo`, Tussle folds the fight again without what was taken back.
    types = frozenset({"created", "joined", "damage", "result"})
    document = Tally

    def fold(self, document: Tally | None, encounter: str, event: EnvelopedEvent) -> Tally | None:
        fact = event.fact
        if isinstance(fact, facts.Created):
            return Tally({entrant.id: entrant.team for entrant in fact.combatants})
        if document is None:
            return None
        match fact:
            case facts.Joined(combatant=entrant):
                document.teams[entrant.id] = entrant.team
            case facts.Damaged(by=str(attacker), lost=lost) if attacker != fact.combatant:
                document.damage[attacker] = document.damage.get(attacker, 0) + sum(lost.values())
            case facts.Resulted(winner=winner):
                document.winner = winner  # A moderator's correction sends another result.
        return document

    def scores(self, document: Tally) -> dict[str, dict[str, int]]:
        winners = {id: 1 for id, team in document.teams.items() if team == document.winner}
        return {"wins": winners, "damage": document.damage}


async def main() -> None:
    async with connect() as subscriber:
        leaderboard = subscriber.read_model(Leaderboard())
        await leaderboard.catch_up()
        for board in ("wins", "damage"):
            print(board)
            for combatant, points in await leaderboard.top(board):
                print(f"{points:>7}  {combatant!r}")
        if "--follow" in sys.argv:
            await leaderboard.run()


if __name__ == "__main__":
    asyncio.run(main())
