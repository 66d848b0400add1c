import asyncio
import random
from time import monotonic

import pytest
from msgspec import msgpack

from tests.events.store.fights import Fight, by_fight, hit, neighbours, note, opened, written
from tussle.errors import CursorExpired, Exists, Invalid, NotFound
from tussle.events import codec
from tussle.events.subscriptions import Group, Groups, Lag
from tussle.events.subscriptions.groups import settings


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
    notes = Group("notes", types=frozenset({"note", "ended"}), forks=True)
    assert [await groups.create(notes), await groups.create(notes)] == [True, False]
    with pytest.raises(Exists):
        await groups.create(Group("notes"))
    assert sorted(await asyncio.gather(*map(groups.create, [Group("all")] * 2))) == [False, True]
    assert await groups.list() == [Group("all", forks=False), notes]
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
    await groups.create(Group("g", visibility=0.3, max_attempts=3))
    for fight in (poisoned, poisoned, healthy):
        await fight.add([note(fight.name)])
    poison, handled, failures = ("poisoned", poisoned.payloads[0]), [], 0
    while (await groups.lag("g")).events:
        deliveries = await groups.read("g", "c", wait=0.05)
        if poison in events(deliveries):
            failures += 1
            await groups.release("g", ids(deliveries))
        else:
            handled += events(deliveries)
            await groups.ack("g", ids(deliveries))
    assert by_fight(handled) == {"poisoned": poisoned.payloads[1:], "healthy": healthy.payloads}
    assert (failures, events(await groups.dead_letters("g"))) == (3, [poison])
    assert await groups.lag("g") == Lag(0, 0, 1, False)


async def test_a_dead_letter_is_logged_keeps_its_events_and_is_retried_at_any_age(
    store, groups, caplog
):
    fight = Fight(store, "a:b")
    await groups.create(Group("g", max_attempts=1))
    for _ in range(3):
        await fight.add(2)
    first = await groups.read("g", "c")
    await groups.release("g", ids(first))
    assert await groups.read("g", "c") == []
    assert all(f"Delivery {id} of the group g is a dead letter" in caplog.text for id in ids(first))
    assert await store.retention.trim(max_age=0) == 6
    await store.retention.remove(fight.name, fight.version, fight.head)
    await store.retention.forget(fight.name)
    assert await groups.dead_letters("g") == first

    left, discarded, retried = ids(first)
    assert await groups.discard("g", [discarded, discarded]) == 1
    for _ in range(2):  # It dies a second time.
        assert await groups.retry("g", [retried, discarded]) == 1
        assert await groups.read("g", "c") == first[2:]
        await groups.release("g", [retried])
        assert await groups.read("g", "c") == []
    assert ids(await groups.dead_letters("g")) == [left, retried]
    assert await groups.lag("g") == Lag(0, 0, 2, False)


@pytest.mark.parametrize("released", [True, False])
async def test_a_failed_delivery_comes_again_after_a_growing_pause(
    store, groups, monkeypatch, released
):
    monkeypatch.setattr(settings, "PAUSES", (0.05, 0.15))
    monkeypatch.setattr(settings, "VISIBILITY", 0.001)
    await Fight(store).add()
    await groups.create(Group("g", visibility=30 if released else 0.001))
    started = monotonic()
    for attempt, waited in enumerate((0, 0.05, 0.2, 0.35), 1):
        deliveries = await groups.read("g", "c", wait=20)
        assert attempts(deliveries) == [(1, attempt)] and monotonic() - started > waited - 0.005
        if released:
            await groups.release("g", ids(deliveries))


def test_the_pauses_grow_to_an_hour_and_shrink_with_a_short_visibility():
    assert settings.pauses_of(Group("g")) == [1, 10, 60, 600, 3600]
    assert settings.pauses_of(Group("g", visibility=15)) == [0.5, 5, 30, 300, 1800]


@pytest.mark.parametrize("held", [False, True])
async def test_trimming_stops_at_what_a_group_has_not_acknowledged(store, groups, held):
    fight = Fight(store)
    await groups.create(Group("g"))
    for _ in range(3):
        await fight.add(2)
    await groups.ack("g", ids(await groups.read("g", "c", limit=1)))
    if held:
        await groups.put_back("g", ids(await groups.read("g", "c")))
    assert await store.retention.trim(events_per_partition=4) == 2
    assert await store.retention.holding_back() == []
    assert await store.retention.trim(max_age=0) == 0
    assert await store.retention.holding_back() == ["group g"]
    assert attempts(await groups.read("g", "c")) == [(3, 1), (5, 1)]
    await groups.delete("g")
    assert await store.retention.holding_back() == []
    assert await store.retention.trim(max_age=0) == 4


