"""What a group is asked to be, and the pauses that follow from it."""

from typing import Literal

from msgspec import Struct

from tussle import limits
from tussle.errors import Invalid

MAX_ATTEMPTS = 1000
VISIBILITY = 30
PAUSES = (1, 10, 60, 600, 3600)
"""Seconds after each failed attempt. The last is repeated."""


class Group(Struct, frozen=True):
    """A group's settings."""

    name: str
    start: Literal["oldest", "end"] = "oldest"
    types: frozenset[str] | None = None
    """The event types that it wants. None means all."""
    visibility: float = VISIBILITY
    """Seconds after which a delivery that nobody acknowledged has failed."""
    max_attempts: int = 5
    """Deliveries after which it becomes a dead letter."""
    forks: bool | None = None
    """Whether it wants the events of forks. With None, a new group does not."""


def check(group: Group) -> None:
    if group.start not in ("oldest", "end"):
        raise Invalid("start must be 'oldest' or 'end'.")
    if group.types is not None and not (isinstance(group.types, frozenset) and group.types):
        raise Invalid("types must be a frozenset of at least one event type, or None for all.")
    if not 0.001 <= group.visibility <= limits.SECONDS:
        raise Invalid(f"visibility must be from 0.001 to {limits.SECONDS} seconds.")
    if not 1 <= group.max_attempts <= MAX_ATTEMPTS:
        raise Invalid(f"max_attempts must be from 1 to {MAX_ATTEMPTS}.")


def pauses_of(group: Group) -> list[float]:
    """A shorter `visibility` shortens them in proportion."""
    return [each * min(group.visibility / VISIBILITY, 1) for each in PAUSES]
