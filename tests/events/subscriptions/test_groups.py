import asyncio
import random

import pytest

from tests.events.store.fights import Fight, by_fight, hit, neighbours, note, opened, written
from tussle.errors import CursorExpired, Exists, Invalid, NotFound
from tussle.events import codec
from tussle.events.subscriptions import Group, Groups, Lag


@pytest.fixture
def groups(store):
    return Groups(store)


def ids(deliveries):
    return [delivery.id for delivery in deliveries]


def events(deliveries):
    return [(each.encounter, payload) for each in deliveries for payload in each.payloads]


def attempts(deliveries):
    return [(codec.decode(each.payloads[0]).seq, each.attempt) for each in deliveries]


async def test_groups_are_created_once_listed_and_deleted(groups):
    notes = Group("notes", types=frozenset({"note", "ended"}))
    assert [await groups.create(notes), await groups.create(notes)] == [True, False]
    with pytest.raises(Exists):
        await groups.create(Group("notes"))
    assert sorted(await asyncio.gather(*map(groups.create, [Group("all")] * 2))) == [False, True]
    assert await groups.list() == [Group("all"), notes]
    await groups.delete("notes")
    for call in (groups.get("notes"), groups.read("notes", "c"), groups.delete("notes")):
        with pytest.raises(NotFound):
            await call


async def test_bad_settings_names_and_ids_are_refused(groups):
    bad = [{"visibility": 0}, {"max_attempts": 0}, {"types": frozenset()}, {"start": "soon"}]
    for group in [Group("a:b"), *(Group("g", **each) for each in bad)]:
        with pytest.raises(Invalid):
            await groups.create(group)
    assert await groups.create(Group("g"))
    calls = [groups.read("g", ":parked"), groups.read("g", "c", 0)]
    for call in [*calls, *(groups.ack("g", [each]) for each in ("", "+", "16-1-1", "0-01-1"))]:
        with pytest.raises(Invalid):
            await call


async def test_each_group_gets_every_event_from_its_start(store, groups):
    fights = [Fight(store, str(n)) for n in range(6)]
    for fight in [*fights, *fights[:1] * 10]:
        await fight.add(2)
    await groups.create(Group("old"))
    await groups.create(Group("new", start="end"))
    await fights[1].add(1)
    assert await groups.lag("old") == Lag(33, 0, 0, False)
    deliveries = await groups.read("old", "c", limit=17)
    assert by_fight(events(deliveries)) == written(*fights)
    assert await groups.lag("old") == Lag(33, 17, 0, False)
    assert [await groups.ack("old", ids(deliveries)) for _ in range(2)] == [17, 0]
    assert await groups.lag("old") == Lag(0, 0, 0, False)
    assert await groups.read("old", "c") == []
    assert events(await groups.read("new", "c")) == [("1", fights[1].payloads[2])]


async def test_a_fight_waits_for_its_earlier_delivery_and_its_neighbour_does_not(store, groups):
    one, two = neighbours(store, 2)
    await groups.create(Group("g"))
    for fight in (one, one, two):
        await fight.add()
    held = await groups.read("g", "first", limit=1)
    assert events(await groups.read("g", "second")) == [(two.name, two.payloads[0])]
    poll = asyncio.create_task(groups.read("g", "second", wait=20))
    await asyncio.sleep(0.05)
    assert not poll.done()
    await groups.ack("g", ids(held))
    assert attempts(await poll) == [(2, 1)]


async def test_a_crashed_consumers_deliveries_come_again_in_order(store, groups):
    fight = Fight(store)
    await groups.create(Group("g", visibility=0.1))
    await fight.add()
    await fight.add()
    assert attempts(await groups.read("g", "crashes")) == [(1, 1), (2, 1)]
    await fight.add()
    seen = []
    while len(seen) < 3:
        deliveries = await groups.read("g", "takes-over", wait=20)
        seen += attempts(deliveries)
        await groups.ack("g", ids(deliveries))
    assert seen == [(1, 2), (2, 2), (3, 1)]


async def test_a_waiting_consumer_wakes_for_a_wanted_type_only(store, groups):
    fight = Fight(store)
    await groups.create(Group("g", types=frozenset({"note"})))
    poll = asyncio.create_task(groups.read("g", "c", limit=1, wait=20))
    for _ in range(3):
        await fight.add(2)
    await fight.add([hit("ana", 1), note("wanted")])
    assert events(await poll) == [("alley", fight.payloads[-1])]
    assert (await groups.lag("g")).pending == 1
    assert await groups.read("g", "c", wait=0.02) == []


async def test_only_the_delivery_that_keeps_failing_becomes_a_dead_letter(store, groups):
    poisoned, healthy = Fight(store, "poisoned"), Fight(store, "healthy")
    await groups.create(Group("g", max_attempts=3))
    for fight in (poisoned, poisoned, healthy):
        await fight.add([note(fight.name)])
    poison, handled, failures = ("poisoned", poisoned.payloads[0]), [], 0
    while deliveries := await groups.read("g", "c"):
        if poison in events(deliveries):
            failures += 1
            await groups.release("g", ids(deliveries))
        else:
            handled += events(deliveries)
            await groups.ack("g", ids(deliveries))
    assert by_fight(handled) == {"poisoned": poisoned.payloads[1:], "healthy": healthy.payloads}
    assert (failures, events(await groups.dead_letters("g"))) == (3, [poison])
    assert await groups.lag("g") == Lag(0, 0, 1, False)


