"""A consumer gets a result for each real fight: under any version of the rules, archived or not."""

import shutil

import pytest

from tests.receivers import Receiver
from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import duel
from tussle.errors import NotAllowed
from tussle.subscribers import Projection, connect

pytestmark = pytest.mark.parametrize("backend", ["redis"])

CORRECT = {"action": "correct", "author": "Desk 2", "reason": "Foul."}


class Wins(Projection):
    name, types = "wins", {"result"}

    def fold(self, document, encounter, event):
        assert event.fact.labels == {"match": encounter}
        return event.fact.winner

    def scores(self, document):
        return {"wins": {document: 1}}


class WinsAgain(Wins):
    version = 2


class Newcomer(Wins):
    name = "newcomer"


def won_by_ana(api, id, version=None):
    setup = duel(labels={"match": id}, end_when="last_team")
    fight = api.fight(id, setup | ({"ruleset_version": version} if version else {}))
    fight.send(CORRECT | {"target": "ana", "pools": {"hp": 3}})
    fight.send({"action": "surrender", "actor": "bo"})
    return fight


def results_in(events):
    return [event["data"] for event in events if event["type"] == "result"]


def archive_all(api):
    return checked(api.post("/v1/sweeps", json={"feed_age": 0, "archive_after": 0}))["archived"]


async def wins(subscriber, projection):
    model = subscriber.read_model(projection)
    await model.catch_up()
    return await model.top("wins")


@pytest.mark.parametrize("version", [1, None])
@pytest.mark.parametrize("types", [None, ["result"]])
def test_every_way_of_reading_gives_the_result_and_each_revision_once(api, version, types):
    fight = won_by_ana(api, "alley", version)
    expected = [fight.read("/result")]
    fight.send({"action": "note", "author": "Desk 2", "reason": "Looking."})
    fight.send(CORRECT | {"winner": "bo"})
    expected.append(fight.read("/result"))
    assert [(e["revision"], e["winner"], e["labels"]) for e in expected] == [
        (1, "ana", {"match": "alley"}),
        (2, "bo", {"match": "alley"}),
    ]

    for limit in (1, 100):
        query, events = {"limit": limit} | ({"type": types} if types else {}), []
        while (page := checked(api.get("/v1/feed", params=query)))["events"]:
            events, query = events + page["events"], query | {"cursor": page["cursor"]}
        assert results_in(events) == expected
    if not types:
        assert [each for each in events if version is None or each["type"] != "result"] == (
            fight.events()
        )

    checked(api.put("/v1/groups/pay", json={"types": types}))
    read = checked(api.post("/v1/groups/pay/reads", json={"consumer": "a"}))["deliveries"]
    assert [event for each in read for event in each["events"]] == events
    with Receiver() as receiver:
        hook = {"url": receiver.url, "types": types, "start": "oldest"}
        checked(api.put("/v1/webhooks/pay", json=hook))
        eventually(lambda: receiver.events_of("alley") == events)


def test_an_earlier_releases_dead_letter_has_its_result_once_the_fight_is_archived(
    redis_url, shared_redis, tmp_path
):
    with serving(redis_url, api_key=KEY, archive=tmp_path) as api:
        result = won_by_ana(api, "alley", version=1).read("/result")
        api.put("/v1/groups/pay", json={"types": ["result"], "max_attempts": 1, "visibility": 0.01})
        for _ in range(2):
            api.post("/v1/groups/pay/reads", json={"consumer": "a", "wait": 0.2})
        [kept] = shared_redis.client.keys("*:kept:pay:*")
        shared_redis.client.delete(kept)
        shared_redis.client.hset(kept.replace(b":kept:", b":lost:"), "unkept", "")
        assert archive_all(api) == 1
        [letter] = checked(api.get("/v1/groups/pay/dead-letters"))["deliveries"]
        assert results_in(letter["events"]) == [result]


async def test_a_new_version_and_a_new_projection_count_the_archived_fights(redis_url, tmp_path):
    with serving(redis_url, api_key=KEY, archive=tmp_path) as api:
        async with connect(redis_url) as subscriber:
            assert await wins(subscriber, Wins()) == []
            won_by_ana(api, "old", version=1).send(CORRECT | {"winner": "bo"})
            won_by_ana(api, "head:{x}:head:")
            assert await wins(subscriber, Wins()) == [("ana", 1), ("bo", 1)]
            won_by_ana(api, "unseen")
            assert archive_all(api) == 3
            won_by_ana(api, "recent", version=1)
            checked(api.post("/v1/encounters/recent/forks", json={"id": "copy", "at": 1}))
            RemoteFight(api, "copy").send({"action": "surrender", "actor": "ana"})
            for projection in (Wins(), WinsAgain(), Newcomer()):
                assert await wins(subscriber, projection) == [("ana", 3), ("bo", 1)]


async def test_without_the_files_a_rebuild_is_refused_unless_it_loses_nothing(
    redis_url, tmp_path, monkeypatch
):
    with serving(redis_url, api_key=KEY, archive=tmp_path / "there") as api:
        async with connect(redis_url) as subscriber:
            won_by_ana(api, "alley")
            assert await wins(subscriber, Wins()) == [("ana", 1)]
            assert archive_all(api) == 1
            shutil.move(tmp_path / "there", tmp_path / "here")
            model = subscriber.read_model(Wins())
            await model.rebuild()
            for call in (subscriber.read_model(WinsAgain()).run(), wins(subscriber, Newcomer())):
                with pytest.raises(NotAllowed, match="1 of the archived fights, such as 'alley'"):
                    await call
            assert await model.top("wins") == [("ana", 1)]

            won_by_ana(api, "yard")
            api.post("/v1/sweeps", json={"feed_age": 0})
            with pytest.raises(NotAllowed):  # It fell behind, so its documents may be stale.
                await model.catch_up()
        monkeypatch.setenv("TUSSLE_ARCHIVE", str(tmp_path / "here"))
        async with connect(redis_url) as subscriber:
            assert await wins(subscriber, WinsAgain()) == [("ana", 2)]
