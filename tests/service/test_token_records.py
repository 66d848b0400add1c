import asyncio

import pytest

from tests.services import KEY, serving
from tests.setups import duel
from tussle.events.wall_clock import now_ms
from tussle.service.callers.access import Caller
from tussle.service.callers.token_records import TokenRecords
from tussle.service.callers.tokens import ServiceTokenRequest, Tokens
from tussle.service.process.settings import Settings


@pytest.fixture
def records(store):
    return TokenRecords(store)


def in_ms(milliseconds):
    return now_ms() + milliseconds


async def test_tokens_are_listed_by_their_scope(records):
    await records.put("{a}", b"A", "alley", in_ms(60_000))
    await records.put("b", b"B", "bridge")
    await records.put("c", b"C")
    assert await records.get("{a}") == b"A"
    assert await records.list("alley") == {"{a}": b"A"}
    assert await records.list() == {"c": b"C"}


async def test_a_deleted_token_is_gone(records):
    await records.put("a", b"A", "alley")
    assert [await records.delete("a", "alley"), await records.delete("a", "alley")] == [True, False]
    assert await records.get("a") is None
    assert await records.list("alley") == {}


async def test_a_token_expires_without_taking_others_off_the_list(records):
    await records.put("long", b"L", "alley")
    await records.put("short", b"S", "alley", in_ms(30))
    await asyncio.sleep(0.05)
    assert await records.get("short") is None
    assert await records.list("alley") == {"long": b"L"}


async def test_a_token_that_expired_a_day_ago_is_deleted_when_its_scope_gets_another(records):
    await records.put("old", b"O", "alley", in_ms(-86_401_000))
    await records.put("recent", b"R", "alley", in_ms(-1000))
    await records.put("new", b"N", "alley")
    assert sorted(await records.ids("alley")) == ["new", "recent"]
    assert not await records.delete("old", "alley")


async def test_a_token_gets_its_burst_and_then_its_rate(records):
    assert [await records.admit("a", 0.01, 3) for _ in range(4)] == [True] * 3 + [False]
    assert await records.admit("b", 50, 1)
    await asyncio.sleep(0.03)
    assert await records.admit("b", 50, 1)


async def test_followers_that_check_one_token_together_share_a_read(store, monkeypatch):
    tokens, reads, get = Tokens(store, Settings()), [], TokenRecords.get
    caller = Caller("consumer", (await tokens.issue(ServiceTokenRequest("consumer")))["id"])
    monkeypatch.setattr(TokenRecords, "get", lambda *args: reads.append(args) or get(*args))
    assert await asyncio.gather(*(tokens.still_valid(caller) for _ in range(50))) == [True] * 50
    assert len(reads) == 1
    await tokens.revoke(caller.id, None)
    assert not await tokens.still_valid(caller)


@pytest.mark.parametrize("backend", ["redis"])
def test_a_fights_tokens_go_when_it_is_archived(redis_url, shared_redis, tmp_path):
    with serving(redis_url, api_key=KEY, archive=tmp_path) as api:
        fight = api.fight("alley", duel())
        spectator = fight.seen_by("spectator")
        fight.send({"action": "end"})
        assert api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0}).json()["archived"]
        assert spectator.get().status_code == 401
        assert shared_redis.client.keys("*token*") == []
