"""A primary that hangs, as one does whose host has died: it closes no connection."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.events.store.fights import Fight, opened, slot_of
from tests.redis_servers import RedisCluster, eventually
from tests.replicated_redis import ReplicatedCluster, WatchedRedis
from tests.services import KEY, serving
from tests.setups import duel
from tussle.client import Client
from tussle.errors import StoreUnavailable

END_ROUND = {"action": "end_round"}


@pytest.mark.parametrize("kind", [WatchedRedis, ReplicatedCluster])
def test_players_and_followers_go_on_through_a_failover_that_nobody_orders(kind, caplog):
    with (
        kind(appendonly="no") as redis,
        serving(f"{redis.url}?socket_timeout=2") as api,
        Client(api.url, retry_seconds=120) as client,
        ThreadPoolExecutor() as pool,
    ):
        pair = redis.pair_of(slot_of(api.service.store, "alley"))
        redis.leave_to_itself(pair)
        fight = client.start_fight("alley", duel())
        acknowledged = fight.events() + fight.send(END_ROUND)
        followed = pool.submit(list, fight.follow())
        try:
            pair.primary.freeze()
            acknowledged += fight.send(END_ROUND)
        finally:
            pair.primary.thaw()  # It wakes with the command, and takes itself for the primary.
            acknowledged += fight.send({"action": "end"})
        assert followed.result(120) == acknowledged == fight.events()
        assert [each["type"] for each in acknowledged].count("command") == 3
    assert f"The Redis at 127.0.0.1:{pair.primary.port} is no longer a primary." in caplog.text


async def test_a_call_does_not_wait_out_a_primary_that_sentinels_have_replaced():
    with WatchedRedis(appendonly="no") as redis:
        async with opened(f"{redis.url}?socket_timeout=3600", replicas=0) as store:
            [pair], fight = redis.pairs, Fight(store)
            await fight.add(2)
            redis.leave_to_itself(pair)
            pair.wait_until_in_step()
            pair.primary.freeze()
            reading = asyncio.create_task(store.read("alley"))
            listening = asyncio.create_task(store.signals.subscribe({b"tussle:channel": 0}))
            async with asyncio.timeout(120):
                assert await reading == fight.payloads
                await listening


async def test_after_one_time_out_a_cluster_is_watched_until_the_primary_is_replaced():
    with ReplicatedCluster(appendonly="no") as redis:
        async with opened(f"{redis.url}?socket_timeout=2", replicas=0) as store:
            pair = redis.pair_of(slot := slot_of(store, "alley"))
            topology = store.servers.topology
            hung = topology.owners[slot]
            old_news = pair.primary.client.execute_command("CLUSTER", "SLOTS")
            pair.primary.freeze()
            with pytest.raises(StoreUnavailable, match="did not answer in time"):
                await store.read("alley")
            await topology.survey()  # The one that the time-out began finds no change.
            redis.promote(pair)
            await asyncio.to_thread(eventually, lambda: topology.owners[slot] is not hung)
            topology.learn(old_news, topology.owners[slot])
            assert topology.owners[slot] is not hung

            await asyncio.sleep(1.5)  # The last question may be under way.
            pair.primary.client.config_resetstat()
            await asyncio.sleep(1.5)
            assert "cmdstat_cluster|slots" not in pair.primary.client.info("commandstats")


@pytest.mark.parametrize("fault", ["freeze", "kill"])
def test_deadlines_and_players_go_on_with_the_primaries_that_still_work(fault, caplog):
    with (
        RedisCluster(cluster_node_timeout=600_000) as cluster,
        serving(f"{cluster.url}?socket_timeout=2", api_key=KEY) as api,
    ):
        lost, ids = cluster.nodes[1], (f"fight-{n}" for n in count())
        id = next(id for id in ids if cluster.owner(slot_of(api.service.store, id)) is not lost)
        getattr(lost, fault)()
        eventually(lambda: f"at 127.0.0.1:{lost.port}" in caplog.text)
        fight = api.fight(id, duel(turns="ordered", turn_seconds=0.05))
        eventually(lambda: fight.state["round"] > 2)
        for _ in range(20):
            assert fight.seen_by("player", "ana").state["status"] == "active"
        assert caplog.text.count("Background work has to wait") <= 4  # Two causes, two minutes.
