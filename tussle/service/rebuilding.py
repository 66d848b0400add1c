"""Makes again, from the streams, everything that is derived from them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from tussle.errors import Archived, NotAllowed, StoreUnavailable
from tussle.events.codec import Event
from tussle.events.envelopes import begins_command
from tussle.events.store import Store
from tussle.events.store.appends import SNAPSHOT_SPACING
from tussle.events.store.damage import DamagedFight
from tussle.events.subscriptions import EventReader, Projection, ReadModel
from tussle.events.subscriptions.models.rebuild import Progress
from tussle.projections import snapshots
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.service.playing.referee import SNAPSHOT_EVERY
from tussle.service.process.settings import Settings
from tussle.service.service import Service
from tussle.service.unstored_results import consumers_reader
from tussle.service.upkeep.retention import last_archive_directory

AT_ONCE = 16

Document = TypeVar("Document")


def model_of(
    store: Store, projection: Projection[Document], archive: Path | None
) -> ReadModel[Document]:
    """It counts the archived fights too: from `archive`, or from where the service put them."""

    async def archived() -> AsyncIterator[tuple[str, list[bytes]]]:
        directory = archive or await last_archive_directory(store)
        files = Service(store, Settings(archive=directory)).archive
        try:
            await files.check()
        except (NotAllowed, StoreUnavailable):
            await store.ping()  # If it is not Redis that is missing, the rebuild says what is.
            return
        async for fight in files.fights():
            yield fight

    wants_results = projection.types is None or "result" in projection.types
    return ReadModel(
        store, projection, consumers_reader(store) if wants_results else None, archived
    )


async def rebuild_projection(
    service: Service, projection: Projection[Any], progress: Progress | None = None
) -> int:
    if service.archive.directory is not None:
        await service.archive.check()
    return await model_of(service.store, projection, service.archive.directory).rebuild(progress)


async def rebuild_snapshots(store: Store, report: Progress) -> int:
    """Returns the number of fights. Each one's snapshots are swapped at once."""
    done, total = 0, await store.count()

    async def work(id: str) -> None:
        nonlocal done
        with suppress(Archived, DamagedFight):
            await _resnapshot(store, id)
            done += 1
            report(done, max(done, total))

    async for ids in store.encounters(AT_ONCE):
        await asyncio.gather(*map(work, ids))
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
