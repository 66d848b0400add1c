"""What the record says of a refused command is true."""

import time

import msgspec
import pytest

from tests.services import KEY, RemoteFight, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel

DODGE = {"actor": "bo", "action": "dodge"}
KICK = {"actor": "ana", "action": "strike", "target": "bo", "attack": "kick"}
TIMED = {"turns": "ordered", "order": ["ana", "bo"], "prompt_seconds": 3000, "turn_seconds": 500}
ONE_ACTION = {"attacks": 1}


@pytest.fixture(scope="module")
def site():
    with serving(api_key=KEY) as api:
        yield api


class Clock:
    """The referee's. It stands still, so far ahead that no deadline passes by itself."""

    def __init__(self, api):
        self.api, self.now = api, int(time.time() * 1000) + 10**8

    def after(self, seconds, fight):
        """Any command makes the referee take a default that is due."""
        self.now += seconds * 1000
        fight.send({"action": "note", "author": "Test", "reason": "Time passes."})


@pytest.fixture
def clock(site, monkeypatch):
    clock = Clock(site)
    monkeypatch.setattr(site.service.store.clock, "now_ms", lambda: clock.now)
    return clock


@pytest.fixture
def fight(site, clock, request):
    id = request.node.name.replace("[", "").replace("]", "")
    return site.fight(id, duel(ONE_ACTION, ONE_ACTION, **TIMED))


def refused(fight, command):
    problem = fight.post(command).json()
    kept = fight.read("/refusals")["refusals"][-1]
    assert (kept["code"], kept["detail"]) == (problem["code"], problem["detail"])
    assert kept["text"].endswith(problem["detail"])
    return kept


def test_an_answer_in_time_is_not_late_because_an_earlier_turn_timed_out(fight, clock):
    fight.send(GRAPPLE)
    fight.send(DECLINE)
    clock.after(500, fight)
    fight.send(KICK | {"rolls": {"ana.attack": 8}})
    clock.now += 1000
    kept = refused(fight, {"actor": "bo", "action": "retreat_dodge"})
    assert (kept["code"], kept["late_by_ms"], kept["missed"]) == ("not_allowed", None, None)


@pytest.mark.parametrize("named", [False, True])
def test_a_late_answer_is_measured_from_its_own_prompt_past_later_time_outs(fight, clock, named):
    state = fight.send(GRAPPLE)["state"]
    prompt = state["pending"]["id"]
    for seconds in 3000, 500, 500:
        clock.after(seconds, fight)
    clock.now += 11_000
    kept = refused(fight, DODGE | ({"prompt": prompt} if named else {}))
    [asked] = [event["seq"] for event in fight.events() if event["type"] == "prompt"]
    assert kept["late_by_ms"] == 1_011_000
    assert kept["missed"] == {"prompt": prompt, "opened": asked, "closed": state["version"] + 1}
    assert f"It came 1,011 s after time ran out for the prompt at event {asked}." in kept["text"]


@pytest.mark.parametrize("attack", [16, 8], ids=["missed", "asks_again"])
def test_an_answer_that_names_no_prompt_stays_late_after_another_attack(fight, clock, attack):
    fight.send(GRAPPLE)
    clock.after(3000, fight)
    clock.after(500, fight)
    fight.send(KICK | {"rolls": {"ana.attack": attack}})
    assert fight.seen_by("player", "bo").post(DODGE).is_error
    [kept] = fight.read("/refusals")["refusals"]
    assert kept["late_by_ms"] == 500_000
    assert "It names no prompt, and another attack came between." in kept["text"]


def test_an_answer_is_not_laid_to_a_prompt_from_before_the_players_own_last_move(fight, clock):
    fight.send(GRAPPLE)
    clock.after(3000, fight)
    fight.send(PASS | {"actor": "bo"})
    assert refused(fight, DODGE)["missed"] is None


