"""The time of day, in the unit of every stored time."""

from time import time_ns


def now_ms() -> int:
    """Milliseconds since the epoch."""
    return time_ns() // 1_000_000
