"""What one worker takes on at once. Past that it refuses, and no one fight can use it all up."""

import asyncio
from collections import deque
from contextlib import ExitStack
from random import randint
from time import monotonic

from tussle import limits
from tussle.errors import RateLimited

RETURNS_A_SECOND = 200
LONGEST_PAUSE = 10
REFUSALS_A_TURN = 50


class Overloaded(RateLimited):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"This worker has too many {what}. Try again in {seconds} s.")
        self.seconds = seconds


class Allowance:
    """An amount that all fights share, of which one may hold half."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._taken = 0
        self._by_fight: dict[str, int] = {}
        self._refused: deque[float] = deque(maxlen=RETURNS_A_SECOND * LONGEST_PAUSE)

    def take(self, fight: str, amount: int = 1) -> ExitStack:
        """Use it in a `with`. Raises Overloaded if it is used up. The last one in may go over."""
        held = self._by_fight.get(fight, 0)
        if self._taken >= self._most or 2 * held >= self._most:
            raise Overloaded(self._what, self._pause())
        self._taken += amount
        self._by_fight[fight] = held + amount
        (share := ExitStack()).callback(self._give_back, fight, amount)
        return share

    def _give_back(self, fight: str, amount: int) -> None:
        self._taken -= amount
        if held := self._by_fight.pop(fight) - amount:
            self._by_fight[fight] = held

    def _pause(self) -> int:
        """Refusing takes time too, so the more are refused, the more their returns are spread."""
        self._refused.append(now := monotonic())
        while self._refused[0] < now - LONGEST_PAUSE:
            self._refused.popleft()
        return randint(1, max(1, len(self._refused) // RETURNS_A_SECOND))


class Load:
    """Commands are counted apart, so that no crowd of readers shuts players out."""

    def __init__(self) -> None:
        self.commands = Allowance(limits.REQUESTS_AT_ONCE, "commands under way")
        self.requests = Allowance(limits.REQUESTS_AT_ONCE, "requests under way")
        self.unread_bytes = Allowance(limits.UNREAD_BYTES, "large replies still to deliver")
        self._refusing = asyncio.Semaphore(2 * REFUSALS_A_TURN)  # A place is held for two turns.

    async def wait_to_refuse(self) -> None:
        """Thousands of refusals in each turn of the loop would starve the work that was let in."""
        async with self._refusing:
            await asyncio.sleep(0)
