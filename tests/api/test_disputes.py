import time
from random import Random

import msgspec
import pytest

from tests.random_fights import random_setup
from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.audit.receipts import Receipt
from tussle.audit.verify import verify_bundle

on_redis = pytest.mark.parametrize("backend", ["redis"])


def found(api, **query):
    return [each["id"] for each in checked(api.get("/v1/encounters", params=query))["encounters"]]


def test_fights_are_found_by_combatant_ruleset_status_time_and_label(api):
    created = []
    for id, setup in {
        "first": duel(labels={"match": "M-17", "player": "p1"}),
        "second": duel(labels={"match": "M-18", "player": "p1"}),
        "third": random_setup("opposed", Random(1)),
    }.items():
        created.append(api.create(id, setup)["state"]["at"])
        time.sleep(0.002)
    RemoteFight(api, "second").send({"action": "end"})

    assert found(api) == ["third", "second", "first"]
    assert found(api, combatant="ANA") == found(api, label="player:p1") == ["second", "first"]
    assert found(api, ruleset="opposed") == found(api, since=created[2]) == ["third"]
    assert found(api, status="ended") == found(api, q="m-18") == ["second"]
    assert found(api, combatant="bo", status="active") == found(api, until=created[1]) == ["first"]
    assert found(api, until="2020-01-01") == found(api, q="nobody") == []
    page = checked(api.get("/v1/encounters?limit=2"))
    assert found(api, cursor=page["cursor"]) == ["first"]
    assert api.get("/v1/encounters?since=yesterday").json()["code"] == "invalid"


@on_redis
def test_the_timeline_shows_each_rolls_arithmetic(api):
    fight = api.fight("alley", duel())
    fight.send(GRAPPLE | {"part": "neck"})
    [line] = [line for line in fight.read("/timeline")["lines"] if line["type"] == "roll"]
    assert "DX 12, neck -3 = 9; scripted 10; miss" in line["text"]


def test_a_refused_command_is_kept_outside_the_stream_with_its_time_and_reason(api):
    fight = api.fight("alley", duel())
    before = time.time() * 1000
    refusal = fight.seen_by("player", "bo").post({"actor": "bo", "action": "dodge"}).json()
    [kept] = fight.read("/refusals")["refusals"]
    assert (kept["code"], kept["detail"]) == ("not_allowed", refusal["detail"])
    assert kept["command"] == {"actor": "bo", "action": "dodge"}
    assert before - 1 <= kept["at"] <= time.time() * 1000
    assert kept["version"] == fight.state["version"] == 2
    assert kept["late_by_ms"] is None


@on_redis
def test_a_dodge_that_came_too_late_is_shown_as_late(api):
    fight = api.fight("alley", duel(prompt_seconds=0.05))
    dodge = fight.send(GRAPPLE)["state"]["pending"]["options"][0]["command"]
    time.sleep(0.3)
    assert fight.post(dodge).json()["code"] == "stale_version"
    [kept] = fight.read("/refusals")["refusals"]
    assert kept["late_by_ms"] >= 200
    assert any("Time ran out" in line["text"] for line in fight.read("/timeline")["lines"])


@on_redis
def test_a_correction_after_the_end_is_a_new_event_and_the_fight_still_verifies(api):
    fight = api.fight("alley", duel())
    fight.send({"action": "end"})
    before = fight.events()
    ruling = {"action": "correct", "author": "Desk 2", "reason": "Bo lost his connection."}
    reply = fight.seen_by("moderator").send(ruling | {"winner": "bo"})
    assert reply["state"]["winner"] == "bo"
    assert fight.events() == before + reply["events"]
    assert fight.read("/verification")["ok"]


def test_a_fork_at_a_prompt_takes_another_answer_and_leaves_the_original_alone(api):
    fight = api.fight("alley", duel())
    asked = fight.send(GRAPPLE)["state"]["version"]
    original = fight.send(DECLINE)["state"]
    moderator = fight.seen_by("moderator")
    forked = moderator.post({"id": "what-if", "at": asked}, tail="/forks")
    assert forked.status_code == 201

    copy = RemoteFight(api, "what-if", forked.json()["token"])
    assert copy.events()[0]["data"]["seed_hash"] != fight.events()[0]["data"]["seed_hash"]
    parried = copy.send({"actor": "bo", "action": "parry", "rolls": {"bo.defense": 4}})
    assert parried["state"]["holds"] == []
    assert fight.state == original
    assert copy.read("/verification")["ok"]
    assert moderator.post({"id": "what-if", "at": asked}, tail="/forks").status_code == 200
    assert moderator.post({"id": "what-if", "at": 1}, tail="/forks").json()["code"] == "exists"


@on_redis
def test_a_finished_fight_is_decided_again_under_another_house_rule(api):
    fighters = [{"id": id, "sheet": {"level": 1, "attacks": 2, "hp": 20}} for id in ("ana", "bo")]
    fight = api.fight(
        "alley", {"ruleset": "d20", "options": {"turns": "free"}, "combatants": fighters}
    )
    rolls = {"ana.attack": 12, "bo.defense": 12, "ana.damage": 2}
    fight.send({"actor": "ana", "action": "strike", "target": "bo", "rolls": rolls})
    [tie] = [
        e for e in fight.send({"actor": "bo", "action": "dodge"})["events"] if e["type"] == "roll"
    ][:1]
    fight.send({"action": "end"})
    assert (
        checked(fight.post({"options": {"ties": "defender"}}, tail="/redecisions"))["seq"]
        == tie["seq"]
    )
    assert checked(fight.post({"options": {}}, tail="/redecisions"))["seq"] is None
    patched = checked(fight.post({"content": {"statuses": {"blessed": {}}}}, tail="/redecisions"))
    assert patched["summary"] == "With this content the fight goes exactly the same way."


@on_redis
def test_receipts_outlive_a_rotation_and_a_restart_and_all_workers_share_the_key(redis_url):
    with serving(redis_url, api_key=KEY) as one, serving(redis_url, api_key=KEY) as other:
        fight = one.fight("alley", duel())
        receipts = [fight.send(PASS)["receipt"], RemoteFight(other, "alley").send(PASS)["receipt"]]
        assert receipts[0]["key"] == receipts[1]["key"]
        keys = checked(other.post("/v1/keys/rotations"))["keys"]
        [new] = [key["id"] for key in keys if key["current"]]
        assert new != receipts[0]["key"]
        eventually(lambda: checked(one.put(fight.path, json=duel()))["receipt"]["key"] == new)
        receipts.append(fight.send(PASS)["receipt"])

    with serving(redis_url, api_key=KEY) as restarted:
        fight = RemoteFight(restarted, "alley")
        assert checked(restarted.get("/v1/keys"))["keys"] == keys
        typed = msgspec.convert(receipts, list[Receipt])
        assert verify_bundle(fight.get("/bundle").content, typed).ok
        forged = receipts[0] | {"head": "0" * 64}
        assert checked(fight.post({"receipts": receipts}, tail="/verification"))["ok"]
        assert not checked(fight.post({"receipts": [forged]}, tail="/verification"))["ok"]


@on_redis
def test_an_id_stays_text_in_the_name_of_its_bundle(api):
    fight = api.fight("a%22%0D%0Ab", duel())
    disposition = fight.get("/bundle").headers["content-disposition"]
    assert disposition == 'attachment; filename="a___b.bundle.json"'
