from tests.events.store.fights import Fight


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


async def test_the_first_setting_stands_until_it_is_replaced_knowingly(store):
    settings = store.settings
    assert await settings.get("key") is None
    assert not await settings.compare_and_set("key", b"zero", b"one")
    assert await settings.set_if_absent("key", b"one") == b"one"
    assert await settings.set_if_absent("key", b"two") == b"one"
    assert not await settings.compare_and_set("key", None, b"two")
    assert await settings.compare_and_set("key", b"one", b"three")
    assert await settings.get("key") == b"three"
