"""Stores a copy of a fight as a new encounter."""

import asyncio

from tussle import limits
from tussle.audit.fork import fork, stop_delegating
from tussle.errors import NotFound, TooLarge
from tussle.service.playing.encounters import Live
from tussle.service.playing.referee import new_seed
from tussle.service.service import Service


async def store_fork(
    service: Service, id: str, at: int | None, new_id: str, *, take_over: bool, stop_clock: bool
) -> tuple[Live, bool]:
    """The copy, and whether it is new rather than made before by the same request."""
    live = await service.encounters.current(id)
    now, clock = live.state, service.store.clock
    if at is not None and at > now.version:
        raise NotFound(f"There is no version {at} yet: the fight is at {now.version}.")
    seed, until = new_seed(), at or now.version
    # One script stores the whole copy, and Redis serves nobody else meanwhile.
    if until > limits.FORK_EVENTS:
        raise TooLarge(f"A fork copies at most {limits.FORK_EVENTS:,} events. Lower `at`.")
    copy = await service.history.study(
        now,
        lambda events: fork(
            events, live.head, until, new_id, seed, clock.now_ms(), stop_clock=stop_clock
        ),
    )
    if take_over:
        await asyncio.to_thread(stop_delegating, copy, clock.now_ms())
    # A request that release 0.1.0 could have stored must still be known as a repeat.
    request = ("fork", id, at, take_over, *(["stop_clock"] if stop_clock else []))
    return await service.referee.found(copy, seed, request)
