import asyncio
import time

from tests.events.store.fights import Fight


def in_ms(milliseconds):
    return int(time.time() * 1000) + milliseconds


async def test_only_the_latest_refusals_are_kept_and_the_stream_has_none(store):
    await Fight(store).add()
    records = [b"%d" % (n // 2) for n in range(205)]
    for record in records:
        await store.refusals.add("alley", record)
    assert await store.refusals.list("alley") == records[5:]
    assert len(await store.read("alley")) == 1


async def test_a_fight_that_does_not_exist_collects_no_refusals(store):
    await store.refusals.add("nowhere", b"no")
    assert await store.refusals.list("nowhere") == []


async def test_tokens_are_listed_by_their_scope(store):
    await store.tokens.put("{a}", b"A", "alley", in_ms(60_000))
    await store.tokens.put("b", b"B", "bridge")
    await store.tokens.put("c", b"C")
    assert await store.tokens.get("{a}") == b"A"
    assert await store.tokens.list("alley") == {"{a}": b"A"}
    assert await store.tokens.list() == {"c": b"C"}


async def test_a_deleted_token_is_gone(store):
    await store.tokens.put("a", b"A", "alley")
    assert [await store.tokens.delete("a"), await store.tokens.delete("a")] == [True, False]
    assert await store.tokens.get("a") is None
    assert await store.tokens.list("alley") == {}


async def test_a_token_expires_without_taking_others_off_the_list(store):
    await store.tokens.put("long", b"L", "alley")
    await store.tokens.put("short", b"S", "alley", in_ms(30))
    await asyncio.sleep(0.05)
    assert await store.tokens.get("short") is None
    assert await store.tokens.list("alley") == {"long": b"L"}


async def test_a_token_gets_its_burst_and_then_its_rate(store):
    assert [await store.tokens.admit("a", 0.01, 3) for _ in range(4)] == [True] * 3 + [False]
    assert await store.tokens.admit("b", 50, 1)
    await asyncio.sleep(0.03)
    assert await store.tokens.admit("b", 50, 1)


async def test_the_first_setting_stands_until_it_is_replaced_knowingly(store):
    settings = store.settings
    assert await settings.get("key") is None
    assert not await settings.compare_and_set("key", b"zero", b"one")
    assert await settings.set_if_absent("key", b"one") == b"one"
    assert await settings.set_if_absent("key", b"two") == b"one"
    assert not await settings.compare_and_set("key", None, b"two")
    assert await settings.compare_and_set("key", b"one", b"three")
    assert await settings.get("key") == b"three"
