"""A fight whose stream cannot be read is named, and stops nothing for the others."""

import asyncio
import json

import msgpack
import pytest

from examples.leaderboard import Leaderboard
from tests.api.test_events import STREAM
from tests.cli import test_maintenance
from tests.cli.test_maintenance import won_by_ana
from tests.events.store.fights import Fight
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import PASS, duel
from tussle.errors import Archived, StoreUnavailable
from tussle.events.codec import event_hash
from tussle.events.subscriptions import Feed
from tussle.service.playing.encounters import Encounters
from tussle.subscribers import Group, connect

pytestmark = pytest.mark.parametrize("backend", ["redis"])

tussle = test_maintenance.tussle


def rewrite(client, key, seq, change):
    entries = client.xrange(key)
    client.delete(key)
    for n, (id, fields) in enumerate(entries, 1):
        client.xadd(key, fields | {b"e": change(fields[b"e"])} if n == seq else fields, id)


HARMS = {
    "truncated": lambda client, key: rewrite(client, key, 4, lambda payload: payload[:-3]),
    "hole": lambda client, key: client.xdel(key, "4-0"),
    "deleted": lambda client, key: client.delete(key),
    "headless": lambda client, key: rewrite(client, key, 1, lambda payload: b"\xc1"),
}


@pytest.fixture
def api(redis_url, tmp_path):
    """It has three ended fights of the same length, and a group with dead letters of all."""
    with serving(redis_url, api_key=KEY) as api:
        checked(api.put("/v1/groups/dead", json={"max_attempts": 1}))
        for id in ("before", "hurt", "later"):
            won_by_ana(api, id)
        api.bundle = RemoteFight(api, "hurt").get("/bundle").content
        checked(api.post("/v1/groups/dead/releases", json={"ids": ids(read(api, "dead"))}))
        assert read(api, "dead") == []
    with serving(redis_url, api_key=KEY, archive=tmp_path / "archive") as restarted:
        restarted.bundle = api.bundle
        yield restarted


@pytest.fixture
def harm(api, shared_redis):
    [key] = shared_redis.client.keys("*:events:hurt")
    return lambda how: how(shared_redis.client, key)


def read(api, group):
    return checked(api.post(f"/v1/groups/{group}/reads", json={"consumer": "a"}))["deliveries"]


def ids(deliveries):
    return [each["id"] for each in deliveries]


def covered(events, damaged, id):
    given = [event["seq"] for event in events if event["encounter"] == id]
    marked = [
        seq
        for each in damaged
        if each["encounter"] == id
        for seq in range(each["first"], each["last"] + 1)
    ]
    return given, marked


@pytest.mark.parametrize("how", HARMS)
def test_every_reader_gets_a_marker_for_that_fight_and_all_of_the_others(
    api, harm, how, tussle, redis_url, caplog
):
    seqs = [event["seq"] for event in RemoteFight(api, "later").events()]
    assert RemoteFight(api, "hurt").state  # The worker has it in its cache.
    checked(api.get("/v1/encounters"))  # The search has caught up, so it has something to keep.
    harm(HARMS[how])
    checked(api.put("/v1/groups/new", json={}))
    page = checked(api.get("/v1/feed"))
    letters = checked(api.get("/v1/groups/dead/dead-letters"))["deliveries"]
    assert covered([e for each in letters for e in each["events"]], [], "hurt") == (seqs, [])
    deliveries = read(api, "new")
    api.delete("/v1/groups/new")
    events = [event for each in deliveries for event in each["events"]]
    markers = [each["damaged"] for each in deliveries if "damaged" in each]
    for reading in ((page["events"], page["damaged"]), (events, markers)):
        assert covered(*reading, "before") == covered(*reading, "later") == (seqs, [])
        given, marked = covered(*reading, "hurt")
        assert sorted(given + marked) == seqs and 4 in marked
        assert bool(given) == (how in ("truncated", "hole"))
    assert "damaged" not in checked(api.get("/v1/feed", params={"cursor": page["cursor"]}))
    with pytest.raises(StoreUnavailable, match='"hurt" is damaged'):
        RemoteFight(api, "hurt").events()
    with api.stream("GET", "/v1/encounters/hurt/events", headers=STREAM) as refused:
        assert (refused.status_code, json.loads(refused.read())["reason"]) == (503, "damaged")

    assert sum("'hurt' is damaged" in message for message in caplog.messages) == 1
    assert 'tussle_damaged{encounter="hurt"} 1.0' in api.get("/metrics").text
    found = tussle("check", "--redis", redis_url, "--json", status=1)
    assert (found["checked"], list(found["damaged"])) == (3, ["hurt"])
    assert "`tussle check`" in tussle("rebuild", "--redis", redis_url)
    assert len(checked(api.get("/v1/encounters?q=ana"))["encounters"]) == 3
    done = checked(api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0}))
    assert (done["archived"], done["waiting"], list(done["failed"])) == (2, 0, ["hurt"])
    with pytest.raises(Archived):
        tussle("check", "later", "--redis", redis_url)


