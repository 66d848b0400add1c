"""Appends real, chained events without playing any rules."""

from contextlib import asynccontextmanager
from hashlib import sha256

from tussle.events import codec
from tussle.events.facts import Damaged, Noted, Paused
from tussle.events.store import Append, Store, Stored

KEY, FINGERPRINT = b"k" * 16, b"f:" * 8


def hit(by, amount):
    return Damaged("bo", "test", {"hp": amount}, {}, by=by)


def note(text):
    return Noted("gm", text)


class Fight:
    def __init__(self, store, name="alley"):
        self.store, self.name, self.payloads = store, name, []

    @property
    def version(self):
        return len(self.payloads)

    @property
    def head(self):
        return sha256(self.payloads[-1]).digest() if self.payloads else b""

    def next(self, facts=1, at=0, **more):
        """The next append: these facts, or so many of no interest."""
        payloads, head = [], self.head
        for fact in [Paused()] * facts if isinstance(facts, int) else facts:
            seq = self.version + len(payloads) + 1
            payloads.append(codec.encode(codec.Event(1, seq, at, head, fact)))
            head = sha256(payloads[-1]).digest()
        return Append(self.name, self.version, self.head, payloads, head, **more)

    async def add(self, facts=1, **more):
        append = self.next(facts, **more)
        assert await self.store.append(append) == Stored()
        self.payloads += append.payloads
        return append


def slot_of(store, id):
    return store.keys.locate(id)[0].slot


def neighbours(store, count):
    """Fights that share a partition."""
    names = (f"fight-{n}" for n in range(10_000))
    return [Fight(store, name) for name in names if store.keys.locate(name)[0].number == 0][:count]


def by_fight(events):
    grouped = {}
    for encounter, payload in events:
        grouped.setdefault(encounter, []).append(payload)
    return grouped


def written(*fights):
    return {fight.name: fight.payloads for fight in fights if fight.payloads}


@asynccontextmanager
async def opened(url, **options):
    store = await Store.open(url, **options)
    try:
        yield store
    finally:
        await store.close()


async def passes(watcher, store, encounter, version, timeout):
    """Whether the fight gets past that version in time. Only a signal makes it look again."""
    partition, name = store.keys.locate(encounter)

    async def look(heard):
        return (await store.head(encounter)).version > version

    return await watcher.until(look, {partition.events + name: partition.slot}, timeout)
