"""Asking before doing: checks, unavailable actions, and a ruleset's description."""

from random import Random

import jsonschema_rs
import pytest
from msgspec import to_builtins

from tests.random_fights import RULESETS, next_command, random_setup
from tests.services import KEY, checked, serving
from tests.setups import GRAPPLE, PASS, SHEET, duel
from tussle import Fight, Refused
from tussle.statemachine import registry

FAIR_GRAPPLE = {"actor": "ana", "action": "grapple", "target": "bo"}


@pytest.fixture(scope="module")
def site():
    with serving(api_key=KEY) as api:
        yield api


def check(fight, command):
    return checked(fight.post(command, tail="/checks"))


def test_a_check_gives_the_odds_or_the_refusal_and_leaves_no_trace(site):
    fight = site.fight("traceless", duel(turns="ordered", order=["ana", "bo"]))
    before = fight.events()
    # Of the 216 throws of 3d6, 160 come to 12 or less.
    assert check(fight, FAIR_GRAPPLE)["odds"]["fraction"] == "20/27"
    assert check(fight, {"action": "end"}) == {"allowed": True, "odds": None}
    assert check(fight, PASS | {"actor": "bo"}) == {
        "allowed": False,
        "code": "out_of_turn",
        "reason": "not_your_turn",
        "params": {
            "turn": {"key": "own.combatant", "params": {"id": "ana", "name": "Ana"}},
            "who": {"key": "own.combatant", "params": {"id": "bo", "name": "Bo"}},
        },
        "detail": "It is Ana's turn, not Bo's.",
    }
    assert (fight.events(), fight.read("/refusals")["refusals"]) == (before, [])


def test_a_player_learns_nothing_of_what_another_could_do(site):
    fight = site.fight("secret", duel())
    ana = fight.seen_by("player", "ana")
    assert {each["actor"] for each in ana.read("/options", unavailable=True)["unavailable"]} == {
        "ana"
    }
    assert ana.get("/options", actor="bo", unavailable=True).status_code == 403
    assert check(ana, GRAPPLE)["code"] == "forbidden"
    fight.send(GRAPPLE)
    answers = [{"actor": "bo", "action": action} for action in ("dodge", "block")]
    assert [check(fight, answer)["allowed"] for answer in answers] == [True, False]
    assert [check(ana, answer)["code"] for answer in answers] == ["forbidden"] * 2


def test_an_unavailable_action_has_the_reason_that_its_command_would_get():
    setup = duel(turns="ordered", order=["ana", "bo"])
    setup["combatants"][0]["position"], setup["combatants"][1]["position"] = [0, 0], [9, 0]
    fight = Fight(setup)
    with pytest.raises(Refused) as too_far:
        fight.send(FAIR_GRAPPLE)
    [entry] = [each for each in fight.unavailable() if each["action"] == "grapple"]
    assert (entry["reason"], entry["detail"]) == ("out_of_reach", too_far.value.detail)
    assert {each["reason"] for each in fight.unavailable("bo")} == {"not_your_turn"}


def test_an_answer_that_is_not_on_offer_has_its_reason():
    fight = Fight(duel())
    fight.send(GRAPPLE)
    why = {each["action"]: each["reason"] for each in fight.unavailable()}
    assert (why["block"], why["acrobatic_dodge"]) == ("nothing_to_block_with", "no_acrobatics")
    assert why["strike"] == "answer_first" and "dodge" not in why


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_check_agrees_with_sending_and_no_action_is_both_offered_and_unavailable(ruleset):
    random = Random(ruleset)
    fight = Fight(random_setup(ruleset, random, 3), seed=1)
    earlier, verdicts = [], set()
    for _ in range(25):
        state = fight.record.state
        actor = random.choice(state.order)
        offered = {option["command"]["action"] for option in fight.options(actor)}
        missing = {each["action"] for each in fight.unavailable(actor)}
        rules = registry.find(ruleset)
        asked = state.pending is not None and state.pending.actor == actor
        assert not offered & missing
        assert missing <= {*rules.by_name, *(rules.answers if asked else ())}
        earlier.append(to_builtins(next_command(state, random)))
        for command in (random.choice(earlier), earlier[-1]):
            verdict = fight.check(command)
            try:
                fight.send(command)
            except Refused as refusal:
                sent = {"allowed": False, "code": refusal.code, "detail": refusal.detail}
                sent |= {"reason": refusal.reason, "params": refusal.params}
            else:
                sent = {"allowed": True}
            assert verdict.items() >= sent.items()
            verdicts.add(verdict["allowed"])
    assert verdicts == {True, False}


def test_a_ruleset_describes_every_action_and_its_sheet(site):
    for name in RULESETS:
        described = checked(site.get(f"/v1/rulesets/{name}"))
        assert all(described["descriptions"][action] for action in described["actions"])
    sheets = jsonschema_rs.validator_for(checked(site.get("/v1/rulesets/3d6"))["sheet_schema"])
    assert sheets.is_valid(SHEET) and not sheets.is_valid(SHEET | {"luck": 3})
    assert site.get("/v1/rulesets/chess").json()["code"] == "not_found"
