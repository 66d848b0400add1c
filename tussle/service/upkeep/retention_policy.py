"""The retention policy, which is kept in the store so that every process sweeps alike."""

from dataclasses import asdict
from typing import Any

from msgspec import UNSET, Struct, convert

from tussle.events.store import Store
from tussle.service.process.settings import DAY, Policy


class WholePolicy(Struct, frozen=True):
    """A `Policy` that leaves nothing out. The defaults hold until a process names another value."""

    archive_after: float | None = 7 * DAY
    feed_age: float | None = 3 * DAY
    feed_events: int | None = None
    end_idle_after: float | None = None
    forget_after: float | None = None


async def completed(store: Store, policy: Policy) -> WholePolicy:
    """What the policy leaves out is as the store has it."""
    return convert(await store.retention.policy() | named_in(policy), WholePolicy)


def named_in(policy: Policy) -> dict[str, Any]:
    return {name: value for name, value in asdict(policy).items() if value is not UNSET}
