"""This host's time of day, for fights that have no store. All else follows `store.clock`."""

from time import time_ns


def now_ms() -> int:
    """Milliseconds since the epoch."""
    return time_ns() // 1_000_000
