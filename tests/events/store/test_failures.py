import asyncio
from contextlib import asynccontextmanager

import pytest
from redis.exceptions import DataError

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
from tests.redis_servers import HOST, RedisCluster, RedisServer, eventually
from tussle.errors import StoreUnavailable
from tussle.events.store import Conflict, Recorded, Removal, Stored
from tussle.events.store.transport import servers
from tussle.events.subscriptions import Feed, Watcher
from tussle.service.callers.token_records import TokenRecords


@pytest.fixture
async def store(own_redis):
    async with opened(own_redis.url) as store:
        yield store


@pytest.fixture(scope="module")
def own_cluster():
    with RedisCluster() as cluster:
        yield cluster


def offset(server):
    return server.client.info("replication")["master_repl_offset"]


def contents(server):
    return {key: server.client.dump(key) for key in server.client.scan_iter()}


async def insist(fight, commands):
    """Plays as a client does: the same append again until it is confirmed."""
    for n in range(commands):
        append = fight.next(
            3, key=b"%016d" % fight.version if n % 2 else b"", fingerprint=FINGERPRINT
        )
        for tries_left in reversed(range(1500)):
            try:
                assert await fight.store.append(append) != Conflict()
                break
            except StoreUnavailable:
                if not tries_left:
                    raise
            await asyncio.sleep(0.01)
        fight.payloads += append.payloads


async def assert_intact(store, fights):
    assert {fight.name: await store.read(fight.name) for fight in fights} == written(*fights)
    assert by_fight((await Feed(store).read(limit=10**6)).events) == written(*fights)


@asynccontextmanager
async def relay_that_loses_a_reply(server, armed):
    """Once `armed` is set, it hangs up instead of passing on the next reply."""

    async def pump(reader, writer, loses):
        while (data := await reader.read(65536)) and not (loses and armed.is_set()):
            writer.write(data)
        if data:
            armed.clear()
        writer.close()

    async def serve(reader, writer):
        replies, commands = await asyncio.open_connection(HOST, server.port)
        await asyncio.gather(pump(reader, commands, False), pump(replies, writer, True))

    async with await asyncio.start_server(serve, HOST, 0) as relay:
        yield f"redis://{HOST}:{relay.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize(("key", "outcome"), [(b"", Stored()), (KEY, Recorded(FINGERPRINT, 2, 3))])
async def test_an_append_whose_reply_is_lost_is_confirmed_and_stored_once(own_redis, key, outcome):
    armed = asyncio.Event()
    async with relay_that_loses_a_reply(own_redis, armed) as url, opened(url) as store:
        fight = Fight(store)
        await fight.add()
        armed.set()
        assert await store.append(fight.next(2, key=key, fingerprint=FINGERPRINT)) == outcome
        assert not armed.is_set()
        assert len((await Feed(store).read()).events) == 3


async def test_concurrent_appends_share_round_trips(store, own_redis):
    await Fight(store).add()
    own_redis.client.config_resetstat()
    await asyncio.gather(*(Fight(store, str(n)).add() for n in range(64)))
    assert own_redis.client.info("stats")["total_reads_processed"] < 16


async def test_a_ping_does_not_queue_behind_other_calls(store, own_redis):
    slow = asyncio.create_task(store.servers.call(0, (b"BLPOP", b"gate", 0)))
    await asyncio.to_thread(eventually, lambda: own_redis.client.info()["blocked_clients"])
    await store.ping()
    own_redis.client.rpush("gate", "open")
    assert await slow == [b"gate", b"open"]


async def test_flushed_scripts_go_unnoticed(store, own_redis):
    fights = [Fight(store, str(n)) for n in range(10)]
    for _ in range(2):
        await asyncio.gather(*(fight.add(2) for fight in fights))
        own_redis.client.script_flush()
    await assert_intact(store, fights)


