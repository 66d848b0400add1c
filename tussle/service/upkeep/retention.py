"""Keeps memory from growing for ever: ends idle fights, trims the feed, archives what has ended."""

import asyncio
import logging
import math
import os
from contextlib import suppress
from itertools import compress
from pathlib import Path
from time import monotonic

from msgspec import DecodeError

from tussle import limits
from tussle.errors import Archived, Ended, NotFound, Refused, StaleVersion, StoreUnavailable
from tussle.events.codec import decode
from tussle.events.commands import Command
from tussle.events.store import Removal, Store
from tussle.events.store.damage import DamagedFight
from tussle.events.subscriptions import Groups, ReadModel, WebhookGroups
from tussle.projections.documents import Summary
from tussle.projections.index import term
from tussle.protocol.operations import Sweep
from tussle.service.playing.referee import Referee
from tussle.service.process.settings import Policy
from tussle.service.unstored_results import consumers_reader
from tussle.service.upkeep.archive import Archive
from tussle.service.upkeep.checking import problem_of
from tussle.service.upkeep.metrics import Metrics
from tussle.service.upkeep.retention_policy import completed, named_in

log = logging.getLogger(__name__)

SETTING = "last-sweep"
DIRECTORY = "archive-directory"
SET_ASIDE_SECONDS = 3600


async def last_archive_directory(store: Store) -> Path | None:
    """Where the last sweep had it, for a program that was told of none."""
    found = await store.settings.get(DIRECTORY)
    return Path(os.fsdecode(found)) if found else None


