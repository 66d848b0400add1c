"""Looks for damage: reads a fight's whole stream, and follows its hash chain to the head."""

import asyncio
from contextlib import suppress
from typing import TypedDict

from tussle.errors import Archived, NotFound
from tussle.events.codec import event_hash
from tussle.events.store import Store
from tussle.events.store.damage import DamagedFight
from tussle.events.subscriptions import EventReader, failures_by_model

AT_ONCE = 32


class Findings(TypedDict):
    """What is wrong with each damaged fight, and with the fights that each projection left out."""

    checked: int
    damaged: dict[str, str]
    projections: dict[str, dict[str, str]]


async def check_store(store: Store, ids: list[str]) -> Findings:
    """Checks these fights, or with none all that are not archived."""
    found = Findings(checked=0, damaged={}, projections={})

    async def check(id: str) -> None:
        if problem := await problem_of(store, id):
            found["damaged"][id] = problem
        found["checked"] += 1

    async def check_if_still_there(id: str) -> None:
        with suppress(Archived, NotFound):
            await check(id)

    for id in ids:
        await check(id)
    if not ids:
        async for some in store.encounters(AT_ONCE):
            await asyncio.gather(*map(check_if_still_there, some))
    for name, failures in (await failures_by_model(store)).items():
        if own := {
            id: reason
            for id, reason in failures.items()
            if id not in found["damaged"] and (not ids or id in ids)
        }:
            found["projections"][name] = own
    return found


async def problem_of(store: Store, id: str) -> str | None:
    """It also puts the fight on the list of damaged ones, or takes it off. Raises Archived."""
    try:
        problem = await _first_problem(store, id)
    except DamagedFight as damage:
        return damage.problem
    if problem:
        await store.retention.damaged.report(id, problem)
    else:
        await store.retention.damaged.remove(id)
    return problem


async def _first_problem(store: Store, id: str) -> str | None:
    head, hashed = await store.head(id), b""
    if not head.version:
        if not await store.retention.is_listed(id):
            raise NotFound(f'There is no encounter "{id}".')
        return "Its head is missing."
    async for payloads, events, _ in EventReader(store).pages(id, until=head.version):
        for payload, event in zip(payloads, events, strict=True):
            if event.previous != hashed:
                return f"The hash chain breaks before event {event.seq}."
            hashed = event_hash(payload)
    if hashed != head.hash:
        return f"Event {head.version} is not the one that was written."
    return None if (await store.load(id, 0)).seed else "Its seed is missing."
