from random import Random

import pytest

from tests.random_fights import RULESETS, new_fight, next_command
from tests.statemachine.drill import DRILL, become, data, drill, gm, of, prompted
from tussle.errors import AwaitingAnswer, Invalid, NotAllowed, StaleVersion
from tussle.events.codec import decode, event_hash
from tussle.projections.fold import fold
from tussle.statemachine import registry
from tussle.statemachine.continuation import Continuation

pytestmark = pytest.mark.usefixtures("drills")


def test_an_exchange_stops_at_a_prompt_whose_options_can_be_sent_as_they_are():
    fight = prompted()
    id = f"p{fight.state['version']}"
    answers = [
        {"action": "dodge"},
        {"action": "parry", "part": "arm"},
        {"action": "parry", "part": "leg"},
        {"action": "decline"},
    ]
    commands = [answer | {"actor": "bo", "prompt": id} for answer in answers]
    assert fight.state["pending"] == {
        "id": id,
        "actor": "bo",
        "kind": "defense",
        "against": "ana",
        "default": "decline",
        "deadline": None,
        "options": [{"command": command} for command in commands],
    }
    assert [option["command"] for option in fight.options("bo")] == commands
    assert (fight.options("ana"), fight.state["turn"]) == ([], "ana")


def test_an_answer_adds_only_what_is_new_and_then_the_turn_passes():
    fight = prompted()
    events = fight.act("bo", "dodge", rolls={"bo.defense": 3, "ana.damage": 7})
    assert [roll["purpose"] for roll in data(events, "roll")] == ["defense", "damage"]
    assert (of(fight, "bo")["hp"], fight.state["pending"], fight.state["turn"]) == (93, None, "bo")


def test_one_exchange_can_ask_several_times_and_pays_each_cost_once():
    fight = prompted(ana={"actions": 5}, bo={"actions": 5})
    fight.act("bo", "parry", rolls={"bo.defense": 6, "bo.attack": 6})
    fight.act("ana", "parry", rolls={"ana.defense": 6, "ana.attack": 6})
    fight.act("bo", "decline", rolls={"ana.damage": 12})
    assert [prompt["actor"] for prompt in data(fight.events(), "prompt")] == ["bo", "ana", "bo"]
    assert [of(fight, id)["actions_left"] for id in ("ana", "bo")] == [3, 4]
    assert of(fight, "bo")["hp"] == 88


def test_nobody_is_prompted_when_decline_is_the_only_answer():
    fight = drill()
    become(fight, "bo", "unconscious")
    events = fight.act("ana", "jab", target="bo", rolls={"ana.attack": 6, "ana.damage": 5})
    assert (data(events, "prompt"), of(fight, "bo")["hp"]) == ([], 95)


@pytest.mark.parametrize(("given", "part"), [({}, "arm"), ({"part": "leg"}, "leg")])
def test_an_answer_is_stored_as_the_first_option_that_it_fits(given, part):
    fight = prompted()
    id = fight.state["pending"]["id"]
    [stored] = data(fight.act("bo", "parry", **given), "command")
    assert stored["command"] == {"actor": "bo", "action": "parry", "part": part, "prompt": id}


def test_an_answer_that_is_not_offered_is_told_why_and_what_is():
    fight = drill()
    become(fight, "bo", "prone")
    fight.act("ana", "jab", target="bo", rolls={"ana.attack": 6})
    with pytest.raises(NotAllowed, match=r"The prone cannot parry. Bo can answer dodge or decline"):
        fight.act("bo", "parry")
    with pytest.raises(Invalid, match="situation"):
        fight.act("bo", "dodge", situation=["behind"])


@pytest.mark.parametrize("action", ["dodge", "decline"])
def test_an_answer_needs_a_prompt(action):
    with pytest.raises(NotAllowed, match="none is open"):
        drill().act("ana", action)


def test_a_late_answer_is_not_taken_for_the_next_prompt():
    fight = prompted(ana={"actions": 2})
    late = fight.options("bo")[0]["command"]
    fight.send(late)
    with pytest.raises(StaleVersion):
        fight.send(late)
    fight.act("ana", "jab", target="bo", rolls={"ana.attack": 6})
    with pytest.raises(StaleVersion):
        fight.send(late)


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize(
    "command",
    [
        {"actor": "ana", "action": "pass"},
        {"actor": "ana", "action": "dodge"},
        {"actor": "bo", "action": "pass"},
    ],
    ids=lambda command: command["action"],
)
def test_while_a_prompt_is_open_other_actions_are_refused(turns, command):
    with pytest.raises(AwaitingAnswer, match="Bo must first answer"):
        prompted(turns=turns).send(command)


def test_asides_during_a_prompt_neither_close_it_nor_get_lost():
    fight = prompted()
    prompt = fight.state["pending"]
    gm(fight, "pause")
    gm(fight, "note", author="mod", reason="Looking into it")
    fight.act("ana", "standing_orders", orders=["dodge"])
    fight.act("ana", "autopilot", enabled=False)
    gm(fight, "resume")
    assert fight.state["pending"] == prompt
    events = fight.act("bo", "parry", rolls={"bo.defense": 6, "bo.attack": 6, "ana.defense": 4})
    assert [command["sender"] for command in data(events, "command")] == ["gm", "standing_order"]
    assert (fight.state["pending"], of(fight, "ana")["hp"]) == (None, 100)
    assert fold(map(decode, fight.record.payloads)) == fight.record.state


def test_ending_the_fight_cancels_the_exchange():
    fight = prompted()
    assert [event["type"] for event in gm(fight, "end")] == ["command", "ended"]
    assert (fight.state["pending"], of(fight, "bo")["hp"]) == (None, 100)


def test_rules_that_changed_under_an_open_prompt_are_noticed(monkeypatch):
    fight = prompted()
    monkeypatch.setitem(registry.find("drill").by_name, "jab", DRILL.by_name["grab"])
    with pytest.raises(NotAllowed, match="changed without raising their version"):
        fight.act("bo", "dodge")


@pytest.mark.parametrize("ruleset", [name for name in RULESETS if name != "opposed"])
def test_any_process_continues_an_exchange_from_the_stored_bytes_alone(ruleset):
    answered = 0
    for seed in range(8):
        record, random = new_fight(ruleset, seed)[0].record, Random(seed)
        for at in range(60):
            command, stored = next_command(record.state, random), list(record.payloads)
            record.play(command, at)
            if command.prompt:
                state = fold(map(decode, stored))
                elsewhere = Continuation(state, event_hash(stored[-1]), record.chance)
                elsewhere.play(command, at)
                assert stored + elsewhere.payloads == record.payloads
                answered += 1
    assert answered > 20