def test_a_bundle_mends_a_damaged_fight(api, harm, tussle, redis_url, tmp_path):
    events = RemoteFight(api, "hurt").events()
    harm(lambda client, key: rewrite(client, key, 3, lambda p: p.replace(b"bo", b"cy")))
    assert "hash chain breaks before event 4" in tussle("check", "--redis", redis_url, status=1)
    (tmp_path / "hurt.json").write_bytes(api.bundle)
    tussle("restore", "--file", tmp_path / "hurt.json", "--redis", redis_url)
    assert "tussle_damaged_fights 0.0" in api.get("/metrics").text
    assert "Damaged: 0" in tussle("check", "hurt", "--redis", redis_url)
    assert RemoteFight(api, "hurt").events() == events
    assert "feed" in api.post("/v1/encounters/hurt/archivals").json()["detail"]


@pytest.mark.parametrize("how", ["hole", "deleted"])
def test_a_command_that_meets_damage_names_it_though_the_fight_is_cached(
    redis_url, shared_redis, how, caplog
):
    with serving(redis_url) as api:
        fight = api.fight("hurt", duel())
        fight.send(PASS)
        assert api.get("/v1/encounters").is_success  # The search will not be the one to meet it.
        HARMS[how](shared_redis.client, *shared_redis.client.keys("*:events:hurt"))
        refusal = fight.post(PASS).json()
        assert (refusal["code"], refusal["reason"]) == ("store_unavailable", "damaged")
        assert 'tussle_damaged{encounter="hurt"} 1' in api.get("/metrics").text
    assert "'hurt' is damaged" in caplog.text


def test_a_damaged_fight_can_be_forgotten_once_the_feed_has_let_go(api, harm, tussle, redis_url):
    harm(HARMS["deleted"])
    assert "feed" in tussle("forget", "hurt", "--redis", redis_url, status=1)
    checked(api.post("/v1/sweeps", json={"feed_age": 0}))
    done = tussle("forget", "hurt", "later", "nowhere", "--redis", redis_url, "--json", status=1)
    assert (done["forgotten"], list(done["failed"])) == (["hurt"], ["later", "nowhere"])
    assert "checked: 2. Damaged: 0" in tussle("check", "--redis", redis_url)
    assert len(checked(api.get("/v1/groups/dead/dead-letters"))["deliveries"]) == 9
    assert api.put("/v1/encounters/hurt", json=duel()).status_code == 201


def test_a_subscriber_is_told_and_a_projection_that_raises_is_named(api, harm, tussle, redis_url):
    class Fussy(Leaderboard):
        def fold(self, document, encounter, event):
            return {"before": super().fold(document, encounter, event)}[encounter]

    async def subscribe():
        async with connect(redis_url) as subscriber:

            async def handle(encounter, events):
                seen[encounter] = (events[0].round, events[0].fork)
                if len(seen) == 3:
                    await subscriber.stop()

            async def on_trouble(delivery):
                seen[delivery.encounter] = delivery.damaged.detail
                if len(seen) == 3:
                    await subscriber.stop()

            await subscriber.groups.create(Group("results", types=frozenset({"ended"})))
            await subscriber.consume("results", "one", handle, on_trouble=on_trouble)
            model = subscriber.read_model(Fussy())
            await model.catch_up()
            return await model.top("wins")

    seen = {}
    harm(HARMS["deleted"])
    assert asyncio.run(subscribe()) == [("ana", 1)]
    assert seen.pop("hurt").endswith("is missing.")
    assert seen == {"before": (1, False), "later": (1, False)}
    labels = '{encounter="later",projection="leaderboard"}'
    assert f"tussle_projection_stopped{labels} 1.0" in api.get("/metrics").text
    said = tussle("check", "--redis", redis_url, status=1)
    assert "leaderboard stopped at later" in said and "KeyError" in said


@pytest.mark.parametrize("fields", [(1, 1, 0, b"", {"type": "invented"}, b""), (2, "reshaped")])
async def test_an_event_from_a_later_release_waits_for_a_newer_worker(store, fields):
    append = Fight(store).next(seed=b"s" * 32)
    append.payloads = [msgpack.packb(fields)]
    append.new_head = event_hash(append.payloads[0])
    await store.append(append)
    for reading in (Feed(store).read(), Encounters(store, 10).current("alley")):
        with pytest.raises(StoreUnavailable, match="newer Tussle"):
            await reading
    assert await store.retention.damaged.all() == {}