async def test_redis_running_out_of_memory_leaves_no_half_command(store, own_redis):
    fight = Fight(store)
    await fight.add(key=KEY, fingerprint=FINGERPRINT)
    own_redis.client.config_set("maxmemory", own_redis.client.info()["used_memory"] + 400_000)
    with pytest.raises(StoreUnavailable, match="out of memory"):  # noqa: PT012
        for _ in range(1000):
            await fight.add(100, due=fight.version)
    own_redis.client.config_set("maxmemory", 1)
    before = contents(own_redis)
    with pytest.raises(StoreUnavailable, match="out of memory"):
        await Fight(store, "new").add(2, seed=b"s", due=1, snapshot=(2, b"s"), ended_at=1)
    assert contents(own_redis) == before
    assert await store.append(fight.next(key=KEY)) == Recorded(FINGERPRINT, 1, 1)
    await assert_intact(store, [fight])
    own_redis.client.config_set("maxmemory", 0)
    await fight.add()


async def test_a_full_redis_can_be_opened_and_relieved(store, own_redis):
    fight = Fight(store)
    await fight.add(3, ended_at=1)
    own_redis.client.config_set("maxmemory", 1)
    async with opened(own_redis.url) as late:
        assert await TokenRecords(late).admit("token", 1)
        assert (await late.load("alley")).version == 3
        assert await late.retention.trim(max_age=0) == 3
        assert await late.retention.remove("alley", 3, fight.head) is Removal.REMOVED


@pytest.mark.parametrize("victim", ["feed", "due", "ended", "encounters"])
async def test_an_overwritten_key_fails_the_append_before_it_writes(store, own_redis, victim):
    own_redis.client.set(getattr(store.keys.locate("alley")[0], victim), "other")
    before = contents(own_redis)
    with pytest.raises(StoreUnavailable, match="overwritten"):
        await Fight(store).add(2, due=1, ended_at=1)
    assert contents(own_redis) == before


async def test_a_fight_whose_stream_was_evicted_takes_no_more_events(store, own_redis):
    fight = Fight(store)
    await fight.add(2)
    own_redis.client.delete(store.keys.locate("alley")[0].events + b"alley")
    with pytest.raises(StoreUnavailable, match="lost a part"):
        await fight.add()


async def test_the_store_is_unavailable_while_redis_is_down_and_then_recovers(store, own_redis):
    fight = Fight(store)
    await fight.add(2, seed=b"seed", due=7)
    own_redis.kill()
    for call in (
        store.ping(),
        fight.add(),
        Feed(store).read(),
        passes(Watcher(store), store, "a", 0, 30),
    ):
        with pytest.raises(StoreUnavailable, match="cannot be reached"):
            await call
    own_redis.start()
    assert (await store.load("alley")).seed == b"seed" and await store.due(7) == ["alley"]
    await fight.add()


async def test_a_restart_between_two_calls_goes_unnoticed(store, own_redis):
    fight = Fight(store)
    await fight.add()
    own_redis.restart()
    await fight.add()
    await assert_intact(store, [fight])


async def test_kills_under_load_lose_and_double_nothing(store, own_redis):
    fights = [Fight(store, str(n)) for n in range(32)]
    playing = asyncio.gather(*(insist(fight, 40) for fight in fights))
    for n, fault in enumerate([own_redis.restart, own_redis.cut_connections] * 2, 1):
        while fights[0].version < 20 * n and not playing.done():
            await asyncio.sleep(0)
        fault()
    await playing
    await assert_intact(store, fights)


async def test_a_redis_that_hangs_times_out_and_the_append_can_be_sent_again(own_redis):
    async with opened(f"{own_redis.url}?socket_timeout=0.5") as store:
        fight = Fight(store)
        await fight.add()
        append = fight.next(2)
        own_redis.freeze()
        with pytest.raises(StoreUnavailable, match="in time"):
            await store.append(append)
        own_redis.thaw()
        assert await store.append(append) == Stored()
        assert (await store.head("alley")).version == 3


