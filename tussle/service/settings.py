"""How a service is set up."""

from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address


@dataclass(frozen=True, slots=True)
class Settings:
    redis_url: str | None = field(default=None, repr=False)
    """None keeps everything in memory."""
    prefix: str = "tussle"
    partitions: int | None = None
    api_key: str | None = field(default=None, repr=False)
    cors_origins: tuple[str, ...] = ()
    rate_limit: float = 200
    """Requests a second for each token, with bursts of five seconds' worth. 0 is no limit."""
    cached_combatants: int = 20_000
    demo: bool = False


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"
