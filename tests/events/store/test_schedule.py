import asyncio
from contextlib import AsyncExitStack, aclosing
from time import time

import pytest

from tests.events.store.fights import Fight, neighbours, opened
from tests.redis_servers import eventually
from tussle.events.store import schedule
from tussle.events.store.schedule import as_they_fall_due
from tussle.service.process.tasks import cancel_all

HOUR = 3_600_000


@pytest.fixture(autouse=True)
def only_signals(monkeypatch):
    monkeypatch.setattr(schedule, "LOOK_ANYWAY_SECONDS", 3600)


def now():
    return int(time() * 1000)


def schedule_of(fight, batch=10, passed_over=()):
    partition, _ = fight.store.keys.locate(fight.name)
    return aclosing(as_they_fall_due(fight.store, partition, batch, passed_over))


async def first_of(batches):
    async with asyncio.timeout(30):
        while not (due := await anext(batches)):
            pass
    return due


async def test_a_deadline_that_comes_before_the_known_ones_is_met_and_not_early(store):
    late, soon = neighbours(store, 2)
    await late.add(due=now() + HOUR)
    async with schedule_of(soon) as batches:
        assert await anext(batches) == []
        await soon.add(due=(deadline := now() + 50))
        assert await first_of(batches) == [soon.name]
        assert now() >= deadline


async def test_a_deadline_behind_one_that_was_cleared_is_met(store):
    first, second = neighbours(store, 2)
    async with schedule_of(first, passed_over={first.name}) as batches:
        assert await anext(batches) == []
        await first.add(due=now() + 50)
        await second.add(due=now() + 100)
        await first.add()
        assert await first_of(batches) == [second.name]


async def test_a_fight_that_stays_due_hides_no_other(store):
    stuck, other = neighbours(store, 2)
    await stuck.add(due=1)
    async with schedule_of(stuck, 1, {stuck.name}) as batches:
        assert await anext(batches) == []
        await other.add(due=now())
        assert await first_of(batches) == [other.name]


async def test_a_deadline_that_was_set_while_the_connection_was_cut_is_met(own_redis):
    async with opened(own_redis.url) as store, schedule_of(Fight(store)) as batches:
        assert await anext(batches) == []
        own_redis.cut_connections()
        await Fight(store).add(due=1)
        assert await first_of(batches) == ["alley"]


async def test_no_partition_is_asked_until_its_deadline(own_redis):
    def calls(name):
        return own_redis.client.info("commandstats").get(f"cmdstat_{name}", {}).get("calls", 0)

    async with opened(own_redis.url) as store, AsyncExitStack() as stack:
        await Fight(store, "later").add(due=now() + HOUR)
        schedules = [as_they_fall_due(store, each, 10, ()) for each in store.keys.partitions]
        for batches in schedules:
            assert await anext(await stack.enter_async_context(aclosing(batches))) == []
        own_redis.client.config_resetstat()
        waiting = [asyncio.create_task(first_of(batches)) for batches in schedules]
        stack.push_async_callback(cancel_all, waiting)
        await asyncio.to_thread(eventually, lambda: calls("ping"))  # A second has passed.
        assert calls("zrangebyscore") == 0
        await Fight(store).add(due=now())
        assert await waiting[store.keys.locate("alley")[0].number] == ["alley"]
        assert calls("zrangebyscore") == 2  # In one partition: what is due, and what follows.
