"""Makes again, from the streams, everything that is derived from them."""

import asyncio
from typing import Any

from tussle.errors import Archived
from tussle.events.codec import Event
from tussle.events.envelopes import begins_command
from tussle.events.store import Store
from tussle.events.store.appends import SNAPSHOT_SPACING
from tussle.events.store.damage import DamagedFight
from tussle.events.subscriptions import EventReader, Projection, ReadModel
from tussle.events.subscriptions.rebuild import Progress
from tussle.projections import snapshots
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.service.referee import SNAPSHOT_EVERY
from tussle.service.service import Service

AT_ONCE = 16


async def rebuild_projection(
    service: Service, projection: Projection[Any], progress: Progress | None = None
) -> int:
    """Archived fights are read from their files, if the service has the directory."""
    archive = None
    if service.archive.directory is not None:
        await service.archive.check()
        archive = service.archive.fights()
    return await ReadModel(service.store, projection).rebuild(progress, archive)


async def rebuild_snapshots(store: Store, progress: Progress | None = None) -> int:
    """Returns the number of fights. Each one's snapshots are swapped at once."""
    report = progress or (lambda done, total: None)
    done, total, ids = 0, await store.count(), store.encounters()
    taking = asyncio.Lock()

    async def work() -> None:
        nonlocal done
        while True:
            async with taking:
                if (id := await anext(ids, None)) is None:
                    return
            try:
                await _resnapshot(store, id)
            except (Archived, DamagedFight):
                continue
            done += 1
            report(done, max(done, total))

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
    report(done, done)
    return done


async def _resnapshot(store: Store, id: str) -> None:
    """Keeps what appends keep: the last place between exchanges in each stretch of the stream."""
    kept: dict[int, tuple[Encounter, bytes]] = {}
    state, last = Encounter(), b""
    command: list[Event] = []
    async for page in EventReader(store).pages(id):
        for event in page.events:
            if command and begins_command(event):
                state, command = fold(command, state), []
                if state.pending is None and state.version >= SNAPSHOT_EVERY:
                    kept[state.version // SNAPSHOT_SPACING] = state, event.previous
            command.append(event)
        last = page.payloads[-1]
    if command:
        packed = {each.version: snapshots.pack(each, head) for each, head in kept.values()}
        await store.replace_snapshots(id, packed, command[-1].seq, last)
