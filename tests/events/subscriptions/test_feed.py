import asyncio
import random
import re

import pytest

from tests.events.store.fights import Fight, by_fight, hit, neighbours, note, opened, written
from tussle.errors import CursorExpired
from tussle.events.subscriptions import Feed, Watcher, feed


async def drain(store, cursor=None, **options):
    events = []
    while (page := await Feed(store).read(cursor, **options)).events:
        events += page.events
        cursor = page.cursor
    return events, page.cursor


async def test_a_reader_sees_every_event_once_and_in_order_whatever_its_limits(store):
    dice = random.Random(1)
    fights = [Fight(store, f"{{{n}}}") for n in range(12)]
    seen, cursor = [], None
    for _ in range(40):
        for fight in dice.sample(fights, 2):
            await fight.add(dice.randint(1, 6))
        limit = dice.randint(1, 12)
        unread = sum(fight.version for fight in fights) - len(seen)
        page = await Feed(store).read(cursor, limit)
        assert len(page.events) == min(limit, unread)
        assert re.fullmatch(r"\w[\w-]*", page.cursor, re.ASCII)
        seen, cursor = seen + page.events, page.cursor
    rest, _ = await drain(store, cursor)
    assert by_fight(seen + rest) == written(*fights)


async def test_a_cursor_from_an_empty_feed_misses_nothing(store):
    empty = await Feed(store).read()
    fight = Fight(store)
    await fight.add(2)
    assert (empty.events, by_fight((await drain(store, empty.cursor))[0])) == ([], written(fight))


async def test_the_end_cursor_gives_only_what_comes_later(store):
    fight = Fight(store)
    await fight.add(2)
    end = await Feed(store).end()
    await fight.add(1)
    assert (await drain(store, end))[0] == [("alley", fight.payloads[2])]


async def test_a_busy_partition_does_not_starve_a_quiet_one(store):
    [busy], quiet = neighbours(store, 1), Fight(store)
    await busy.add(50)
    await quiet.add(1)
    first = await Feed(store).read(limit=1)
    second = await Feed(store).read(first.cursor, limit=1)
    assert by_fight(first.events + second.events).keys() == {busy.name, quiet.name}


async def test_a_filtered_page_is_empty_only_when_caught_up(store, monkeypatch):
    monkeypatch.setattr(feed, "SCAN", 2)
    fight = Fight(store)
    await fight.add(45)
    await fight.add([note("a"), hit("ana", 1), note("b"), note("c")])
    events, cursor = await drain(store, limit=2, types={"note"})
    assert [payload for _, payload in events] == [fight.payloads[n] for n in (45, 47, 48)]
    assert (await Feed(store).read(cursor)).events == []


async def test_a_long_poll_ends_with_the_first_event_that_it_wants(store):
    fight = Fight(store)
    poll = asyncio.create_task(Feed(store).read(wait=30, types={"note"}))
    await fight.add(2)
    await asyncio.sleep(0.05)
    assert not poll.done()
    await fight.add([note("now")])
    assert (await poll).events == [("alley", fight.payloads[2])]


async def test_a_long_poll_ends_empty_at_its_time_or_at_closing(store):
    watcher = Watcher(store)
    reader = Feed(store, watcher)
    assert (await reader.read(wait=0.02)).events == []
    poll = asyncio.create_task(reader.read(wait=3600))
    await asyncio.sleep(0.05)
    await watcher.close()
    assert (await asyncio.wait_for(poll, 10)).events == []


@pytest.mark.parametrize("read", [0, 1, 2])
async def test_a_cursor_behind_a_trim_expires(store, read):
    fight = Fight(store)
    cursor = (await Feed(store).read()).cursor
    for _ in range(3):
        await fight.add(2)
    if read:
        cursor = (await Feed(store).read(cursor, read)).cursor
    await store.retention.trim(events_per_partition=2)
    with pytest.raises(CursorExpired):
        await Feed(store).read(cursor)


async def test_a_reader_that_has_caught_up_outlives_any_trim(store):
    fight = Fight(store)
    await fight.add(2)
    _, cursor = await drain(store)
    await store.retention.trim(max_age=0)
    await fight.add(1)
    assert (await drain(store, cursor))[0] == [("alley", fight.payloads[2])]


async def test_a_cursor_inside_a_command_that_was_archived_expires(store):
    fight = Fight(store)
    await fight.add(3)
    cursor = (await Feed(store).read(limit=1)).cursor
    await store.retention.trim(max_age=0)
    await store.retention.remove("alley", 3, fight.head)
    with pytest.raises(CursorExpired):
        await Feed(store).read(cursor)


@pytest.mark.parametrize("other_history", [[], ["a"], ["c", "b"], ["c", "b", "d"]])
async def test_a_cursor_from_another_history_expires(store, other_history):
    """As after a failover, even where the last entry is the same append at the same offset."""

    async def play(store, letters):
        fights = dict(zip("abcd", neighbours(store, 4), strict=True))
        for letter in letters:
            await fights[letter].add(2)

    async with opened(None) as lost:
        await play(lost, "ab")
        cursor = await Feed(lost).end()
    await play(store, other_history)
    with pytest.raises(CursorExpired):
        await Feed(store).read(cursor)


async def test_an_entry_deleted_by_hand_is_not_passed_over(store):
    fight = Fight(store)
    for _ in range(3):
        await fight.add()
    partition, _ = store.keys.locate("alley")
    [[entry_id, _]] = await store.servers.call(partition.slot, ("XRANGE", partition.feed, 2, 2))
    await store.servers.call(partition.slot, ("XDEL", partition.feed, entry_id))
    with pytest.raises(CursorExpired):
        await drain(store)