class Retention:
    def __init__(
        self,
        store: Store,
        referee: Referee,
        index: ReadModel[Summary],
        archive: Archive,
        metrics: Metrics,
    ) -> None:
        self._store = store
        self._referee = referee
        self._index = index
        self._archive = archive
        self._metrics = metrics
        self._set_aside: dict[str, float] = {}
        self._has_named = False

    async def run(self, policy: Policy, interval: float) -> None:
        """Of all processes, about one sweeps in each interval. Two at once do no harm.

        What `policy` names goes into the store, where a process that starts later may change it.
        """
        while True:
            await self._name(policy)
            await asyncio.sleep(interval)
            if not await self._my_turn(interval):
                continue
            try:
                done = await self.sweep(Policy(), max(interval, 1), gently=True)
            except StoreUnavailable as error:
                self._metrics.archivals.labels("failed").inc()
                log.warning("Retention waits. %s", error.detail)
                continue
            for id, reason in done["failed"].items():
                log.error("Retention passes over a fight. %s", reason, extra={"encounter": id})
            if holders := ", ".join(done["held_back_by"]):
                log.warning("Trimming is held back by %s. Let each read on, or delete it.", holders)
            if done["idle"] or done["archived"] or done["forgotten"]:
                log.info("Retention swept", extra={**done, "failed": len(done["failed"])})

    async def sweep(
        self, asked: Policy, seconds: float = math.inf, *, gently: bool = False
    ) -> Sweep:
        """`gently` leaves half the time to commands, and passes over what failed lately."""
        policy = await completed(self._store, asked)
        done = Sweep(
            idle=0,
            trimmed=0,
            archived=0,
            waiting=0,
            forgotten=0,
            failed={},
            more=False,
            held_back_by=[],
        )
        until = monotonic() + seconds
        # The search must have read what is about to go. It cannot while Redis is out of memory,
        # which is when the rest is needed most.
        with suppress(StoreUnavailable):
            await self._index.catch_up()
        if policy.feed_age is not None or policy.feed_events is not None:
            for kind in (Groups, WebhookGroups):
                await kind(self._store, reader=consumers_reader(self._store)).prepare_for_trimming()
        done["trimmed"] = await self._store.retention.trim(
            max_age=policy.feed_age, events_per_partition=policy.feed_events
        )
        done["held_back_by"] = await self._store.retention.holding_back()
        if policy.archive_after is not None and self._archive.directory is not None:
            await self._archive_ended(self._ago(policy.archive_after), done, until, gently)
        if policy.end_idle_after is not None:
            await self._end_idle(self._ago(policy.end_idle_after), done, until)
        if policy.forget_after is not None:
            await self._forget_old(self._ago(policy.forget_after), done, until)
        return done

    async def _name(self, policy: Policy) -> None:
        """After the first time, it only puts back what a restore has taken from the store."""
        parts = named_in(policy)
        if parts and self._has_named:
            stored = await self._store.retention.policy()
            parts = {name: value for name, value in parts.items() if name not in stored}
        if parts:
            await self._store.retention.set_policy(parts)
        self._has_named = True

    async def _my_turn(self, interval: float) -> bool:
        settings = self._store.settings
        last = await settings.get(SETTING)
        if last is not None and abs(self._store.clock.now_ms() - int(last)) < interval * 900:
            return False
        try:
            return await settings.compare_and_set(SETTING, last, b"%d" % self._store.clock.now_ms())
        except StoreUnavailable:
            return True  # Out of memory.

    async def _archive_ended(self, before: int, done: Sweep, until: float, gently: bool) -> None:
        files = await self._archive.check()
        with suppress(StoreUnavailable):  # Out of memory.
            last, here = await self._store.settings.get(DIRECTORY), files.root.absolute()
            await self._store.settings.compare_and_set(DIRECTORY, last, os.fsencode(here))
        await asyncio.to_thread(files.discard_stale_drafts)
        self._set_aside = {id: end for id, end in self._set_aside.items() if end > monotonic()}
        stuck = 0
        async for id in self._store.retention.removable(before):
            if (started := monotonic()) > until:
                done["more"] = True
                return
            if (gently and id in self._set_aside) or not await self._archive_one(id, done):
                stuck += 1
            if gently:
                await asyncio.sleep(monotonic() - started)
        done["waiting"] = max(await self._store.retention.count_ended(before) - stuck, 0)

    async def _archive_one(self, id: str, done: Sweep) -> bool:
        """False if it failed."""
        try:
            removal = await self._archive.put(id)
        except (Archived, NotFound):
            return True
        except Refused as refusal:
            if isinstance(refusal, StoreUnavailable):
                # If it is this fight alone that is damaged, the others must not wait for it.
                await self._archive.check()
            reason = refusal.detail
        except Exception:
            log.exception("Archiving failed", extra={"encounter": id})
            reason = "Its events cannot be read. The log says how."
        else:
            if removal is Removal.REMOVED:
                done["archived"] += 1
                self._metrics.archivals.labels("archived").inc()
            return True
        with suppress(Archived, NotFound):
            if problem := await problem_of(self._store, id):
                reason = DamagedFight(id, problem).detail
        self._metrics.archivals.labels("failed").inc()
        self._set_aside[id] = monotonic() + SET_ASIDE_SECONDS
        if len(done["failed"]) < limits.REPORT_LISTED:
            done["failed"][id] = reason
        return False

    async def _end_idle(self, before: int, done: Sweep, until: float) -> None:
        for status in ("active", "paused"):
            async for ids in self._index.ids(term("status", status), before):
                lasts = await self._store.retention.last_events(ids)
                for id, last in zip(ids, lasts, strict=True):
                    if monotonic() > until:
                        done["more"] = True
                        return
                    try:
                        done["idle"] += await self._end_if_idle(id, last, before)
                    except (StaleVersion, Ended, Archived, NotFound):
                        continue  # Someone came back to it, or was first.
                    except Refused as refusal:
                        await self._store.ping()
                        done["failed"][id] = refusal.detail

    async def _end_if_idle(self, id: str, last: bytes | None, before: int) -> bool:
        try:
            event = decode(last or b"")
        except (DecodeError, ValueError):
            await problem_of(self._store, id)
            return False
        if event.at < before:
            await self._referee.command(id, Command("end", expected_version=event.seq))
        return event.at < before

    async def _forget_old(self, before: int, done: Sweep, until: float) -> None:
        """Only the search knows the archived fights, so it is the last to forget them."""
        async for ids in self._index.ids(term("status", "ended"), before):
            if monotonic() > until:
                done["more"] = True
                return
            gone = await asyncio.gather(*(self._forget_if_old(id, before) for id in ids))
            if forgotten := list(compress(ids, gone)):
                await self._index.forget(*forgotten)
                done["forgotten"] += len(forgotten)

    async def _forget_if_old(self, id: str, before: int) -> bool:
        summary = await self._index.get(id)
        if summary is None or summary["ended_at"] is None or summary["ended_at"] >= before:
            return False
        return await self._store.retention.forget(id) is Removal.REMOVED

    def _ago(self, seconds: float) -> int:
        """The first millisecond that is too recent."""
        return self._store.clock.now_ms() - round(seconds * 1000) + 1
