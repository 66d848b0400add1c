"""An older store is upgraded whole, and an older release can no longer use it."""

import json
import re
from pathlib import Path

import pytest
from redis import ResponseError

from tests.events.store.fights import Fight, opened
from tests.released import keyspace
from tests.services import KEY, serving
from tests.setups import duel
from tussle.errors import Archived, Invalid
from tussle.events.store import Store
from tussle.service.callers.token_records import TokenRecords

RELEASED = sorted(Path(__file__).parents[2].glob("released/0.[12].0/store/redis.json"))
BRACED = "{3f2a}:}{"


def as_layout_1(client):
    """Gives the keys of one server the names and types that they had in layout 1."""
    for key in client.keys("*"):
        old = key.translate(bytes.maketrans(b"\xfe\xff", b"{}")).removesuffix(b".2")
        if old != key:
            client.rename(key, old)
    for key in client.keys("*:seed:*"):
        client.set(key, client.hget(key, "seed"))
    for key in client.keys("tussle:setting:layout"):
        client.set(key, "1:16")


@pytest.mark.parametrize("dump", RELEASED, ids=lambda path: path.parts[-3])
async def test_an_older_release_cannot_open_load_append_follow_or_check_a_token(dump, own_redis):
    client = own_redis.client
    keyspace.load(client, json.loads(dump.read_text()))
    client.config_set("maxmemory", 1)  # Only a service that has started can empty a full Redis.
    async with opened(own_redis.url) as store:
        roots = [each.root for each in store.keys.partitions]
    assert not client.get("tussle:setting:layout").startswith(b"1:")
    tokens, seeds = client.keys("tussle:token:*"), client.keys("*:seed:*")
    assert tokens and seeds
    # Their appends, sweeps and readers all begin with the first of these.
    old = [("XREVRANGE", root + b"feed", "+", "-") for root in roots]
    old += [("ZRANGEBYSCORE", root + b"due", 0, 1) for root in roots]
    old += [("HGETALL", root + b"damaged") for root in roots]
    old += [("GET", key) for key in seeds]  # As they load a fight.
    for command in old + [("HGET", key, "record") for key in tokens]:
        with pytest.raises(ResponseError, match="WRONGTYPE"):
            client.execute_command(*command)


async def test_a_store_of_a_later_layout_is_refused(own_redis):
    own_redis.client.set("tussle:setting:layout", "99:16")
    with pytest.raises(Invalid, match="Upgrade Tussle"):
        await Store.open(own_redis.url)


async def test_an_older_token_keeps_its_expiry_and_can_no_longer_be_evicted(own_redis):
    client, expiry = own_redis.client, 4_000_000_000_123
    client.set("tussle:setting:layout", "1:16")
    client.hset("tussle:token:a", mapping={"record": "A:a", "index": "tussle:tokens"})
    client.zadd("tussle:tokens", {"a": expiry})
    for key in ("tussle:token:a", "tussle:tokens"):
        client.pexpireat(key, expiry)
    async with opened(own_redis.url) as store:
        assert client.info("keyspace")["db0"]["expires"] == 0
        store.clock.now_ms = lambda: expiry - 1
        assert await TokenRecords(store).list() == {"a": b"A:a"}
        store.clock.now_ms = lambda: expiry
        assert await TokenRecords(store).get("a") is None


@pytest.mark.parametrize("backend", ["redis", "cluster"])
async def test_older_fights_with_braces_go_on_even_after_an_upgrade_that_was_cut_short(
    request, backend, redis_url
):
    async with opened(redis_url) as store:
        fights = [Fight(store, f"{BRACED}{n}") for n in range(8)]
        gone = Fight(store, "{archived}")
        await gone.add(ended_at=1)
        await store.retention.trim(events_per_partition=0)
        await store.retention.remove(gone.name, gone.version, gone.head)
        for fight in fights:
            await fight.add(2, seed=b"seed", snapshot=(2, b"state"))
            await store.refusals.add(fight.name, b"refused")
    servers = request.getfixturevalue(f"shared_{backend}")
    for node in getattr(servers, "nodes", [servers]):
        as_layout_1(node.client)
    for _ in range(2):
        async with opened(redis_url) as store:
            for fight in fights:
                fight.store = store
                await fight.add()
                loaded = await store.load(fight.name)
                assert (loaded.seed, loaded.snapshot) == (b"seed", (2, b"state"))
                assert await store.read(fight.name) == fight.payloads
                assert await store.refusals.list(fight.name) == [b"refused"]
            with pytest.raises(Archived):
                await store.head(gone.name)
            assert await store.settings.compare_and_set("layout", b"2:16", b"1:16")


@pytest.mark.parametrize("backend", ["redis"])
def test_a_keys_first_and_last_pair_of_braces_are_the_same(redis_url, shared_redis):
    """Redis Cloud shards by the last pair, and a Cluster by the first."""
    with serving(redis_url, api_key=KEY) as api:
        fight = api.fight(BRACED, duel())
        assert fight.seen_by("player", "ana").post({"action": "end"}).is_error
        assert fight.send({"action": "end"})["state"]["id"] == BRACED
    keys = shared_redis.client.keys()
    assert sum(b"3f2a" in key for key in keys) >= 4
    assert all(re.fullmatch(rb"[^{}]*(\{[^{}]+\})?[^{}]*", key) for key in keys)
