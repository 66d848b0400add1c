import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.services import checked
from tests.setups import PASS, duel
from tussle import limits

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
def test_a_group_behind_a_trim_is_told_so_until_it_skips_the_gap(api):
    fight = api.fight("alley", duel())
    api.put(STATS, json={})
    checked(api.post("/v1/sweeps", json={"feed_age": 0}))
    later = fight.send(PASS)["events"]
    assert api.post(f"{STATS}/reads", json={"consumer": "a"}).json()["code"] == "cursor_expired"
    assert lag(api)["expired"]
    assert not checked(api.post(f"{STATS}/skips"))["lag"]["expired"]
    assert [each["events"] for each in read(api)] == [later]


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
