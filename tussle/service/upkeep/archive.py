"""Moves ended fights from the store to bundle files, and back."""

import logging
from asyncio import to_thread
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from tussle.audit.bundle import BundleReader, without_sealed_text
from tussle.audit.chain import Chain
from tussle.audit.receipts import Receipt
from tussle.audit.verify import Verifier, verify_bundle
from tussle.errors import Archived, Invalid, NotAllowed, NotFound, StoreUnavailable
from tussle.events import codec
from tussle.events.facts import Created, Finished
from tussle.events.store import Removal, Store
from tussle.events.subscriptions import ReadModel
from tussle.projections.documents import Summary
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Report
from tussle.service.callers.token_records import TokenRecords
from tussle.service.playing.encounters import Encounters
from tussle.service.process import slow_lane
from tussle.service.reading.history import History
from tussle.service.reading.signing import Signing
from tussle.service.upkeep.archive_files import MARK, ArchiveFiles, refusals_beside
from tussle.service.upkeep.checking import problem_of

log = logging.getLogger(__name__)

SETTING = "archive-id"
CHUNK_BYTES = 256 * 1024
CHUNK_EVENTS = 1000
NO_DIRECTORY = "There is no archive directory. Name one with --archive or TUSSLE_ARCHIVE."


class Archive:
    """Any number of processes may work on it at once, even on one fight."""

    def __init__(
        self,
        directory: Path | None,
        store: Store,
        encounters: Encounters,
        history: History,
        index: ReadModel[Summary],
        signing: Signing,
    ) -> None:
        self.directory = directory
        self._store = store
        self._encounters = encounters
        self._history = history
        self._index = index
        self._signing = signing

    async def check(self) -> ArchiveFiles:
        """The files, if they are this store's. The first directory to be checked becomes that.

        Otherwise a host without the shared volume would remove fights that no other can find.
        """
        files, settings = self._files(), self._store.settings
        with _disk():
            if (wanted := await settings.get(SETTING)) is None:
                wanted = await settings.set_if_absent(SETTING, await to_thread(files.mark_if_new))
            if await to_thread(files.mark) != wanted:
                raise StoreUnavailable(
                    f"{files.root} is not the archive directory of this store. Mount or move that "
                    f"one there. If it is lost, write {wanted.decode()} into {files.root / MARK}."
                )
        return files

    async def put(self, id: str) -> Removal:
        """Writes an ended fight's bundle, reads it back, verifies it, and then removes the fight.

        Raises Archived if someone else was first.
        """
        files = await self.check()
        live = await self._encounters.load(id)
        state, head = live.state, live.head
        if state.status != "ended":
            raise NotAllowed(f'The fight "{id}" has not ended. Send `end` first.')
        if await self._store.retention.promises(id):
            return Removal.PROMISED
        summary = await self._index.get(id)
        if summary is None or summary["status"] != "ended":
            await self._index.refresh(id)  # Later, the search could no longer learn of it.
        keyring = await self._signing.refresh()
        with _disk():
            draft = await to_thread(files.draft)
            try:
                async for chunk in self._history.bundle(state, keyring, sealed=True):
                    await to_thread(draft.write, chunk)
                await to_thread(files.flush, draft)
                expected = keyring.sign(id, state.version, head)
                report = await to_thread(_verify_file, Path(draft.name), expected)
                if not report.ok:
                    raise NotAllowed(f'"{id}" stays in the store: {report.summary}')
                path, refusals = files.path(id, head), await self._store.refusals.dump(id)
                await to_thread(files.keep_refusals, path, refusals)
                await to_thread(files.publish, draft, path)
            finally:
                await to_thread(files.discard, draft)
        removal = await self._store.retention.remove(id, state.version, head)
        self._encounters.forget(id)
        if removal is Removal.REMOVED:
            await TokenRecords(self._store).delete_all(id)
        return removal

    async def put_now(self, id: str) -> None:
        """Like `put`, but raises NotAllowed where that would leave the fight for later."""
        if await self.put(id) is not Removal.REMOVED:
            raise _still_in_the_feed(id)

    async def bundle(self, id: str, *, sealed: bool) -> AsyncIterator[bytes]:
        """An archived fight's file, as it was signed then. With `sealed`, it keeps that text."""
        return _chunks(await self._open(id), sealed=sealed)

    async def latest_state(self, id: str) -> Encounter:
        """Whether the fight is archived or not."""
        try:
            return (await self._encounters.current(id)).state
        except Archived:
            async with self._history.desks:
                return await to_thread(fold, await self.read(id))

    async def read(self, id: str) -> list[codec.Event]:
        """An archived fight's events, checked against its tombstone."""
        head = await self._store.retention.tombstone(id)
        with await self._open(id) as file, _disk():
            try:
                _, payloads = await to_thread(_read_chain, file)
                if codec.event_hash(payloads[-1]) != head:
                    raise Invalid("It does not end as the fight did.")
            except Invalid as damage:
                detail = f'The fight "{id}" is archived, and its file is damaged. {damage.detail}'
                raise Archived(detail) from None
        return await slow_lane.collect(map(codec.decode, payloads))

    async def refusals(self, id: str) -> bytes | None:
        """The dump of an archived fight's refused commands. None if they were not kept."""
        with await self._open(id) as file, _disk():
            return await to_thread(refusals_beside, Path(file.name))

    async def forget(self, id: str) -> None:
        """Takes every trace of an archived or damaged fight out of Redis. Its files stay."""
        retention = self._store.retention
        if await retention.tombstone(id) is None and not await problem_of(self._store, id):
            raise NotAllowed(f'The fight "{id}" is neither archived nor damaged. Archive it first.')
        if await retention.forget(id, even_damaged=True) is not Removal.REMOVED:
            raise _still_in_the_feed(id)
        self._encounters.forget(id)
        await TokenRecords(self._store).delete_all(id)
        await self._index.forget(id)

    async def restore(self, id: str) -> bool:
        """Puts an archived fight back. False if it is in the store already."""
        if await self._store.retention.tombstone(id) is None:
            await self._encounters.current(id)
            return False
        with await self._open(id) as file:
            found, restored = await self.restore_file(file)
        if found != id:
            raise Invalid(f'The archive\'s file for "{id}" holds another fight, "{found}".')
        return restored

    async def restore_file(self, file: IO[bytes]) -> tuple[str, bool]:
        """Verifies an ended fight's bundle and stores it. Returns its id, and if it is new here."""
        with _disk():
            payloads, report = await to_thread(_read_verified, file)
            refusals = await to_thread(refusals_beside, Path(file.name))
        if not report.ok or report.encounter is None:
            raise Invalid(f"Nothing was restored. {report.summary}")
        if not report.ended:
            raise NotAllowed("Only an ended fight can be restored: this bundle lacks the seed.")
        if any(map(codec.lacks_text, payloads)):
            raise NotAllowed(
                "Nothing was restored: this bundle lacks the fight's labels or moderators' words. "
                "Use the archive's file, or a bundle that was exported with `?sealed=true`."
            )
        facts = (codec.decode(payload).fact for payload in reversed(payloads))
        seed = next(bytes.fromhex(fact.seed) for fact in facts if isinstance(fact, Finished))
        restored = await self._store.retention.restore(report.encounter, payloads, seed)
        if restored and (refusals or not await self._store.refusals.list(report.encounter)):
            await self._store.refusals.restore(report.encounter, refusals)
        await self._index.refresh(report.encounter)
        return report.encounter, restored

    async def fights(self) -> AsyncIterator[tuple[str, list[bytes]]]:
        """The id and events of every fight that is archived now, for a rebuild."""
        files = await self.check()
        with _disk():
            for path in await to_thread(lambda: sorted(files.bundles())):
                try:
                    with await to_thread(path.open, "rb") as file:
                        id, payloads = await to_thread(_read_chain, file)
                except Invalid as damage:
                    log.error("%s is left out. %s", path, damage.detail)
                    continue
                # A fight that was restored, or noted since, leaves its older file behind.
                if await self._store.retention.tombstone(id) == codec.event_hash(payloads[-1]):
                    yield id, payloads

    def _files(self) -> ArchiveFiles:
        if self.directory is None:
            raise NotAllowed(NO_DIRECTORY)
        return ArchiveFiles(self.directory)

    async def _open(self, id: str) -> IO[bytes]:
        if (head := await self._store.retention.tombstone(id)) is None:
            raise NotFound(f'The fight "{id}" is not archived.')
        if self.directory is None:
            raise Archived(f'The fight "{id}" is archived. {NO_DIRECTORY}')
        path = self._files().path(id, head)
        with _disk():
            try:
                return await to_thread(lambda: path.open("rb"))
            except FileNotFoundError:
                name = path.relative_to(self.directory)
                raise Archived(
                    f'The fight "{id}" is archived, but the archive directory lacks {name}.'
                ) from None


