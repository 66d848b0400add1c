"""Nothing is shown until the replicas hold it, under Sentinel and on a Cluster."""

import asyncio

import pytest

from tests.events.store.fights import (
    FINGERPRINT,
    KEY,
    Fight,
    by_fight,
    opened,
    passes,
    slot_of,
    written,
)
from tests.redis_servers import eventually
from tests.replicated_redis import ReplicatedCluster, WatchedRedis
from tussle.errors import Invalid, StoreUnavailable
from tussle.events.store import Recorded, Store, Stored
from tussle.events.subscriptions import Feed, Group, Groups, Watcher

under_sentinel = pytest.mark.parametrize("redis", [WatchedRedis], indirect=True)
on_a_cluster = pytest.mark.parametrize("redis", [ReplicatedCluster], indirect=True)


@pytest.fixture(scope="module", params=[WatchedRedis, ReplicatedCluster])
def redis(request):
    with request.param(appendonly="no") as redis:
        yield redis


@pytest.fixture
async def store(redis):
    for pair in redis.pairs:
        pair.primary.flush()
    async with opened(redis.url) as store:
        yield store
        for pair in redis.pairs:
            pair.replica.thaw()


@pytest.fixture
def pair(redis, store):
    """The servers that hold the fight `alley`."""
    return redis.pair_of(slot_of(store, "alley"))


async def once_available(call):
    async with asyncio.timeout(60):
        while True:
            try:
                return await call()
            except StoreUnavailable:
                await asyncio.sleep(0.02)


def blocked(server):
    return server.client.info("clients")["blocked_clients"]


async def test_nobody_is_shown_what_the_replica_lacks(redis, store, pair):
    fight = Fight(store)
    await fight.add(seed=b"seed")
    await Groups(store).create(Group("all"))
    async with opened(redis.url) as other:
        pair.stall()
        append = fight.next(2, key=KEY, fingerprint=FINGERPRINT)
        appending = asyncio.create_task(store.append(append))
        await asyncio.to_thread(eventually, lambda: appending.done() or blocked(pair.primary))
        shown = await asyncio.gather(
            appending,
            other.append(append),
            other.head("alley", KEY),
            other.read("alley"),
            other.load("alley"),
            other.ping(),
            Feed(other).read(),
            Groups(other).read("all", "me"),
            return_exceptions=True,
        )
        assert ["Too few Redis replicas" in str(each) for each in shown] == [True] * 8

        with pytest.raises(StoreUnavailable, match="replicas"):
            await store.append(append)
        pair.replica.thaw()
        assert await once_available(lambda: store.append(append)) == Recorded(FINGERPRINT, 2, 3)
        assert await once_available(lambda: other.read("alley", 1)) == append.payloads


async def test_what_a_failover_loses_was_never_acknowledged(redis, store, pair):
    fight = Fight(store)
    await fight.add(2)
    pair.stall()
    append = fight.next(2)
    appending = asyncio.create_task(store.append(append))
    await asyncio.to_thread(eventually, lambda: appending.done() or blocked(pair.primary))
    redis.fail_over(pair)
    head = store.keys.locate("alley")[0].head + b"alley"
    assert pair.primary.client.hget(head, "version") == b"2"
    await asyncio.gather(appending, return_exceptions=True)  # It may have been sent again.
    assert await once_available(lambda: store.append(append)) == Stored()
    fight.payloads += append.payloads
    assert by_fight((await Feed(store).read()).events) == written(fight)


async def test_a_store_and_its_watcher_leave_a_replaced_primary_that_still_answers(
    redis, store, pair
):
    await Fight(store).add()
    waiting = asyncio.create_task(passes(Watcher(store), store, "alley", 1, 60))
    await asyncio.to_thread(eventually, pair.primary.client.pubsub_shardchannels)
    await asyncio.to_thread(redis.promote, pair)
    async with opened(redis.url, replicas=0) as other:
        fight = Fight(other)
        fight.payloads = await other.read("alley")
        await fight.add()
    redis.demote(pair)
    assert await once_available(lambda: store.read("alley")) == fight.payloads
    [outcome] = await asyncio.gather(waiting, return_exceptions=True)
    assert outcome is True or isinstance(outcome, StoreUnavailable)


@under_sentinel
async def test_while_the_replica_is_behind_nothing_more_is_written(redis, store, pair):
    async with opened(f"{redis.url}?socket_timeout=2") as hasty:
        pair.stall()
        with pytest.raises(StoreUnavailable, match="replicas"):
            await hasty.count()
        keys = pair.primary.client.dbsize()
        with pytest.raises(StoreUnavailable, match="replicas"):
            await Fight(hasty).add()
        assert pair.primary.client.dbsize() == keys


@under_sentinel
async def test_concurrent_appends_share_a_wait(store, pair):
    await Fight(store).add()
    pair.primary.client.config_resetstat()
    await asyncio.gather(*(Fight(store, str(n)).add() for n in range(64)))
    assert pair.primary.client.info("commandstats")["cmdstat_wait"]["calls"] == 1


@under_sentinel
async def test_a_full_redis_still_serves_reads(store, pair):
    fight = Fight(store)
    await fight.add(2)
    pair.primary.client.config_set("maxmemory", 1)
    try:
        assert await store.read("alley") == fight.payloads
        with pytest.raises(StoreUnavailable, match="out of memory"):
            await fight.add()
    finally:
        pair.primary.client.config_set("maxmemory", 0)


@under_sentinel
async def test_the_number_is_recorded_only_if_so_many_confirm(redis, store):
    with pytest.raises(StoreUnavailable, match="replicas"):
        await Store.open(f"{redis.url}?socket_timeout=1", replicas=2)
    for given, taken in [(None, 1), (0, 0), (None, 1)]:
        async with opened(redis.url, replicas=given) as other:
            assert other.servers.topology.owners[0].replicas == taken


@on_a_cluster
async def test_confirmation_goes_on_when_the_slot_of_its_mark_moves(redis, store, pair):
    fight = Fight(store)
    await fight.add()
    with pair.primary.client.monitor() as monitor:
        await fight.add()
        mark = next(each for each in monitor.listen() if each["command"].endswith(":mark "))
    client = pair.primary.client
    slot = client.execute_command("CLUSTER", "KEYSLOT", mark["command"].split()[1])
    target = next(each.primary for each in redis.pairs if each is not pair)
    target_id = target.client.execute_command("CLUSTER", "MYID")
    client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    try:
        await fight.add()
        assert await store.read("alley") == fight.payloads
        assert "errorstat_ASK" in client.info("errorstats")
    finally:
        client.execute_command("CLUSTER", "SETSLOT", slot, "STABLE")


async def test_a_store_in_memory_has_no_replicas():
    with pytest.raises(Invalid, match="needs a Redis URL"):
        await Store.open(None, replicas=1)
