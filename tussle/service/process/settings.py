"""How a service is set up."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec import UNSET, UnsetType

DAY = 24 * 3600
DATA = Path(".tussle")
"""Where a private Redis runs, unless another directory is named."""

LogLevel = Literal["debug", "info", "warning", "error"]
LogFormat = Literal["auto", "json", "text"]


@dataclass(frozen=True, slots=True)
class Policy:
    """What is kept in Redis, in seconds. None is for ever.

    What is given is kept in the store, and what is left out is as the store has it.
    """

    archive_after: float | UnsetType | None = UNSET
    feed_age: float | UnsetType | None = UNSET
    feed_events: int | UnsetType | None = UNSET
    """For each partition."""
    end_idle_after: float | UnsetType | None = UNSET
    forget_after: float | UnsetType | None = UNSET
    """For an archived fight, counted from its end."""


@dataclass(frozen=True, slots=True)
class Settings:
    redis_url: str | None = field(default=None, repr=False)
    """None keeps everything in memory."""
    prefix: str = "tussle"
    partitions: int | None = None
    replicas: int | None = None
    """How many replicas must hold whatever is shown. None leaves that to the store."""
    allow_data_loss: bool = False
    """Accepts a Redis that is not durable: one that can lose an acknowledged write."""
    api_key: str | None = field(default=None, repr=False)
    no_key: bool = False
    """Whoever reaches the service is the master, so only such a service takes its tokens."""
    cors_origins: tuple[str, ...] = ()
    rate_limit: float = 200
    """Requests a second for each token, with bursts of five seconds' worth. 0 is no limit."""
    cached_combatants: int = 20_000
    demo: bool = False
    archive: Path | None = None
    """Without a directory, nothing is archived."""
    retention: Policy = Policy()
    sweep_seconds: float = 60
    redis_wait: float = 10
    log_level: LogLevel = "info"
    log_format: LogFormat = "auto"