async def test_a_deletion_that_was_cut_off_holds_back_nothing(store, groups):
    await groups.create(Group("g"))
    await Fight(store).add()
    slot, registry = store.keys.shared(b"groups")
    await store.servers.call(slot, (b"DEL", registry))
    await groups.prepare_for_trimming()
    assert await store.retention.trim(max_age=0) == 1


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
    await groups.create(Group("g", visibility=600, max_attempts=100))
    for _ in range(40):
        await dice.choice(fights).add(2)

    async def consume(name):
        while len(handled) < 80:
            deliveries = await groups.read("g", name, dice.randint(1, 5), wait=0.02)
            await asyncio.sleep(dice.random() / 200)
            done = dice.randint(0, len(deliveries))
            handled.extend(events(deliveries[:done]))
            await groups.ack("g", ids(deliveries[:done]))
            await groups.settle("g", dict.fromkeys(ids(deliveries[done:]), 0))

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
        await groups.settle("g", dict.fromkeys(ids(first), 0))
        own_redis.restart()
        for expected in ([(1, 2)], [(2, 1), (3, 1)]):
            deliveries = await groups.read("g", "e")
            assert attempts(deliveries) == expected
            await groups.ack("g", ids(deliveries))
        await groups.delete("g")
        assert own_redis.client.keys("*:g:*") == own_redis.client.keys("*holders") == []


@pytest.mark.parametrize("backend", ["redis"])
async def test_a_backlog_of_any_length_holds_up_no_neighbour_and_is_read_once(
    store, groups, shared_redis
):
    """Redis serves no command while it goes through the backlog of a dead receiver."""

    async def calls_of_a_look():
        shared_redis.client.config_resetstat()
        assert await groups.read("g", "c") == []
        stats = shared_redis.client.info("commandstats")
        return sum(stats.get(f"cmdstat_{each}", {}).get("calls", 0) for each in ("xrange", "hget"))

    await groups.create(Group("g"))
    busy, quiet = neighbours(store, 2)
    await busy.add()
    await groups.settle("g", dict.fromkeys(first := ids(await groups.read("g", "c")), 600))
    few = await calls_of_a_look()
    for _ in range(900):
        await busy.add()
    await quiet.add()
    assert events(await groups.read("g", "c")) == [(quiet.name, quiet.payloads[0])]
    assert await calls_of_a_look() == few
    assert await groups.lag("g") == Lag(events=902, pending=2, dead=0, expired=False)
    await groups.ack("g", first)
    assert by_fight(events(await groups.read("g", "c", 1000))) == {busy.name: busy.payloads[1:]}


@pytest.mark.parametrize("backend", ["redis"])
@pytest.mark.parametrize("trimmed", [False, True])
async def test_a_group_that_an_earlier_release_stored_goes_on(store, groups, shared_redis, trimmed):
    """Of four commands, one is dead, one was tried twice, one is parked and one is unread."""
    fight, client = Fight(store), shared_redis.client
    for _ in range(4):
        await fight.add()
    record = {"group": {"name": "g"}, "instance": b"g:1"}
    client.hset("tussle:groups", "g", msgpack.encode(record))
    for each in store.keys.partitions:
        client.xgroup_create(each.feed, "g:1", "0-1", mkstream=True)
        client.set(each.root + b"group:g:1", "0-1")
    own = store.keys.locate("alley")[0]
    dead, tried, parked, _ = (id for id, _ in client.xrange(own.feed, "1"))
    client.set(own.root + b"group:g:1", parked)
    client.zadd(own.root + b"dead:g:1", {dead + b":1:1:alley": 1})
    client.xclaim(own.feed, "g:1", "c", 0, [tried], retrycount=2, force=True)
    client.xclaim(own.feed, "g:1", ":parked", 0, [parked], retrycount=0, force=True)
    if trimmed:
        client.xtrim(own.feed, minid=tried, approximate=False)

    assert not await groups.create(Group("g")) and (await groups.get("g")).forks
    await groups.prepare_for_trimming()
    await store.retention.trim(max_age=0)
    if trimmed:
        with pytest.raises(CursorExpired):
            await groups.read("g", "c")
        await groups.skip_gap("g")
    seen = []
    while deliveries := await groups.read("g", "c"):
        seen += attempts(deliveries)
        await groups.ack("g", ids(deliveries))
    assert seen == [(2, 3), (3, 1), (4, 1)][trimmed:]
    await store.retention.trim(max_age=0)
    await store.retention.remove(fight.name, fight.version, fight.head)
    assert events(await groups.dead_letters("g")) == [("alley", fight.payloads[0])]
