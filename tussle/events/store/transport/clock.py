"""Redis's clock, which every deadline, expiry and age follows, so that all hosts agree."""

from collections.abc import Iterable
from time import monotonic_ns, time_ns

from tussle.events.store.transport.links import Link


class Clock:
    """It runs on this host's monotonic clock between readings, so telling the time is free."""

    def __init__(self) -> None:
        self._offset = time_ns() - monotonic_ns()

    def now_ms(self) -> int:
        """Milliseconds since the epoch."""
        return (monotonic_ns() + self._offset) // 1_000_000

    async def set_by(self, servers: Iterable[Link]) -> object:
        """Follows the first server that answers. Returns the last reply, which may be an error.

        Redis read its clock at some moment between the question and the answer. So this clock moves
        only as far as it is proven wrong, and a slow answer does not disturb it.
        """
        reply = None
        for server in servers:
            asked = monotonic_ns()
            reply = await server.send((b"TIME",))
            if isinstance(reply, list):
                theirs = int(reply[0]) * 10**9 + int(reply[1]) * 1000
                self._offset = min(max(self._offset, theirs - monotonic_ns()), theirs - asked)
                break
        return reply
