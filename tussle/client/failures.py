"""What can go wrong with a request, and whether to send it again."""

import random
import time
from contextlib import suppress
from typing import Any

import msgspec

from tussle.client.wire import Cut, Reply
from tussle.errors import BY_CODE, RateLimited, Refused, StoreUnavailable

FIRST_PAUSE = 0.05
LONGEST_PAUSE = 2.0

_FROM_A_GATEWAY = (502, 503, 504)


class Unreachable(ConnectionError):
    """The service gave no usable reply. Unlike a `Refused`, the request may have taken effect.

    To learn what became of a command, send it again with its `idempotency_key`.
    """

    idempotency_key: str | None = None

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class Setback(Exception):
    """A failure that may pass. `acted` means that the service may have done what it was asked."""

    def __init__(self, error: Refused | Unreachable, *, acted: bool, pause: float = 0) -> None:
        self.error, self.acted, self.pause = error, acted, pause


class _Problem(msgspec.Struct):
    code: str
    detail: str
    reason: str | None = None
    params: dict[str, Any] = {}

    def as_error(self, kind: type[Refused]) -> Refused:
        error = kind(self.detail)
        if self.reason:  # A proxy's refusal has none.
            error.reason, error.params = self.reason, self.params
        return error


def of_transport(cut: Cut, url: str) -> Setback:
    advice = "" if cut.sent else " Start it with `tussle serve`, or set TUSSLE_URL to where it is."
    error = Unreachable(f"No reply from Tussle at {url}: {str(cut).rstrip('.')}.{advice}")
    error.__cause__ = cut.__cause__
    return Setback(error, acted=cut.sent)


def of_reply(reply: Reply, body: bytes, url: str) -> Exception:
    status, wait = reply.status, reply.headers.get("retry-after", "")
    pause = float(wait) if wait.isdecimal() else 0
    strange = f"{url} replied {status}, and not as Tussle does."
    problem = _Problem("", strange)
    with suppress(ValueError, msgspec.DecodeError):
        problem = msgspec.json.decode(body, type=_Problem)
    if status == RateLimited.status:
        return Setback(problem.as_error(RateLimited), acted=False, pause=pause)
    if status in _FROM_A_GATEWAY:
        ours = problem.code == StoreUnavailable.code
        error = problem.as_error(StoreUnavailable) if ours else Unreachable(problem.detail)
        return Setback(error, acted=True, pause=pause)
    if not problem.code or status >= 500:
        return Unreachable(problem.detail)
    # A later service may have codes that this client does not know.
    return problem.as_error(BY_CODE.get(problem.code, Refused))


class Patience:
    """Spaces the attempts at one request, for so many seconds after the first that fails."""

    def __init__(self, seconds: float, repeatable: bool) -> None:
        self._seconds, self._repeatable = seconds, repeatable
        self._until: float | None = None
        self._backoff = FIRST_PAUSE
        self.doubt: Refused | Unreachable | None = None
        """The last failure after which the service may have acted."""

    def pause_after(self, setback: Setback) -> float | None:
        """None means that there is to be no further attempt."""
        if setback.acted:
            self.doubt = setback.error
        now = time.monotonic()
        if self._until is None:
            self._until = now + self._seconds
        left = self._until - now
        if left <= setback.pause or (setback.acted and not self._repeatable):
            return None
        # Callers that were cut off together should not come back together.
        pause = setback.pause + self._backoff * random.uniform(0.5, 1)
        self._backoff = min(2 * self._backoff, LONGEST_PAUSE)
        return min(pause, left)
