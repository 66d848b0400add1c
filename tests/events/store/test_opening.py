from collections import Counter

import pytest

from tests.events.store.fights import Fight, opened, passes
from tests.redis_servers import RedisCluster, RedisServer
from tussle.errors import Invalid, StoreUnavailable
from tussle.events.store import Store
from tussle.events.store.transport import servers
from tussle.events.subscriptions import Watcher

real = pytest.mark.parametrize("backend", ["redis", "cluster"])
PASSWORD = "hunter2 @:/#?"


@real
async def test_the_number_of_partitions_is_fixed_by_the_first_to_open(redis_url):
    async with opened(redis_url, partitions=4) as store:
        await Fight(store).add(2)
    async with opened(redis_url) as store:
        assert (await store.head("alley")).version == 2
    with pytest.raises(Invalid, match="4 partitions, not 8"):
        await Store.open(redis_url, partitions=8)


@real
async def test_prefixes_keep_stores_apart(store, redis_url):
    await Fight(store).add()
    async with opened(redis_url, prefix="other") as other:
        assert await other.read("alley") == []


@pytest.mark.parametrize("bad", [{"prefix": "{a}"}, {"prefix": ""}, {"partitions": 0}])
async def test_a_bad_prefix_or_partition_count_is_refused(bad):
    with pytest.raises(Invalid):
        await Store.open(None, **bad)


@pytest.mark.parametrize("backend", ["cluster"])
async def test_partitions_spread_evenly_over_a_cluster(store, shared_cluster):
    counts = Counter(shared_cluster.owner(each.slot) for each in store.keys.partitions)
    assert len(counts) == 3 and all(4 <= count <= 6 for count in counts.values())


@pytest.mark.parametrize("ending", ["", "x", "?socket_timeout=soon", "?colour=red"])
async def test_a_malformed_url_is_refused_without_quoting_it(own_redis, ending):
    url = f"{'redis' if ending else 'http'}://:hunter2@127.0.0.1:{own_redis.port}{ending}"
    with pytest.raises(Invalid, match="Redis URL") as refusal:
        await Store.open(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("option", ["colour=mauve", "socket_timeout=soon", "ssl_ca_certs=ca.pem"])
async def test_an_option_that_is_not_taken_is_named(option):
    name, _, value = option.partition("=")
    with pytest.raises(Invalid, match=f"option '{name}'") as refusal:
        await Store.open(f"redis://127.0.0.1:1?client_name=ours&{option}")
    assert value not in str(refusal.value)


async def test_the_half_of_a_password_that_looks_like_an_option_is_not_named():
    with pytest.raises(Invalid, match="percent-encode") as refusal:
        await Store.open("redis://ana:1?hunter=2@127.0.0.1:1")
    assert "hunter" not in str(refusal.value)


async def test_tls_password_and_socket_urls_reach_the_same_data():
    with RedisServer(tls=True, password=PASSWORD) as server:
        async with opened(server.url) as over_tls, opened(server.unix_url) as over_socket:
            assert not await passes(Watcher(over_tls), over_tls, "alley", 0, 0.01)
            await Fight(over_tls).add(2)
            assert (await over_socket.head("alley")).version == 2
        with pytest.raises(StoreUnavailable, match="certificate"):
            await Store.open(server.url.partition("?")[0])


@pytest.mark.parametrize("login", ["", ":hunter3@"])
async def test_a_missing_or_wrong_password_is_named_and_not_quoted(login):
    with RedisServer(password=PASSWORD) as server:
        with pytest.raises(StoreUnavailable, match="password") as refusal:
            await Store.open(f"redis://{login}127.0.0.1:{server.port}")
        assert "hunter" not in str(refusal.value)


async def test_the_password_reaches_every_node_of_a_cluster():
    with RedisCluster(password=PASSWORD) as cluster:
        async with opened(cluster.url) as store:
            for n in range(20):
                await Fight(store, str(n)).add()
            assert all(node.client.dbsize() for node in cluster.nodes)


async def test_a_closed_store_is_unavailable():
    async with opened(None) as store:
        await store.ping()
    with pytest.raises(StoreUnavailable):
        await store.ping()


async def test_a_redis_that_is_too_old_is_refused_at_the_start(own_redis, monkeypatch):
    monkeypatch.setattr(servers, "OLDEST_REDIS", 99)
    with pytest.raises(Invalid, match="needs 99 or newer"):
        await Store.open(own_redis.url)
