"""Gives consumers a `result` for a fight whose version of the rules stores none."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tussle.errors import Archived, Refused
from tussle.events import codec
from tussle.events.codec import Event
from tussle.events.envelopes import EnvelopedEvent, begins_command
from tussle.events.facts import Finished, Noted, Resulted
from tussle.events.store import Store
from tussle.events.store.damage import DamagedFight
from tussle.events.store.keys import to_text
from tussle.events.subscriptions.reader import Damage, EventReader, Excerpt, Span

WorkOut = Callable[[Sequence[Event]], Resulted | None]
"""From a fight's events up to the end of a command: its result, unless that is stored."""


class ResultReader(EventReader):
    """It adds such a result after `ended` and each later correction, with that event's seq."""

    def __init__(self, store: Store, work_out: WorkOut) -> None:
        super().__init__(store)
        self._stored = EventReader(store)
        self._work_out = work_out

    async def read(self, spans: Sequence[Span]) -> list[Excerpt]:
        excerpts = await self._stored.read(spans)
        for n, excerpt in enumerate(excerpts):
            if _may_lack_a_result(excerpt.events):
                encounter = to_text(spans[n].name)
                try:
                    fight = [e async for page in self._stored.pages(encounter) for e in page.events]
                except (Archived, DamagedFight):
                    continue
                excerpts[n] = await self.completed(encounter, excerpt, fight)
        return excerpts

    async def completed(self, encounter: str, part: Excerpt, fight: Sequence[Event]) -> Excerpt:
        if not _may_lack_a_result(part.events):
            return part
        payloads, events = list(part.payloads), list(part.events)
        for n, event in reversed(list(enumerate(part.events))):
            if not _settles(event):
                continue
            later = (each.seq for each in fight[event.seq :] if begins_command(each))
            so_far = fight[: next(later, len(fight) + 1) - 1]
            try:
                fact = await asyncio.to_thread(self._work_out, so_far)
            except Refused as refusal:
                detail = f"Its result cannot be worked out here. {refusal.detail}"
                return part._replace(damage=Damage(encounter, event.seq, event.seq, detail))
            if fact:
                events.insert(n + 1, added := replace(event, fact=fact, salt=b""))
                payloads.insert(n + 1, codec.encode(added))
        return Excerpt(payloads, events)


def _may_lack_a_result(events: Sequence[EnvelopedEvent]) -> bool:
    return any(map(_settles, events)) and not any(type(each.fact) is Resulted for each in events)


def _settles(event: Event) -> bool:
    fact = event.fact
    return type(fact) is Finished or (type(fact) is Noted and fact.correction)
