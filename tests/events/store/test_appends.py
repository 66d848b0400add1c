import asyncio

import pytest
from msgspec.structs import replace

from tests.events.store.fights import FINGERPRINT, KEY, Fight, note
from tussle.events.store import Conflict, Head, Loaded, Recorded, Stored


async def test_appended_events_are_read_back_in_order(store):
    fight = Fight(store)
    await fight.add(3)
    await fight.add(2)
    assert await store.read("alley") == fight.payloads
    assert await store.read("alley", after=1, limit=3) == fight.payloads[1:4]
    assert await store.head("alley") == Head(5, fight.head, None)


@pytest.mark.parametrize(("after", "limit"), [(2, None), (10**30, 5), (0, 0)])
async def test_a_read_of_nothing_is_empty(store, after, limit):
    await Fight(store).add(2)
    assert await store.read("alley", after, limit) == []


async def test_an_unknown_fight_is_at_version_zero(store):
    assert await store.head("nowhere", KEY) == Head(0, b"", None)
    assert await store.load("nowhere") == Loaded(None, None, 0)
    assert await store.read("nowhere") == []


@pytest.mark.parametrize("wrong", [{"version": 0}, {"version": 1}, {"version": 3}, {"head": b"x"}])
async def test_a_wrong_version_or_head_writes_nothing(store, wrong):
    fight = Fight(store)
    await fight.add(2)
    append = fight.next(2, key=KEY, fingerprint=FINGERPRINT, due=5, snapshot=(2, b"s"))
    assert await store.append(replace(append, **wrong)) == Conflict()
    assert await store.head("alley", KEY) == Head(2, fight.head, None)
    assert await store.load("alley") == Loaded(None, None, 2)
    assert await store.due(10) == []


async def test_a_used_key_gives_its_record_whatever_the_version(store):
    fight = Fight(store)
    await fight.add(1)
    first = await fight.add(3, key=KEY, fingerprint=FINGERPRINT)
    record = Recorded(FINGERPRINT, 2, 4)
    assert await store.append(first) == record
    assert await store.append(fight.next(1, key=KEY, fingerprint=b"g" * 16)) == record
    assert await store.head("alley", KEY) == Head(4, fight.head, record)


async def test_a_key_belongs_to_one_fight(store):
    await Fight(store, "one").add(key=KEY, fingerprint=FINGERPRINT)
    assert (await store.head("two", KEY)).recorded is None
    await Fight(store, "two").add(key=KEY, fingerprint=FINGERPRINT)


async def test_an_append_without_a_key_that_is_sent_again_is_stored_once(store):
    fight = Fight(store)
    landed = await fight.add(2)
    await fight.add(3)
    assert await store.append(landed) == Stored()
    assert await store.read("alley") == fight.payloads


async def test_of_fifty_identical_rivals_one_wins(store):
    fight = Fight(store)
    await fight.add()
    outcomes = await asyncio.gather(*(store.append(fight.next(2)) for _ in range(50)))
    assert (outcomes.count(Stored()), outcomes.count(Conflict())) == (1, 49)
    assert (await store.head("alley")).version == 3


async def test_concurrent_fights_each_get_their_own_replies(store):
    async def play(fight):
        for turn in range(4):
            await fight.add([note(f"{fight.name} {turn}")])
            assert await store.read(fight.name) == fight.payloads

    await asyncio.gather(*(play(Fight(store, str(n))) for n in range(64)))
    assert await store.count() == 64


async def test_a_cancelled_call_does_not_disturb_the_others(store):
    fight = Fight(store)
    await fight.add(2)
    cancelled = asyncio.create_task(store.head("other"))
    kept = asyncio.create_task(store.head("alley"))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert (await kept).version == 2


async def test_any_text_is_an_id_of_its_own(store):
    names = ["a", "{a}", "}{", "{}", "a:b", "a b\r\n", "feed", "*", "", "é", "e\u0301", "\ud800"]
    fights = [Fight(store, name) for name in names]
    for n, fight in enumerate(fights):
        await fight.add([note(str(n))], seed=b"seed", due=1)
    assert [await store.read(name) for name in names] == [fight.payloads for fight in fights]
    assert sorted([id async for ids in store.encounters(2) for id in ids]) == sorted(names)
    assert sorted(await store.due(1)) == sorted(names)


async def test_the_seed_is_written_once_with_the_first_event(store):
    fight = Fight(store)
    await fight.add(seed=b"\0first")
    await fight.add(seed=b"second", ended_at=1)
    assert (await store.load("alley")).seed == b"\0first"


async def test_deadlines_come_most_overdue_first_and_each_append_replaces_its_own(store):
    now = 1_798_000_000_000
    early, late, moved, cleared = (Fight(store, name) for name in "abcd")
    for fight, due in [(late, now), (early, now - 1), (moved, 1), (cleared, 1)]:
        await fight.add(due=due)
    await moved.add(due=now + 1)
    await cleared.add()
    assert await store.due(now) == ["a", "b"]
    assert await store.due(now + 1, limit=1) == ["a"]


async def test_long_streams_come_in_pages_and_keep_sparse_snapshots(store):
    fight = Fight(store)
    for _ in range(5):
        await fight.add(500, snapshot=(fight.version + 500, b"same:state"))
    pages = [page async for page in store.pages("alley", 100, 2200)]
    assert [len(page) for page in pages] == [1000, 1000, 100]
    assert [payload for page in pages for payload in page] == fight.payloads[100:2200]
    pages = [page async for page in store.pages("alley", 100)]
    assert [len(page) for page in pages] == [1000, 1000, 400]
    assert [payload for page in pages for payload in page] == fight.payloads[100:]
    assert await store.read("alley", 500) == fight.payloads[500:]

    assert await store.load("alley") == Loaded(None, (2500, b"same:state"), 2500)
    assert (await store.load("alley", at=2499)).snapshot == (2000, b"same:state")
    assert (await store.load("alley", at=1999)).snapshot is None
