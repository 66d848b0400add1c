"""With no option set, nothing is acknowledged that Redis can lose."""

import asyncio
import subprocess
import sys

import pytest

from tests.events.store.fights import Fight, opened, slot_of
from tests.redis_servers import HOST, RedisCluster, RedisServer, eventually
from tests.replicated_redis import QUICK_SYNC, Pair, WatchedRedis
from tests.services import KEY, serving
from tests.setups import duel
from tussle.embedded import Embedded
from tussle.errors import StoreUnavailable
from tussle.events.store import Store
from tussle.events.store.transport import inspector

PASS = {"action": "pass", "actor": "ana"}


@pytest.fixture(autouse=True)
def frequent_inspections(monkeypatch):
    assert inspector.CHECK_SECONDS < 60
    monkeypatch.setattr(inspector, "CHECK_SECONDS", 0.05)


async def refusal(url):
    with pytest.raises(StoreUnavailable) as raised:
        async with Embedded(url):
            pass
    return raised.value.detail


def test_the_service_does_not_start_on_a_stock_redis_and_leaves_it_empty(tmp_path):
    with RedisServer(appendonly="no", appendfsync="everysec") as redis:
        serve = [sys.executable, "-m", "tussle", "serve", "--port", "0", "--redis", redis.url]
        ended = subprocess.run(serve, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert redis.client.dbsize() == 0
    assert ended.returncode == 2
    for words in ("'appendonly yes'", "'appendfsync always'", "--allow-data-loss"):
        assert words in " ".join(ended.stderr.split())


@pytest.mark.parametrize(
    "setting",
    [
        "appendonly no",
        "appendfsync everysec",
        "no-appendfsync-on-rewrite yes",
        "maxmemory-policy allkeys-lru",
    ],
)
async def test_a_setting_that_can_lose_a_write_is_named_unless_loss_is_allowed(own_redis, setting):
    own_redis.client.config_set(*setting.split())
    assert f"has '{setting}'" in await refusal(own_redis.url)
    async with Embedded(own_redis.url, allow_data_loss=True):
        assert own_redis.client.dbsize()


async def test_every_primary_of_a_cluster_must_be_durable(shared_cluster):
    last = shared_cluster.nodes[-1].client
    last.config_set("appendfsync", "no")
    try:
        assert "appendfsync no" in await refusal(shared_cluster.url)
    finally:
        last.config_set("appendfsync", "always")


def test_a_redis_that_stops_being_durable_gets_no_command_until_it_is_mended(own_redis):
    with serving(own_redis.url, api_key=KEY) as api:
        fight = api.fight("alley", duel())
        version = fight.state["version"]
        own_redis.client.config_set("maxmemory-policy", "allkeys-random")
        eventually(lambda: api.get("/healthz").status_code == 503)
        problem = fight.post(PASS).json()
        assert problem["code"] == "store_unavailable" and "allkeys-random" in problem["detail"]
        own_redis.client.config_set("maxmemory-policy", "noeviction")
        assert fight.send(PASS)["events"][0]["seq"] == version + 1


async def test_where_config_is_blocked_an_append_only_file_is_enough():
    with RedisServer(appendfsync="everysec", without=["CONFIG"]) as redis:
        async with Embedded(redis.url):
            pass
        for setting, value in [("appendonly", "no"), ("maxmemory-policy", "allkeys-lfu")]:
            redis.settings[setting] = value
            redis.restart()
            assert f"{setting} {value}" in await refusal(redis.url)


async def test_a_redis_that_hides_everything_is_refused(own_redis):
    own_redis.client.execute_command("ACL", "SETUSER", "default", "-info")
    assert "blocks INFO" in await refusal(own_redis.url)


def test_evicting_every_key_that_expires_costs_no_token():
    with (
        RedisServer(maxmemory_policy="volatile-lru") as redis,
        serving(redis.url, api_key=KEY) as api,
    ):
        fight = api.fight("alley", duel())
        player, staff = fight.seen_by("player", "ana"), api.token("moderator", expires_in=600)
        redis.client.set("canary", 1, ex=10**6)
        redis.client.config_set("maxmemory", 1)
        eventually(lambda: not redis.client.exists("canary"))
        eventually(lambda: redis.client.info("keyspace")["db0"]["expires"] == 0)
        redis.client.config_set("maxmemory", 0)
        assert player.send(PASS)["events"]
        assert api.get("/v1/encounters", headers={"Authorization": f"Bearer {staff}"}).is_success
        assert (
            len(fight.read("/tokens")["tokens"]) == len(api.get("/v1/tokens").json()["tokens"]) == 1
        )


async def test_a_replica_stands_in_for_a_disk_and_is_missed_after_a_failover():
    with WatchedRedis(appendonly="no") as redis:
        url, [pair] = f"{redis.url}?socket_timeout=1", redis.pairs
        async with Embedded(redis.url):
            pass
        pair.primary.kill()
        redis.promote(pair)
        with pytest.raises(StoreUnavailable, match="--replicas 0"):
            await Store.open(url)
        with pytest.raises(StoreUnavailable, match="appendonly no"):
            await Store.open(url, replicas=0, durable=True)
        for replicas in (0, None):
            async with opened(url, replicas=replicas) as store:
                await Fight(store, str(replicas)).add()


async def test_a_replica_that_comes_later_is_waited_for_and_a_backup_is_not(tmp_path):
    with RedisServer(**QUICK_SYNC) as primary:
        async with opened(f"{primary.url}?socket_timeout=2", durable=True) as store:
            fight = Fight(store)
            # It stays connected, as a slow backup does.
            backup = ["redis-cli", "-p", str(primary.port), "--replica"]
            with subprocess.Popen(backup, stdout=subprocess.DEVNULL) as copying:
                eventually(lambda: primary.client.info().get("slave0", {}).get("state") == "online")
                await asyncio.sleep(0.2)
                copying.kill()
            await fight.add()

            with RedisServer(replicaof=f"{HOST} {primary.port}") as replica:
                eventually(lambda: replica.client.info()["master_link_status"] == "up")
                await asyncio.to_thread(eventually, lambda: primary.client.keys("*:replicated"))
                await asyncio.sleep(0.2)
                await fight.add()
            with pytest.raises(StoreUnavailable, match="--replicas 0"):
                await fight.add()


async def test_in_a_cluster_only_a_primary_that_has_had_a_replica_waits_for_one():
    with RedisCluster(**QUICK_SYNC) as cluster:
        primary = cluster.nodes[0]
        pair = Pair(primary, *cluster.add_replicas([primary]))
        pair.wait_until_in_step()
        async with opened(f"{cluster.url}?socket_timeout=2", durable=True) as store:
            fights = [Fight(store, str(n)) for n in range(12)]
            await asyncio.gather(*(fight.add() for fight in fights))
            pair.replica.kill()
            added = await asyncio.gather(*(each.add() for each in fights), return_exceptions=True)
            waited = [cluster.owner(slot_of(store, each.name)) is primary for each in fights]
            assert [isinstance(each, StoreUnavailable) for each in added] == waited
            assert any(waited) and not all(waited)
