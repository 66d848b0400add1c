import asyncio

import pytest

from tests.events.store.fights import Fight, opened, passes
from tests.redis_servers import eventually
from tussle.events.store.transport import signals
from tussle.events.subscriptions import Feed, Watcher


async def waiting(watcher, store, encounter="alley", after=0):
    task = asyncio.create_task(passes(watcher, store, encounter, after, 3600))
    await asyncio.sleep(0.05)
    assert not task.done()
    return asyncio.wait_for(task, 20)


async def test_a_fight_that_has_moved_on_needs_no_wait(store):
    await Fight(store).add(2)
    assert await passes(Watcher(store), store, "alley", 1, 3600)
    assert await passes(Watcher(store), store, "alley", 1, 0)
    assert not await passes(Watcher(store), store, "alley", 2, 0.02)


async def test_a_waiter_wakes_only_for_its_own_fight_and_version(store):
    fight = Fight(store)
    task = asyncio.create_task(passes(Watcher(store), store, "alley", 1, 20))
    await asyncio.sleep(0.02)
    await Fight(store, "other").add(5)
    await fight.add()
    await asyncio.sleep(0.02)
    assert not task.done()
    await fight.add()
    assert await task


@pytest.mark.parametrize("backend", ["redis", "cluster"])
async def test_a_waiter_hears_another_process(store, redis_url):
    woken = await waiting(Watcher(store), store)
    async with opened(redis_url) as other:
        await Fight(other).add()
    assert await woken


async def test_closing_ends_every_wait(store):
    watcher = Watcher(store)
    woken = await waiting(watcher, store)
    await watcher.close()
    assert not await woken
    assert not await passes(watcher, store, "alley", 0, 3600)


async def test_a_waiter_outlasts_a_cut_connection(own_redis):
    async with opened(own_redis.url) as store:
        woken = await waiting(Watcher(store), store)
        own_redis.cut_connections()
        await Fight(store).add()
        assert await woken


async def test_a_channel_that_was_dropped_can_be_waited_on_again(store, monkeypatch):
    monkeypatch.setattr(signals, "LINGER_SECONDS", 0.01)
    watcher, [one, two] = Watcher(store), (Fight(store, "one"), Fight(store, "two"))
    patient = await waiting(watcher, store, "one")
    for _ in range(3):
        woken = await waiting(watcher, store, "two", two.version)
        await two.add()
        assert await woken
        await asyncio.sleep(0.03)
    await one.add()
    assert await patient


async def test_a_thousand_waiters_share_one_connection_and_give_it_back(own_redis, monkeypatch):
    monkeypatch.setattr(signals, "LINGER_SECONDS", 0.1)
    async with opened(own_redis.url) as store:
        idle = len(own_redis.client.client_list())
        fights = [Fight(store, str(n)) for n in range(1000)]
        waits = asyncio.gather(
            *(passes(Watcher(store), store, fight.name, 0, 60) for fight in fights)
        )
        polls = asyncio.gather(*(Feed(store).read(None, 1, 60) for _ in range(50)))
        channels = own_redis.client.pubsub_shardchannels
        await asyncio.to_thread(eventually, lambda: len(channels()) == 1016)
        assert len(own_redis.client.client_list()) == idle + 1
        await asyncio.gather(*(fight.add() for fight in fights))
        assert all(await waits) and all(page.events for page in await polls)
        await asyncio.to_thread(eventually, lambda: len(own_redis.client.client_list()) == idle)