async def test_a_replica_refuses_writes_until_it_is_promoted(store, own_redis):
    fight = Fight(store)
    with RedisServer() as primary:
        own_redis.client.replicaof(HOST, primary.port)
        with pytest.raises(StoreUnavailable, match=r"read-only|loading"):
            await fight.add()
        own_redis.client.replicaof("NO", "ONE")
    await fight.add()


async def test_a_redis_that_is_loading_says_so(store, own_redis):
    own_redis.client.mset({str(n): "x" * 20 for n in range(2000)})
    own_redis.client.save()
    own_redis.kill()
    own_redis.settings |= {
        "appendonly": "no",
        "key-load-delay": 500,
        "loading-process-events-interval-bytes": 1024,
    }
    starting = asyncio.create_task(asyncio.to_thread(own_redis.start))
    details = set()
    while not starting.done():
        try:
            await store.ping()
        except StoreUnavailable as error:
            details.add(error.detail.partition(".")[0])
        await asyncio.sleep(0.01)
    assert "Redis is loading its data" in details
    await store.ping()


async def test_a_fight_and_its_watcher_survive_the_move_of_its_slot(own_cluster):
    async with opened(own_cluster.url, prefix="moving") as store:
        fight = Fight(store)
        await fight.add(seed=b"seed")
        waiting = asyncio.create_task(passes(Watcher(store), store, "alley", 30, 30))
        await asyncio.sleep(0.05)
        slot = slot_of(store, "alley")
        source, playing = own_cluster.owner(slot), None
        for _ in own_cluster.move_slot(slot):
            playing = playing or asyncio.create_task(insist(fight, 10))
            await asyncio.sleep(0.02)
            assert await store.read("alley", limit=1) == fight.payloads[:1]
        await playing
        assert await waiting
        assert "errorstat_TRYAGAIN" in source.client.info("errorstats")
        await assert_intact(store, [fight])


async def test_a_move_that_stalls_is_retried_for_a_bounded_time(own_cluster, monkeypatch):
    monkeypatch.setattr(servers, "RETRY_SECONDS", 0.3)
    async with opened(own_cluster.url, prefix="stalled") as store:
        fight = Fight(store)
        await fight.add()
        move = own_cluster.move_slot(slot_of(store, "alley"))
        next(move), next(move)
        with pytest.raises(StoreUnavailable, match="moving"):
            await fight.add()
        list(move)
        await fight.add()
        await assert_intact(store, [fight])


async def test_a_killed_cluster_node_comes_back_with_its_fights(own_cluster):
    async with opened(own_cluster.url, prefix="killed") as store:
        fight = Fight(store)
        await fight.add(2)
        node = own_cluster.owner(slot_of(store, "alley"))
        node.kill()
        with pytest.raises(StoreUnavailable):
            await store.ping()
        node.start()
        await insist(fight, 2)
        await assert_intact(store, [fight])


async def test_the_store_follows_a_failover_to_a_replica():
    with RedisCluster(repl_diskless_sync_delay=0) as cluster:
        primary = cluster.nodes[0]
        [replica] = cluster.add_replicas([primary])
        async with opened(cluster.url, replicas=0) as store:
            fights = [Fight(store, str(n)) for n in range(12)]
            await asyncio.gather(*(insist(fight, 2) for fight in fights))
            eventually(lambda: offset(replica) == offset(primary))
            primary.kill()
            replica.client.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")
            await asyncio.gather(*(insist(fight, 2) for fight in fights))
            await assert_intact(store, fights)


async def test_a_command_that_cannot_be_packed_fails_alone(store):
    words = (b"first", None, b"last")
    calls = (store.servers.call(0, (b"ECHO", word)) for word in words)
    first, unpackable, last = await asyncio.gather(*calls, return_exceptions=True)
    assert (first, type(unpackable), last) == (b"first", DataError, b"last")