@pytest.mark.parametrize("named", [False, True])
def test_a_late_answer_is_traced_to_its_prompt_however_long_ago_that_was(site, clock, named):
    fight = site.fight(f"long-{named}", duel(prompt_seconds=3000))
    prompt = fight.send(GRAPPLE)["state"]["pending"]["id"]
    clock.after(3002, fight)
    while fight.send({"action": "end_round"})["state"]["version"] < 450:
        pass
    fight.send({"action": "end"})
    kept = refused(fight, DODGE | ({"prompt": prompt} if named else {}))
    assert (kept["code"], kept["late_by_ms"]) == ("ended", 2000)


def test_a_command_that_never_reached_the_rules_leaves_a_trace(site, fight, clock):
    brief = RemoteFight(site, fight.id, site.token("player", fight.id, ["bo"], expires_in=5))
    fight.send(GRAPPLE, key="once")
    clock.now += 6000
    bo = fight.seen_by("player", "bo")
    replies = [
        brief.post(DODGE),
        bo.post(DODGE | {"quickly": True}),
        fight.post(DODGE, key="once"),
        bo.post(DODGE, key="k" * 1000),
        bo.post(DODGE | {"actor": "ana", "quickly": True}),
        bo.post("dodge"),
    ]
    assert [reply.status_code for reply in replies] == [401, 400, 422, 400, 400, 400]
    kept = fight.read("/refusals")["refusals"]
    assert [each["code"] for each in kept] == [reply.json()["code"] for reply in replies]
    assert [each["text"].partition(". Refused.")[0] for each in kept] == [
        *["Bo: dodge"] * 4,
        "Someone: dodge",
        "Someone: unreadable command",
    ]
    assert kept[0]["detail"] == "Its token had expired."


def test_a_token_that_could_never_command_the_fight_leaves_no_trace(site, fight, clock):
    other = site.fight("another", duel())
    tokens = [
        site.token("player", other.id, ["bo"], expires_in=5),
        site.token("spectator", fight.id, expires_in=5),
        site.token("player", fight.id, ["bo"], expires_in=5)[:-4] + "0000",
    ]
    clock.now += 6000
    for token in tokens:
        assert RemoteFight(site, fight.id, token).post(DODGE).status_code == 401
    assert fight.read("/refusals")["refusals"] == []


def test_an_answer_that_a_standing_order_gave_first_is_not_late(fight):
    fight.send({"actor": "bo", "action": "standing_orders", "orders": ["decline"]})
    fight.send(GRAPPLE)
    kept = refused(fight, DODGE)
    assert kept["late_by_ms"] is None
    assert "A standing order had already answered the prompt" in kept["text"]


def test_a_move_after_its_turn_timed_out_is_late_and_one_merely_out_of_turn_is_not(fight, clock):
    assert refused(fight, PASS | {"actor": "bo"})["late_by_ms"] is None
    clock.now += 502_500
    kept = refused(fight, PASS)
    assert (kept["code"], kept["late_by_ms"]) == ("out_of_turn", 2500)
    assert kept["missed"]["prompt"] is None


@pytest.mark.parametrize("backend", ["redis"])
def test_a_refusal_that_release_0_1_0_stored_is_explained_too(
    api, clock, shared_redis, monkeypatch
):
    monkeypatch.setattr(api.service.store.clock, "now_ms", lambda: clock.now)
    fight = api.fight("old", duel(**TIMED))
    fight.send(GRAPPLE)
    clock.now += 3_004_000
    kept = refused(fight, DODGE)
    old = {name: kept[name] for name in ("at", "version", "sender", "command", "code", "detail")}
    [key] = shared_redis.client.keys("*refusals:old")
    stored = msgspec.msgpack.encode(old | {"late_by_ms": None, "text": ""})
    shared_redis.client.lset(key, 0, bytes(6) + stored)
    [read] = fight.read("/refusals")["refusals"]
    assert (kept["reason"], kept["params"]["action"]) == ("no_prompt", "dodge")
    in_english = {"reason": "not_allowed", "params": {"detail": kept["detail"]}}
    assert read["id"] and read == kept | in_english | {"id": read["id"]}
    assert kept["late_by_ms"] == 4000