async def test_dead_letters_are_retried_or_discarded(store, groups):
    fight = Fight(store, "a:b")
    await groups.create(Group("g", max_attempts=1))
    for _ in range(3):
        await fight.add()
    await groups.release("g", ids(await groups.read("g", "c")))
    assert await groups.read("g", "c") == []
    trimmed, discarded, retried = ids(await groups.dead_letters("g"))
    await store.retention.trim(events_per_partition=2)
    with pytest.raises(CursorExpired):
        await groups.retry("g", [trimmed])
    assert await groups.discard("g", [discarded, discarded]) == 1
    assert await groups.retry("g", [retried, discarded]) == 1
    assert attempts(await groups.read("g", "c")) == [(3, 1)]
    assert events(await groups.dead_letters("g")) == [("a:b", fight.payloads[0])]


@pytest.mark.parametrize("held", [False, True])
async def test_a_group_behind_a_trim_is_told_until_it_skips_the_gap(store, groups, held):
    fight = Fight(store)
    await groups.create(Group("g"))
    await fight.add()
    await fight.add()
    if held:
        await groups.read("g", "c")
    await fight.add()
    await store.retention.trim(events_per_partition=1)
    assert (await groups.lag("g")).expired
    for _ in range(2):
        with pytest.raises(CursorExpired):
            await groups.read("g", "c")
    await groups.skip_gap("g")
    assert attempts(await groups.read("g", "c")) == [(3, 1)]


async def test_a_group_that_has_caught_up_outlives_any_trim(store, groups):
    fight = Fight(store)
    await groups.create(Group("g"))
    await fight.add()
    await groups.ack("g", ids(await groups.read("g", "c")))
    await store.retention.trim(max_age=0)
    await fight.add()
    assert attempts(await groups.read("g", "c")) == [(2, 1)]


async def test_consumers_that_fail_at_random_still_handle_each_fight_in_order(store, groups):
    dice, fights, handled = random.Random(2), [*neighbours(store, 3), Fight(store)], []
    await groups.create(Group("g", max_attempts=100))
    for _ in range(40):
        await dice.choice(fights).add(2)

    async def consume(name):
        while len(handled) < 80:
            deliveries = await groups.read("g", name, dice.randint(1, 5), wait=0.02)
            await asyncio.sleep(dice.random() / 200)
            done = dice.randint(0, len(deliveries))
            handled.extend(events(deliveries[:done]))
            await groups.ack("g", ids(deliveries[:done]))
            await groups.release("g", ids(deliveries[done:]))

    await asyncio.gather(*map(consume, "abc"))
    assert by_fight(handled) == written(*fights)


async def test_a_group_keeps_its_state_over_a_kill_and_leaves_nothing_behind(own_redis):
    async with opened(own_redis.url) as store:
        groups, fight = Groups(store), Fight(store)
        await groups.create(Group("g"))
        for _ in range(3):
            await fight.add()
        first = await groups.read("g", "c", limit=1)
        assert await groups.read("g", "d") == []
        await groups.release("g", ids(first))
        own_redis.restart()
        for expected in ([(1, 2)], [(2, 1), (3, 1)]):
            deliveries = await groups.read("g", "e")
            assert attempts(deliveries) == expected
            await groups.ack("g", ids(deliveries))
        feed = store.keys.locate("alley")[0].feed
        assert [group["consumers"] for group in own_redis.client.xinfo_groups(feed)] == [0]
        await groups.delete("g")
        assert own_redis.client.xinfo_groups(feed) == own_redis.client.keys("*group*") == []


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_backlog_that_must_wait_is_not_read_again_at_each_look(store, groups, shared_redis):
    """Redis serves no command while it goes through the backlog of a dead receiver."""

    async def entries_read():
        shared_redis.client.config_resetstat()
        assert await groups.read("g", "c") == []
        lag = await groups.lag("g")
        return shared_redis.client.info("commandstats")["cmdstat_xrange"]["calls"], lag

    await groups.create(Group("g"))
    fight = Fight(store)
    await fight.add()
    await groups.postpone("g", first := ids(await groups.read("g", "c")), 600)
    few, _ = await entries_read()
    for _ in range(150):
        await fight.add(2)
    assert await groups.read("g", "c") == []
    assert await entries_read() == (few, Lag(events=301, pending=1, dead=0, expired=False))
    await groups.ack("g", first)
    assert events(await groups.read("g", "c", 200)) == [("alley", p) for p in fight.payloads[1:]]


@pytest.mark.parametrize("backend", ["redis"])
async def test_what_release_0_1_0_parked_is_delivered(store, groups, shared_redis):
    await groups.create(Group("g", visibility=600))
    await Fight(store).add()
    [delivery] = await groups.read("g", "c")
    client, feed = shared_redis.client, store.keys.locate("alley")[0].feed
    [group] = client.xinfo_groups(feed)
    client.xclaim(feed, group["name"], ":parked", 0, [delivery.id.partition("-")[2]], retrycount=0)
    assert (await groups.lag("g")).pending == 0
    assert attempts(await groups.read("g", "c")) == [(1, 1)]
