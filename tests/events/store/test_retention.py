import asyncio

import pytest

from tests.events.store.fights import FINGERPRINT, KEY, Fight, by_fight, neighbours, note
from tussle.errors import Archived, Exists, NotFound
from tussle.events.store import Head, Loaded, Removal, retention
from tussle.events.subscriptions import Feed


@pytest.fixture
async def archived(store):
    fight = Fight(store)
    await fight.add(2, seed=b"seed", key=KEY, fingerprint=FINGERPRINT, snapshot=(2, b"state"))
    await fight.add(1, ended_at=5, due=1)
    await store.refusals.add("alley", b"no")
    await store.retention.trim(max_age=0)
    assert await store.retention.remove("alley", 3, fight.head) is Removal.REMOVED
    return fight


async def ended(store, before):
    return sorted([name async for name in store.retention.removable(before)])


async def test_ended_fights_are_listed_by_age_across_pages(store, monkeypatch):
    monkeypatch.setattr(retention, "LOOKED_AT", 2)
    fights = neighbours(store, 7)
    for fight, ended_at in zip(fights, [10, 20, 20, 20, 29, 30, None], strict=True):
        await fight.add(ended_at=ended_at)
    await fights[0].add()
    await store.retention.trim(max_age=0)
    assert await ended(store, 30) == sorted(fight.name for fight in fights[:5])


async def test_a_trim_by_length_keeps_whole_commands(store):
    fight = Fight(store)
    for _ in range(4):
        await fight.add(3)
    assert await store.retention.trim(events_per_partition=4) == 6
    assert by_fight((await Feed(store).read()).events) == {"alley": fight.payloads[6:]}
    assert await store.read("alley") == fight.payloads


async def test_a_trim_by_age_keeps_what_is_younger(store, monkeypatch):
    fight = Fight(store)
    for _ in range(5):
        await fight.add(2)
    await asyncio.sleep(0.005)
    between = store.clock.now_ms()
    await asyncio.sleep(0.005)
    await fight.add(3)
    monkeypatch.setattr(store.clock, "now_ms", lambda: between + 60_000)
    assert await store.retention.trim() == 0
    assert await store.retention.trim(max_age=3600) == 0
    assert await store.retention.trim(max_age=60) == 10
    assert by_fight((await Feed(store).read()).events) == {"alley": fight.payloads[10:]}


async def test_a_fight_stays_while_the_feed_promises_it_or_its_head_has_moved(store):
    fight = Fight(store)
    await fight.add(2, ended_at=1)
    copied = fight.head
    await fight.add(1)
    await store.retention.trim(events_per_partition=1)
    assert await store.retention.remove("alley", 2, copied) is Removal.MOVED
    assert await store.retention.remove("alley", 3, copied) is Removal.MOVED
    assert await store.retention.remove("alley", 3, fight.head) is Removal.PROMISED
    assert await store.read("alley") == fight.payloads
    with pytest.raises(NotFound):
        await store.retention.remove("nowhere", 0, b"")


async def test_an_archived_id_answers_archived_and_is_never_reused(store, archived):
    calls = (store.head("alley"), store.read("alley"), store.load("alley"), archived.add())
    for call in (*calls, Fight(store).add()):
        with pytest.raises(Archived):
            await call
    assert await store.retention.remove("alley", 3, archived.head) is Removal.REMOVED
    assert (await ended(store, 99), await store.due(99), await store.count()) == ([], [], 0)


@pytest.mark.parametrize("backend", ["redis"])
async def test_an_archived_fight_leaves_only_a_tombstone(store, archived, shared_redis):
    kinds = sorted(key.split(b"}:")[-1] for key in shared_redis.client.scan_iter())
    assert kinds == [b"feed.2", b"head:alley", b"tussle:setting:layout"]
    assert shared_redis.client.hlen(store.keys.locate("alley")[0].head + b"alley") == 3


async def test_a_restored_fight_is_whole_and_the_feed_does_not_show_it(
    store, archived, monkeypatch
):
    monkeypatch.setattr(retention, "BATCH", 2)
    assert await store.retention.restore("alley", archived.payloads, b"seed")
    assert not await store.retention.restore("alley", archived.payloads, b"seed")
    assert await store.read("alley") == archived.payloads
    assert await store.head("alley") == Head(3, archived.head, None)
    assert await store.load("alley") == Loaded(b"seed", None, 3)
    assert (await Feed(store).read()).events == []
    assert (await ended(store, 99), await ended(store, 2**50)) == ([], ["alley"])
    await archived.add([note("reviewed")])
    assert (await Feed(store).read()).events == [("alley", archived.payloads[3])]


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_restored_fight_does_not_expire(store, archived, shared_redis):
    await store.retention.restore("alley", archived.payloads, b"seed")
    assert {shared_redis.client.ttl(key) for key in shared_redis.client.scan_iter()} == {-1}


async def test_only_the_archived_history_can_be_restored_under_its_id(store, archived):
    with pytest.raises(Exists):
        await store.retention.restore("alley", archived.payloads[:2], b"seed")
    assert await store.retention.restore("copy", archived.payloads, b"seed")
    assert await store.retention.remove("copy", 3, archived.head) is Removal.REMOVED
