from random import Random

import pytest

from tests.random_fights import RULESETS, random_setup
from tests.statemachine.drill import become, data, drill, gm, of, prompted
from tussle import Fight, limits
from tussle.errors import Invalid
from tussle.projections.event_views import event_documents
from tussle.projections.views import state_document

pytestmark = pytest.mark.usefixtures("drills")

MISSED = {"ana.attack": 6, "bo.defense": 1}


def unattended(events):
    return [
        (command["sender"], command["command"]["action"], command["command"].get("part"))
        for command in data(events, "command")
        if command["sender"] != "gm"
    ]


@pytest.mark.parametrize(
    ("posture", "answer"), [("standing", ("parry", "leg")), ("prone", ("dodge", None))]
)
def test_the_first_standing_order_that_is_offered_answers_at_once(posture, answer):
    fight = drill()
    become(fight, "bo", posture)
    fight.act("bo", "standing_orders", orders=[{"action": "parry", "part": "leg"}, "dodge"])
    events = fight.act("ana", "jab", target="bo", rolls=MISSED)
    assert (unattended(events), fight.state["pending"]) == ([("standing_order", *answer)], None)


def test_a_prompt_that_offers_none_of_the_orders_stays_open():
    fight = drill()
    become(fight, "bo", "prone")
    fight.act("bo", "standing_orders", orders=["parry"])
    fight.act("ana", "jab", target="bo", rolls=MISSED)
    assert fight.state["pending"]["actor"] == "bo"


def test_new_orders_answer_the_open_prompt_and_an_empty_list_withdraws_them():
    fight = prompted(ana={"actions": 2})
    events = fight.act("bo", "standing_orders", orders=["decline"])
    assert unattended(events) == [("standing_order", "decline", None)]
    fight.act("bo", "standing_orders", orders=[])
    assert unattended(fight.act("ana", "jab", target="bo", rolls=MISSED)) == []


@pytest.mark.parametrize("field", [{"target": "zed"}, {"part": "tail"}])
def test_an_order_that_could_never_match_is_invalid(field):
    with pytest.raises(Invalid, match="Unknown"):
        drill().act("bo", "standing_orders", orders=[{"action": "parry", **field}])


def test_the_autopilot_takes_over_a_prompt_and_turns_until_it_is_switched_off():
    fight = prompted()
    fight.act("ana", "standing_orders", orders=["decline"])
    senders = [sender for sender, *_ in unattended(fight.act("bo", "autopilot"))]
    assert (senders[0], fight.state["round"], fight.state["turn"]) == ("autopilot", 2, "ana")
    fight.act("bo", "autopilot", enabled=False)
    assert (unattended(fight.act("ana", "pass")), "autopilot" in of(fight, "bo")) == ([], False)


def test_a_level_is_kept_until_another_is_given_and_is_the_teams_secret():
    everyone = [{"id": id, "sheet": {"health": 9}} for id in ("ana", "bo")]
    everyone[1] |= {"autopilot_level": "dim"}
    fight = Fight({"ruleset": "opposed", "combatants": everyone, "options": {"turns": "free"}})
    fight.act("bo", "autopilot", enabled=False)
    fight.act("bo", "standing_orders", orders=[])
    assert of(fight, "bo")["autopilot_level"] == "dim"
    assert unattended(fight.act("bo", "autopilot", level="sharp")) == [
        ("autopilot", "strike", None)
    ]
    assert of(fight, "bo")["autopilot_level"] == "sharp"
    events, state, ana = fight.record.events, fight.record.state, frozenset(["ana"])
    seen = str((event_documents(events, state, viewpoint=ana), state_document(state, ana)))
    assert "'dim'" not in seen and "'sharp'" not in seen


def test_standing_orders_come_before_the_autopilot():
    fight = drill()
    fight.act("bo", "autopilot")
    fight.act("bo", "standing_orders", orders=["decline"])
    events = fight.act("ana", "jab", target="bo", rolls=MISSED)
    assert unattended(events)[0] == ("standing_order", "decline", None)
    assert of(fight, "bo")["autopilot"]


def test_nothing_is_delegated_during_a_pause():
    fight = prompted()
    gm(fight, "pause")
    assert unattended(fight.act("bo", "standing_orders", orders=["dodge"])) == []
    assert unattended(gm(fight, "resume")) == [("standing_order", "dodge", None)]


def test_with_free_turns_the_autopilot_spends_its_actions_and_waits_for_the_round_to_end():
    fight = drill(bo={"actions": 3}, turns="free")
    fight.act("ana", "standing_orders", orders=["decline"])
    fight.act("bo", "autopilot")
    assert (fight.state["round"], of(fight, "bo")["actions_left"]) == (1, 0)


def test_autopilots_that_cannot_finish_stop_until_somebody_sends_a_command(monkeypatch):
    monkeypatch.setattr(limits, "UNATTENDED_COMMANDS", 20)
    combatants = [{"id": id, "sheet": {}, "autopilot": True} for id in ("ana", "bo")]
    fight = Fight({"ruleset": "drill", "combatants": combatants}, seed=1)
    assert (len(unattended(fight.events())), fight.tick()) == (20, False)
    assert len(unattended(gm(fight, "note", author="mod", reason="Go on"))) == 20


@pytest.mark.parametrize("ruleset", RULESETS)
def test_autopilots_close_in_spare_their_friends_and_finish_the_fight(ruleset):
    for seed in range(12):
        setup = random_setup(ruleset, Random(seed), 4, turns="ordered", end_when="last_team")
        for n, who in enumerate(setup["combatants"]):
            who |= {"autopilot": True, "team": f"t{n % 2}", "position": [9 * (n % 2), n // 2]}
        fight = Fight(setup, seed=seed)
        for _ in range(50):
            if fight.state["status"] == "active" and fight.state["turn"] is None:
                gm(fight, "end_round")
        assert fight.state["status"] == "ended", f"seed {seed}"
        for command in (stored["command"] for stored in data(fight.events(), "command")):
            friendly = "prompt" in command or command["action"] in ("release", "break_free")
            if "target" in command and not friendly:
                assert of(fight, command["target"])["team"] != of(fight, command["actor"])["team"]


ARCHERS = {
    "3d6": {"st": 10, "dx": 12, "ht": 10, "weapons": [{"id": "bow", "damage": "2d", "range": 50}]},
    "d20": {
        "level": 1,
        "attacks": 2,
        "hp": 8,
        "weapons": [{"id": "bow", "damage": "2d6", "kind": "arrow"}],
    },
}


@pytest.mark.parametrize("level", ["plain", "sharp"])
@pytest.mark.parametrize("ruleset", ARCHERS)
def test_archers_go_round_a_wall_that_stands_between_them(ruleset, level):
    archer = {"sheet": ARCHERS[ruleset], "autopilot": True, "autopilot_level": level}
    combatants = [archer | {"id": id, "position": [x, 0]} for id, x in (("ana", 0), ("bo", 4))]
    options = {"obstacles": [[2, y] for y in range(-2, 3)], "end_when": "last_team"}
    fight = Fight({"ruleset": ruleset, "combatants": combatants, "options": options}, seed=1)
    assert fight.state["status"] == "ended"
