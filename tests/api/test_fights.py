from concurrent.futures import ThreadPoolExecutor
from random import Random

import msgpack
import pytest

from tests.random_fights import RULESETS, random_setup
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.audit.verify import verify_bundle

MSGPACK = {"Content-Type": "application/msgpack", "Accept": "application/msgpack"}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == response.status_code
    assert body["detail"]
    return response.status_code, body["code"]


def test_the_same_body_creates_an_encounter_once_and_another_body_is_refused(api):
    first = api.put("/v1/encounters/alley", json=duel())
    reordered = dict(reversed(duel().items()))
    again = api.put("/v1/encounters/alley", json=reordered)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["state"] == again.json()["state"]
    assert problem(api.put("/v1/encounters/alley", json=duel({"st": 11}))) == (409, "exists")


@pytest.mark.parametrize("backend", ["redis"])
@pytest.mark.parametrize(
    ("written", "id"), [("a%20b", "a b"), ("%7Bx%7D:1", "{x}:1"), ("a%2541", "a%41"), ("é", "é")]
)
def test_an_id_is_the_text_that_the_path_spells(api, written, id):
    assert api.create(written, duel())["state"]["id"] == id


@pytest.mark.parametrize("tail", ["", "/options", "/events", "/timeline", "/bundle", "/tokens"])
@pytest.mark.parametrize("backend", ["redis"])
def test_an_encounter_that_does_not_exist_is_not_found(api, tail):
    assert problem(api.get(f"/v1/encounters/nowhere{tail}")) == (404, "not_found")


def test_a_prompt_offers_commands_that_can_be_posted_as_they_are(api):
    fight = api.fight("alley", duel())
    pending = fight.send(GRAPPLE)["state"]["pending"]
    assert (pending["actor"], pending["kind"], pending["default"]) == ("bo", "defense", "decline")
    assert fight.options(actor="bo") == [option["command"] for option in pending["options"]]
    assert fight.options(actor="ana") == []
    assert problem(fight.post(PASS)) == (409, "awaiting_answer")

    state = fight.send(pending["options"][-1]["command"])["state"]
    assert state["pending"] is None
    hold = {"holder": "ana", "held": "bo", "state": "grappled", "part": "torso"}
    assert state["holds"] == [hold | {"hands": ["right_arm", "left_arm"]}]


def test_every_past_state_can_be_read_at_its_version(api):
    fight = api.fight("alley", duel())
    states = [fight.send(command)["state"] for command in [PASS] * 40 + [GRAPPLE, DECLINE]]
    for state in states[::3] + states[-2:]:
        assert fight.read(at=state["version"]) == state
    assert problem(fight.get(at=states[-1]["version"] + 1)) == (404, "not_found")
    assert problem(fight.get(at=0)) == (400, "invalid")


def test_a_retry_gets_its_recorded_reply_though_the_fight_has_moved_on(api):
    fight = api.fight("alley", duel())
    first = fight.send(GRAPPLE, key="k")
    assert fight.send(GRAPPLE, key="k") == first  # Not awaiting_answer.
    fight.send(DECLINE)
    fight.send({"action": "end"})
    assert fight.send(GRAPPLE, key="k") == first  # Not ended.


def test_a_key_belongs_to_one_body_one_caller_and_one_encounter(api):
    fight, other = api.fight("alley", duel()), api.fight("yard", duel())
    first = fight.send(PASS, key="k")
    assert problem(fight.post(GRAPPLE, key="k")) == (422, "key_reused")
    assert fight.seen_by("player", "ana").send(PASS, key="k")["events"] != first["events"]
    assert other.send(GRAPPLE, key="k")["state"]["pending"]


def test_a_refusal_does_not_use_up_its_key(api):
    fight = api.fight("alley", duel())
    assert problem(fight.post(DECLINE, key="k")) == (409, "not_allowed")
    fight.send(GRAPPLE)
    assert fight.send(DECLINE, key="k")["state"]["holds"]


def test_one_key_sent_many_times_at_once_rolls_once(api):
    fight = api.fight("alley", duel())
    command = {"actor": "ana", "action": "grapple", "target": "bo"}
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: fight.send(command, key="k"), range(8)))
    assert all(reply == replies[0] for reply in replies)
    assert [event["type"] for event in fight.events()].count("roll") == 1


@pytest.mark.parametrize("backend", ["redis"])
def test_messagepack_goes_both_ways(api):
    created = api.put("/v1/encounters/alley", content=msgpack.packb(duel()), headers=MSGPACK)
    assert created.headers["content-type"] == "application/msgpack"
    path = "/v1/encounters/alley/commands"
    reply = msgpack.unpackb(api.post(path, content=msgpack.packb(GRAPPLE), headers=MSGPACK).content)
    assert reply["state"] == api.get("/v1/encounters/alley").json()
    timeline = "/v1/encounters/alley/timeline"
    assert msgpack.unpackb(api.get(timeline, headers=MSGPACK).content) == api.get(timeline).json()
    refusal = api.post(path, content=msgpack.packb(PASS), headers=MSGPACK)
    assert msgpack.unpackb(refusal.content)["code"] == "awaiting_answer"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_fight_is_played_from_the_options_alone_with_real_dice(api, ruleset):
    random = Random(ruleset)
    setup = random_setup(ruleset, random, size=2, turns="ordered", end_when="last_team")
    fight = api.fight("alley", setup)
    state = fight.state
    for _ in range(120):
        if state["status"] == "ended":
            break
        command = random.choice(fight.options() or [{"action": "end_round"}])
        state = fight.send(command)["state"]
    else:
        state = fight.send({"action": "end"})["state"]
    assert [event["seq"] for event in fight.events()] == list(range(1, state["version"] + 1))
    report = verify_bundle(fight.get("/bundle").content)
    assert report.ok, report.failure


@pytest.mark.parametrize("backend", ["redis"])
def test_the_accept_header_is_read_with_its_weights_and_in_any_letter_case(api):
    api.create("alley", duel())
    for accept, kind in {
        "Application/MsgPack": "msgpack",
        "application/json;q=0.1, application/msgpack": "msgpack",
        "application/msgpack, application/json": "msgpack",
        "application/json, application/msgpack": "json",
        "application/msgpack; q=0, */*": "json",
    }.items():
        reply = api.get("/v1/encounters/alley", headers={"Accept": accept})
        assert reply.headers["content-type"] == f"application/{kind}", accept


@pytest.mark.parametrize("backend", ["redis"])
def test_a_messagepack_extension_in_a_joiners_sheet_is_invalid(api):
    fight = api.fight("alley", duel())
    join = {"action": "join", "combatant": {"id": "cy", "sheet": {"st": msgpack.ExtType(5, b"x")}}}
    headers = {"Content-Type": "application/msgpack"}
    reply = api.post(f"{fight.path}/commands", content=msgpack.packb(join), headers=headers)
    assert reply.json()["code"] == "invalid"


@pytest.mark.parametrize("backend", ["redis"])
def test_a_pause_does_not_change_what_others_are_told_during_a_prompt(api):
    fight = api.fight("alley", duel())
    fight.send(GRAPPLE)
    fight.send({"action": "pause"})
    assert fight.post(PASS).json()["code"] == "awaiting_answer"
    assert fight.post(DECLINE).json()["code"] == "not_allowed"
