import json
from copy import deepcopy

import pytest

from tussle import Fight, Refused
from tussle.events.codec import decode
from tussle.projections.fold import fold

SETUP = {
    "ruleset": "opposed",
    "options": {"order": ["ana", "bo"]},
    "combatants": [
        {"id": "ana", "name": "Ana", "sheet": {"health": 10, "skills": {"brawn": "1d20"}}},
        {"id": "bo", "name": "Bo", "sheet": {"health": 12}},
    ],
}


def played(**how):
    fight = Fight(SETUP, clock=lambda: 7, **how)
    fight.act("ana", "autopilot")
    for _ in range(5):
        fight.send({"action": "end_round"})
    return fight.events()


def test_the_state_has_the_shape_that_the_service_gives():
    fight = Fight(SETUP, id="alley")
    fight.act("ana", "grapple", target="bo", rolls={"ana.contest": 9, "bo.contest": 1})
    state = json.loads(json.dumps(fight.state))
    wanted = {"id": "alley", "ruleset": "opposed", "status": "active", "round": 1, "turn": "bo"}
    assert state.items() >= (wanted | {"pending": None, "version": len(fight.events())}).items()
    bo = {"hp": 12, "actions_left": 1, "position": [1, 0], "holding": []}
    assert state["combatants"]["bo"].items() >= bo.items()
    assert state["combatants"]["bo"]["conditions"] == ["grappled", "grappling"]
    [hold] = state["holds"]
    assert hold.items() >= {"holder": "ana", "held": "bo", "state": "grappled"}.items()


def test_a_command_returns_its_events_and_reading_can_start_after_any():
    fight = Fight(SETUP, id="alley", clock=lambda: 7)
    version = fight.state["version"]
    events = fight.act("ana", "pass")
    assert events[0] == {
        "encounter": "alley",
        "seq": version + 1,
        "type": "command",
        "at": 7,
        "command": 4,
        "round": 1,
        "data": {"command": {"actor": "ana", "action": "pass"}, "sender": "gm"},
    }
    assert fight.events(after=version) == events
    assert fight.timeline(after=version)[0]["text"] == "Ana: pass."
    assert fight.events(after=fight.state["version"]) == []


def test_an_option_has_a_label_a_cost_and_for_a_move_its_range():
    options = {option["command"]["action"]: option for option in Fight(SETUP).options()}
    assert (options["grapple"]["label"], options["grapple"]["cost"]) == ("grapple Bo", 1)
    assert options["move"]["range"] == {"to": {"from": [0, 0], "squares": 6}}


def test_a_label_names_a_weapon_once_when_its_skill_has_the_same_name():
    sheet = {"health": 10, "skills": {"staff": 3}, "weapons": [{"id": "staff", "damage": "1d6"}]}
    fight = Fight(SETUP | {"combatants": [{"id": id, "sheet": sheet} for id in ("ana", "bo")]})
    labels = [option["label"] for option in fight.options()]
    assert {"strike bo (with the staff)", "trip bo (rolling staff)"} <= set(labels)


def test_a_refusal_has_a_code_and_a_detail_and_changes_nothing():
    fight = Fight(SETUP)
    before = fight.events()
    with pytest.raises(Refused) as refusal:
        fight.act("bo", "pass")
    assert (refusal.value.code, refusal.value.detail) == (
        "out_of_turn",
        "It is Ana's turn, not Bo's.",
    )
    assert fight.events() == before


def test_a_seed_repeats_the_dice_and_the_autopilot():
    assert played(seed=0) == played(seed=0) != played(seed=1)


def test_without_a_seed_no_two_fights_share_one():
    assert played()[0]["data"]["seed_hash"] != played()[0]["data"]["seed_hash"]


def scribble_on(value):
    if isinstance(value, dict | list | tuple):
        for inner in list(value.values() if isinstance(value, dict) else value):
            scribble_on(inner)
        getattr(value, "clear", lambda: None)()


def test_changing_what_was_given_or_returned_does_not_change_the_fight():
    setup = deepcopy(SETUP) | {"labels": {"a": "b"}}
    setup["options"]["skill_dice"] = ["1d6"]
    fight = Fight(setup)
    events = fight.send({"action": "damage", "target": "bo", "amount": 1})
    scribble_on([setup, events, fight.state, fight.events(), fight.options()])
    assert fight.record.state == fold(map(decode, fight.record.payloads))