def _still_in_the_feed(id: str) -> NotAllowed:
    return NotAllowed(
        f'The feed still holds events of "{id}". Wait, or trim it to a shorter feed age.'
    )


@contextmanager
def _disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreUnavailable(f"The archive directory cannot be used: {error.strerror}.") from None


async def _chunks(file: IO[bytes], *, sealed: bool) -> AsyncIterator[bytes]:
    events = without_sealed_text(file)

    def read() -> bytes:
        return file.read(CHUNK_BYTES) if sealed else b"".join(islice(events, CHUNK_EVENTS))

    with file:
        while chunk := await to_thread(read):
            yield chunk


def _verify_file(path: Path, expected: Receipt) -> Report:
    with path.open("rb") as file:
        return verify_bundle(file, [expected])


def _read_verified(file: IO[bytes]) -> tuple[list[bytes], Report]:
    reader = BundleReader(file)
    payloads = list(reader.payloads())
    with closing(Verifier()) as verifier:
        verifier.feed(payloads)
        return payloads, verifier.finish(reader.seal())


def _read_chain(file: IO[bytes]) -> tuple[str, list[bytes]]:
    """The tombstone vouches for the last event, and an unbroken chain for all the others."""
    payloads = list(BundleReader(file).payloads())
    chain = Chain()
    events = list(map(chain.follow, payloads))
    chain.close(None)
    if chain.failure:
        raise Invalid(chain.failure.detail)
    if not (events and events[0] and isinstance(events[0].fact, Created)):
        raise Invalid("It holds no fight.")
    return events[0].fact.encounter, payloads
