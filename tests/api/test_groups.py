import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import PASS, duel
from tussle import limits
from tussle.service.process.settings import Policy

STATS = "/v1/groups/stats"
one_backend = pytest.mark.parametrize("backend", ["redis"])


def read(api, consumer="one", **more):
    return checked(api.post(f"{STATS}/reads", json={"consumer": consumer, **more}))["deliveries"]


def settle(api, how, deliveries):
    ids = [each["id"] for each in deliveries]
    return checked(api.post(f"{STATS}/{how}", json={"ids": ids}))["count"]


def lag(api):
    return checked(api.get(STATS))["lag"]


def test_a_group_delivers_a_fight_in_order_to_one_consumer_until_it_is_acknowledged(api):
    fight = api.fight("alley", duel())
    assert [api.put(STATS, json={}).status_code for _ in range(2)] == [201, 200]
    assert api.put(STATS, json={"max_attempts": 2}).json()["code"] == "exists"
    first = read(api)
    fight.send(PASS)
    assert read(api, "two") == []
    assert lag(api) == {"events": len(fight.events()), "pending": 1, "dead": 0, "expired": False}

    assert [settle(api, "acks", first) for _ in range(2)] == [1, 0]
    second = read(api, "two")
    assert [event for each in first + second for event in each["events"]] == fight.events()
    settle(api, "acks", second)
    assert [group["lag"]["events"] for group in checked(api.get("/v1/groups"))["groups"]] == [0]
    assert api.delete(STATS).status_code == 204
    assert api.get(STATS).status_code == 404


def test_a_delivery_comes_again_until_it_is_a_dead_letter_to_retry_or_discard(api):
    api.create("alley", duel())
    api.put(STATS, json={"visibility": 0.05, "max_attempts": 2})
    assert [read(api, wait=5)[0]["attempt"] for _ in range(2)] == [1, 2]
    assert read(api, wait=0.2) == []
    dead = checked(api.get(f"{STATS}/dead-letters"))["deliveries"]
    assert [each["events"][0]["type"] for each in dead] == ["created"]

    assert settle(api, "dead-letters/retries", dead) == 1
    for _ in range(2):
        settle(api, "releases", read(api, wait=5))
    assert (read(api, wait=0.2), lag(api)["dead"]) == ([], 1)
    assert settle(api, "dead-letters/discards", dead) == 1
    assert lag(api)["dead"] == 0


@one_backend
def test_a_waiting_read_gets_only_the_types_of_its_group_from_its_start(api):
    api.fight("before", duel()).send({"action": "end"})
    api.put(STATS, json={"start": "end", "types": ["ended"]})
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(read, api, wait=20)
        time.sleep(0.1)
        api.fight("after", duel()).send({"action": "end"})
        [delivery] = waiting.result()
    assert [(e["encounter"], e["type"]) for e in delivery["events"]] == [("after", "ended")]


@one_backend
def test_a_group_holds_back_trimming_and_is_named_for_it(redis_url, caplog):
    with serving(redis_url, api_key=KEY, retention=Policy(feed_age=1), sweep_seconds=0.1) as api:
        api.put(STATS, json={})
        fight = api.fight("alley", duel())
        eventually(lambda: "Trimming is held back by group stats" in caplog.text)
        done = checked(api.post("/v1/sweeps", json={"feed_age": 0}))
        assert (done["trimmed"], done["held_back_by"]) == (0, ["group stats"])
        eventually(lambda: 'tussle_group_holds_back{group="stats"} 1' in api.get("/metrics").text)
        [delivery] = read(api)
        assert delivery["events"] == fight.events()
        settle(api, "acks", [delivery])
        assert checked(api.post("/v1/sweeps", json={"feed_age": 0}))["held_back_by"] == []
        assert checked(api.get("/v1/feed"))["events"] == []


def test_a_full_store_names_the_group_that_holds_it_back_and_lets_it_read_on(own_redis):
    with serving(own_redis.url, api_key=KEY) as api:
        api.put(STATS, json={})
        fight = api.fight("alley", duel())
        own_redis.client.config_set("maxmemory", 1)
        assert checked(api.post("/v1/sweeps", json={"feed_age": 0}))["trimmed"] == 0
        assert "held back by group stats" in fight.post(PASS).json()["detail"]
        assert settle(api, "acks", read(api)) == 1
        assert checked(api.post("/v1/sweeps", json={"feed_age": 0}))["trimmed"] > 0
        assert "held back" not in fight.post(PASS).json()["detail"]


@one_backend
def test_a_group_gets_one_result_for_a_fight_that_was_copied(api):
    api.put(STATS, json={})
    api.fight("alley", duel(end_when="last_team")).send({"action": "surrender", "actor": "bo"})
    checked(api.post("/v1/encounters/alley/forks", json={"id": "what-if", "at": 1}))
    RemoteFight(api, "what-if").send({"action": "surrender", "actor": "ana"})
    events = [event for each in read(api) for event in each["events"]]
    assert [(e["encounter"], e["data"]["winner"]) for e in events if e["type"] == "result"] == [
        ("alley", "ana")
    ]
    assert lag(api)["events"] == len(events)


@one_backend
def test_a_consumer_that_releases_whatever_it_gets_makes_no_dead_letter_at_once(api):
    api.put(STATS, json={})
    api.create("alley", duel())
    assert settle(api, "releases", read(api)) == 1
    assert read(api, wait=0.3) == []
    settle(api, "releases", again := read(api, wait=20))
    assert (again[0]["attempt"], read(api, wait=1.2), lag(api)["dead"]) == (2, [], 0)


@one_backend
def test_a_group_that_gets_forks_keeps_them_when_a_request_says_nothing_of_them(api):
    assert api.put(STATS, json={"forks": True}).status_code == 201
    assert checked(api.put(STATS, json={}))["forks"] is True
    assert api.put(STATS, json={"forks": False}).json()["code"] == "exists"


@one_backend
def test_bad_requests_name_their_fault_and_make_no_group(api, monkeypatch):
    monkeypatch.setattr(limits, "GROUPS", 1)
    assert api.put(STATS, json={}).is_success
    for method, path, body, named in [
        ("PUT", "/v1/groups/more", {}, "at most 1 groups"),
        ("PUT", STATS, {"types": ["damge"]}, "damage"),
        ("PUT", STATS, {"types": []}, "types"),
        ("PUT", STATS, {"visibility": 0}, "visibility"),
        ("GET", "/v1/groups/a:{b}", None, "name"),
        ("POST", f"{STATS}/reads", {}, "consumer"),
        ("POST", f"{STATS}/acks", {"ids": ["nonsense"]}, "nonsense"),
    ]:
        reply = api.request(method, path, json=body)
        assert reply.is_client_error and named in reply.json()["detail"]
    assert len(checked(api.get("/v1/groups"))["groups"]) == 1
