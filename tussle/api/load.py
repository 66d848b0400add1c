"""What one worker takes on at once. Past that it refuses, and no one fight can use it all up."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from tussle import limits
from tussle.errors import RateLimited


class Allowance:
    """An amount that all fights share, of which one may hold half."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._taken = 0
        self._by_fight: Counter[str] = Counter()

    @contextmanager
    def take(self, fight: str, amount: int = 1) -> Iterator[None]:
        """Raises RateLimited if it is used up. The last to get in may go over."""
        if self._taken >= self._most or 2 * self._by_fight[fight] >= self._most:
            raise RateLimited(f"This worker has too many {self._what}. Try again in a second.")
        self._taken += amount
        self._by_fight[fight] += amount
        try:
            yield
        finally:
            self._taken -= amount
            self._by_fight[fight] -= amount
            if not self._by_fight[fight]:
                del self._by_fight[fight]


class Load:
    """Commands are counted apart, so that no crowd of readers shuts players out."""

    def __init__(self) -> None:
        self.commands = Allowance(limits.REQUESTS_AT_ONCE, "commands under way")
        self.requests = Allowance(limits.REQUESTS_AT_ONCE, "requests under way")
        self.unread_bytes = Allowance(limits.UNREAD_BYTES, "large replies still to deliver")
