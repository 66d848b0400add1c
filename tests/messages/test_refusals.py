"""A refusal has the same reason and parameters wherever it is met."""

import pickle

import pytest

from tests.messages.test_catalogue import say
from tests.services import KEY, checked, serving
from tests.setups import PASS, SHEET, duel
from tussle import Fight, errors
from tussle.client import Client
from tussle.messages import Phrase, render

ANA = {"key": "own.combatant", "params": {"id": "ana", "name": "Ana"}}
BO = {"key": "own.combatant", "params": {"id": "bo", "name": "Bo"}}
GRAB_AN_ARM = {"actor": "ana", "action": "grapple", "target": "bo", "part": "left_arm"}
SURE_HIT = {"rolls": {"ana.attack": 8}}
PARRY = {"actor": "bo", "action": "parry", "part": "left_arm"}


def word(name):
    return {"key": f"word.{name}", "params": {}}


@pytest.fixture(scope="module")
def site():
    with serving(api_key=KEY) as api:
        yield api


@pytest.fixture(scope="module")
def english(site):
    return checked(site.get("/v1/rulesets/3d6"))["templates"]


def test_a_refusal_is_the_same_in_a_reply_a_check_the_client_and_the_record(site, english):
    fight = site.fight("held", duel())
    fight.send(GRAB_AN_ARM | SURE_HIT)
    fight.send({"actor": "bo", "action": "decline"})
    fight.send({"action": "end_round"})
    fight.send(GRAB_AN_ARM | SURE_HIT | {"action": "arm_lock"})

    problem = fight.post(PARRY).json()
    params = problem["params"]
    assert (problem["code"], problem["reason"]) == ("not_allowed", "limb_held")
    assert (params["who"], params["holder"], params["part"]) == (BO, ANA, word("left_arm"))
    assert problem["detail"] == say("limb_held", params, english)
    assert problem["detail"].startswith(
        "Bo cannot parry with the left arm: Ana is holding it. Bo can answer dodge, parry"
    )

    with Client(site.url, KEY) as client, pytest.raises(errors.NotAllowed) as raised:
        client.send_command("held", PARRY)
    verdict = checked(fight.post(PARRY, tail="/checks"))
    for met in (verdict, vars(raised.value), *fight.read("/refusals")["refusals"]):
        assert (met["reason"], met["params"]) == ("limb_held", params)

    french = english | {
        "limb_held": "{who} ne peut pas {action} avec {part} : {holder} le tient.",
        "word.parry": "parer",
        "word.left_arm": "le bras gauche",
    }
    said = render(raised.value.reason, raised.value.params, french)
    assert said == "Bo ne peut pas parer avec le bras gauche : Ana le tient."


def test_the_services_own_refusals_have_keys_too(site, english):
    fight = site.fight("guarded", duel())
    ana = fight.seen_by("player", "ana")
    replies = {
        "not_your_combatant": ana.post(PASS | {"actor": "bo"}),
        "game_masters_command": ana.post({"action": "end"}),
        "version_passed": fight.post(PASS | {"expected_version": 1}),
        "unknown_name": fight.post(PASS | {"action": "grappel"}),
        "field_missing": fight.post({"actor": "ana", "action": "grapple"}),
        "invalid_field": fight.post(PASS | {"target": 7}),
        "no_result_yet": fight.get("/result"),
        "not_found": site.get("/v1/encounters/nowhere"),
        "exists": site.put("/v1/encounters/guarded", json=duel(turns="ordered")),
    }
    for reason, reply in replies.items():
        problem = reply.json()
        assert problem["reason"] == reason
        assert say(reason, problem["params"], english) == problem["detail"]
    assert replies["invalid_field"].json()["params"]["path"] == "$.target"
    assert {*errors.BY_CODE, "damaged", "internal"} <= english.keys()


def test_a_long_refusal_is_cut_before_it_is_kept(site, english):
    fight = site.fight("long", duel())
    sheet = {"x" * 5000: 1}
    assert fight.post({"action": "join", "combatant": {"id": "cy", "sheet": sheet}}).is_error
    [kept] = fight.read("/refusals")["refusals"]
    assert len(kept["detail"]) == 1024
    assert say(kept["reason"], kept["params"], english) == kept["detail"]


def test_everyone_can_ask_for_what_is_plain_to_see(site):
    weapons = [{"id": "staff", "damage": "1d", "reach": 2}, {"id": "knife", "damage": "1d"}]
    weapons[1]["in_hand"] = False
    setup = duel()
    setup["combatants"][1]["sheet"] = SHEET | {"missing_parts": ["left_leg"], "weapons": weapons}
    ana = site.fight("plain", setup).seen_by("player", "ana")
    assert ana.read("", appearance=True)["combatants"]["bo"]["appearance"] == {
        "missing_parts": ["left_leg"],
        "size": 0,
        "weapons": [{"id": "staff", "reach": 2, "range": None, "db": 0}],
    }


def test_only_its_own_team_is_told_that_a_fire_has_a_time():
    fight = Fight(duel())
    fight.send({"action": "set_condition", "target": "bo", "condition": "burning", "rounds": 3})
    beat = {"actor": "ana", "action": "extinguish", "target": "bo"}
    assert not fight.check(beat | {"actor": "bo", "target": None})["allowed"]
    fight.send(beat | {"rolls": {"ana.check": 3}})
    assert "burning" in fight.state["combatants"]["bo"]["conditions"]


def test_the_names_and_words_of_content_are_the_games_own():
    content = {
        "statuses": {"dazed": {"forbids": ["grapple"], "begins": "sees {stars}"}},
        "actions": {"war_cry": {"learned": True, "label": "War cry!"}},
    }
    fight = Fight(duel() | {"content": content})
    fight.send({"action": "set_condition", "target": "ana", "condition": "dazed"})
    dazed = {"key": "own.name", "params": {"id": "dazed", "name": "dazed"}}
    line = fight.timeline()[-1]
    assert (line["text"], line["params"]["status"]) == ("Ana sees {stars} (game master).", dazed)
    why = {each["action"]: each for each in fight.unavailable("ana")}
    assert why["grapple"]["params"]["status"] == dazed
    assert why["grapple"]["params"]["action"] == word("grapple")
    assert why["war_cry"]["params"]["action"]["params"] == {"id": "war_cry", "name": "War cry!"}
    assert render(line["key"], line["params"], fight.templates()) == line["text"]
    assert "word.dazed" not in fight.templates()


def test_a_refusal_can_be_sent_to_another_process():
    with pytest.raises(errors.NotAllowed) as raised:
        Fight(duel()).act("ana", "stand")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.reason, str(copy)) == ("standing_already", "Ana is standing already.")
    assert copy.params == {"who": ANA, "advice": ""}


def test_a_plain_sentence_has_its_code_as_its_reason():
    for error in (errors.NotAllowed("No {luck}."), errors.NotAllowed(detail="No {luck}.")):
        assert (error.reason, error.params) == ("not_allowed", {"detail": "No {luck}."})
        assert error.args == (error.detail,) == ("No {luck}.",)


def test_a_message_is_not_put_into_words_until_it_is_read():
    class Unread:
        id = "x"

        @property
        def name(self):
            raise LookupError

    message = Phrase("late", "{who} is late.")(who=Unread())
    with pytest.raises(LookupError):
        str(message)
