"""Simultaneous turns, and fights without prompts."""

from random import Random

import pytest

from tests.random_fights import RULESETS
from tests.statemachine.drill import Clock, become, data, gm, of
from tests.statemachine.tables import RandomTable, report_of, seat, sent, table
from tussle import Fight, Refused
from tussle.errors import Invalid, NotAllowed, StaleVersion
from tussle.events.commands import Command
from tussle.events.facts import ActionsSpent
from tussle.projections.views import state_document
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation

HIT = {"ana.contest": 4, "bo.contest": 1, "ana.damage": 3}


def brawl(ruleset="opposed", **options):
    return table(ruleset, turns="simultaneous", **options)


def all_pass(fight):
    return [event for id in fight.state["waiting_for"] for event in fight.act(id, "pass")]


def test_a_choice_is_one_event_and_changes_nothing_until_all_have_chosen():
    fight = brawl()
    [event] = fight.act("ana", "strike", target="bo", rolls=HIT)
    assert (event["type"], of(fight, "bo")["hp"]) == ("chosen", 10)
    assert (fight.state["waiting_for"], fight.state["turn"]) == (["bo", "cy"], None)
    assert of(fight, "ana")["choice"]["action"] == "strike"
    fight.act("cy", "pass")
    assert sent(fight.act("bo", "pass")) == [
        ("choice", "ana", "strike"),
        ("choice", "bo", "pass"),
        ("choice", "cy", "pass"),
    ]
    assert (of(fight, "bo")["hp"], "choice" in of(fight, "ana")) == (7, False)


def test_only_the_last_choice_is_played_and_the_same_one_again_adds_nothing():
    fight = brawl()
    fight.act("ana", "strike", target="bo", rolls=HIT)
    fight.act("ana", "pass")
    assert fight.act("ana", "pass") == []
    assert [action for _, _, action in sent(all_pass(fight))] == ["pass"] * 3


def test_a_choice_is_checked_as_it_is_made():
    fight = brawl()
    with pytest.raises(NotAllowed, match="standing already"):
        fight.act("ana", "stand")
    with pytest.raises(Invalid, match="ana.damage as 99"):
        fight.act("ana", "strike", target="bo", rolls=HIT | {"ana.damage": 99})


def test_without_an_order_initiative_decides_whose_choice_comes_first():
    fight = brawl("3d6", order=None, cy={"dx": 16}, bo={"dx": 14})
    assert [actor for _, actor, _ in sent(all_pass(fight))] == ["cy", "bo", "ana"]


def test_a_lost_choice_costs_its_action_and_says_why():
    fight = brawl("3d6", cy={"attacks": 2})
    fight.act("ana", "move", to=[-3, 0])
    fight.act("bo", "pass")
    events = fight.act("cy", "strike", target="ana")
    [lost] = data(events, "dropped")
    assert (lost["combatant"], lost["reason"]) == ("cy", "out_of_reach")
    assert (fight.state["waiting_for"], of(fight, "cy")["actions_left"]) == (["cy"], 1)
    assert any(lost["detail"] in line["text"] for line in fight.timeline())
    assert report_of(fight.record).ok


def test_beats_repeat_while_anyone_has_an_action():
    fight = brawl("3d6", ana={"attacks": 3}, cy={"attacks": 2})
    for waiting in (["ana", "bo", "cy"], ["ana", "cy"], ["ana"]):
        assert (fight.state["round"], fight.state["waiting_for"]) == (1, waiting)
        all_pass(fight)
    assert (fight.state["round"], fight.state["waiting_for"]) == (2, ["ana", "bo", "cy"])


def test_whoever_misses_the_clock_passes_the_whole_round():
    clock = Clock()
    fight = brawl("3d6", ana={"attacks": 2}, bo={"attacks": 3}, turn_seconds=10, clock=clock)
    deadline = fight.state["deadline"]
    clock.now += 9_000
    fight.act("ana", "pass")
    fight.act("cy", "pass")
    assert fight.state["deadline"] == deadline
    clock.now += 1_000
    fight.tick()
    assert data(fight.events(), "awaited") == [{"waiting_for": [], "missed": ["bo"]}]
    assert (fight.state["waiting_for"], of(fight, "bo")["actions_left"]) == (["ana"], 0)
    assert fight.state["deadline"] == clock.now + 10_000


def test_a_free_action_uses_its_beat_and_adds_at_most_one_clock_to_a_round():
    clock, blades = Clock(), [{"id": id, "damage": "1d6"} for id in "abc"]
    fight = brawl(ana={"weapons": blades, "arms": 3}, turn_seconds=10, clock=clock)
    start, deadlines = clock.now, []
    fight.act("bo", "pass")
    fight.act("cy", "pass")
    for item in "abc":
        clock.now = fight.state["deadline"] - 1
        fight.act("ana", "drop", item=item)
        assert (fight.state["round"], fight.state["waiting_for"]) == (1, ["ana"])
        deadlines.append(fight.state["deadline"] - start)
    assert deadlines == [19_999] * 3


def test_whoever_has_no_action_left_has_no_part_in_a_beat():
    fight = brawl("3d6", ana={"attacks": 2}, bo=STAFF)
    all_pass(fight)
    assert fight.options("bo") == []
    with pytest.raises(NotAllowed, match="no action left"):
        fight.act("bo", "drop", item="staff")


def test_a_beat_waits_only_for_those_who_can_still_choose():
    fight = brawl()
    fight.act("ana", "strike", target="bo", rolls=HIT)
    gm(fight, "join", combatant=seat("di", "opposed"))
    assert fight.state["waiting_for"] == ["bo", "cy", "di"]
    become(fight, "cy", "unconscious")
    fight.act("di", "leave")
    assert fight.state["waiting_for"] == ["bo"]
    events = fight.act("bo", "surrender")
    assert [lost["reason"] for lost in data(events, "dropped")] == ["target_surrendered"]
    assert (fight.state["round"], of(fight, "bo")["hp"]) == (2, 10)


@pytest.mark.parametrize("going", ["leave", "surrender"])
def test_a_choice_is_not_refused_because_its_target_went_a_moment_earlier(going):
    fight, strike = brawl(), {"actor": "ana", "action": "strike", "target": "bo", "rolls": HIT}
    fight.act("bo", going)
    assert fight.check(strike) == {"allowed": True, "odds": None}
    fight.send(strike)
    assert len(data(fight.act("cy", "pass"), "dropped")) == 1
    with pytest.raises(NotAllowed, match="Bo has"):
        fight.send(strike)


def test_a_fight_in_which_nobody_can_act_waits_for_the_game_master():
    fight = brawl()
    for id in ("ana", "bo", "cy"):
        become(fight, id, "unconscious")
    gm(fight, "note", author="desk", reason="All down")
    assert (fight.state["round"], fight.state["waiting_for"]) == (2, [])
    become(fight, "bo", "alert")
    assert fight.state["waiting_for"] == ["bo"]


def test_a_pause_holds_back_the_playing_of_a_beat():
    fight = brawl()
    fight.act("ana", "strike", target="bo", rolls=HIT)
    gm(fight, "pause")
    assert sent(gm(fight, "end_beat")) == [("gm", None, "end_beat")]
    assert sent(gm(fight, "resume"))[1:] == [("choice", "ana", "strike")]


def test_choices_that_come_after_the_winning_blow_are_not_played():
    fight = brawl(bo={"health": 1}, end_when="last_team")
    fight.act("cy", "surrender")
    fight.act("bo", "strike", target="ana")
    assert sent(fight.act("ana", "strike", target="bo", rolls=HIT)) == [("choice", "ana", "strike")]
    assert (fight.state["winner"], fight.state["waiting_for"]) == ("ana", [])


def test_the_choices_of_others_do_not_make_a_command_stale_but_a_beat_does():
    fight = brawl()
    version = fight.state["version"]
    for id in ("ana", "bo", "cy"):
        fight.act(id, "pass", expected_version=version)
    with pytest.raises(StaleVersion):
        fight.act("ana", "pass", expected_version=version)


def test_the_autopilot_chooses_at_once_and_sees_no_choice(monkeypatch):
    seen = []

    def choose(state, options, random):
        seen.append((state.choices, state.saved))
        return next(option for option in options if option.action == "pass")

    monkeypatch.setattr("tussle.statemachine.autopilot.choose", choose)
    fight = brawl()
    fight.act("ana", "strike", target="bo")
    [chosen] = data(fight.act("bo", "autopilot"), "chosen")
    assert (chosen["sender"], seen, fight.state["waiting_for"]) == ("autopilot", [({}, ())], ["cy"])


def test_simultaneous_turns_take_no_prompts():
    with pytest.raises(Invalid, match=r"\$.options.prompts"):
        brawl(prompts="ask")


NIMBLE = {"level": 12, "actions": {"multiple_dodge": 1, "automatic_dodge": 1}}
STAFF = {"weapons": [{"id": "staff", "damage": "1d", "skill": 18}]}


@pytest.mark.parametrize(
    ("ruleset", "bo", "orders", "answer"),
    [
        ("3d6", {}, [], ("reflex", "parry")),  # 9 against a Dodge of 8, and no retreat.
        ("3d6", {"ht": 18}, [], ("reflex", "dodge")),  # 10 against 9.
        ("3d6", STAFF, ["block", "retreat_dodge"], ("standing_order", "retreat_dodge")),
        ("3d6", STAFF, ["block"], ("reflex", "parry")),
        (
            "d20",
            NIMBLE,
            [],
            ("reflex", "automatic_dodge"),
        ),
        ("d20", {}, [], ("reflex", "decline")),  # Every defence would cost an attack.
    ],
)
def test_unasked_a_standing_order_answers_or_else_the_best_free_defence(
    ruleset, bo, orders, answer
):
    fight = table(ruleset, bo=bo, prompts="never")
    fight.act("bo", "standing_orders", orders=orders)
    events = fight.act("ana", "strike", target="bo", rolls={"ana.attack": 10})
    assert sent(events)[1] == (answer[0], "bo", answer[1])
    assert fight.state["pending"] is None and report_of(fight.record).ok


def test_a_choice_rolls_with_its_own_nonce():
    def damage(nonce, other):
        fight = brawl(ana={"weapons": [{"id": "maul", "damage": "9d100"}]})
        contest = {"ana.contest": 4, "bo.contest": 1}
        fight.act("ana", "strike", target="bo", rolls=contest, nonce=nonce)
        fight.act("bo", "pass")
        fight.act("cy", "pass", nonce=other)
        return of(fight, "bo")["hp"]

    assert damage("a", "x") == damage("a", "y") != damage("b", "x")


@pytest.mark.parametrize(
    "forged",
    [(Command("pass", "bo"), "choice"), (Command("strike", "ana", "cy"), "choice")],
    ids=["out of order", "never chosen"],
)
def test_verification_fails_if_anything_but_the_choice_that_was_due_is_played(forged):
    record = brawl().record
    for id in ("ana", "bo", "cy"):
        record.play(Command("pass", id), record.state.at)
    record.play(forged[0], record.state.at, forged[1])
    assert "that was due" in report_of(record).failure.detail


class Scripted(Seed):
    """Two of these give the same dice in the same order, whichever commands roll them."""

    def __init__(self, seed):
        super().__init__(b"")
        self._random = Random(seed)

    def die(self, position, nonce, counter, sides):
        return self._random.randint(1, sides)


def story(state):
    document = state_document(state)
    return [document[part] for part in ("round", "combatants", "holds", "ground")]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_beat_equals_the_same_choices_played_in_order(ruleset):
    played = lost = 0
    for seed in range(12):
        chooser = RandomTable(ruleset, seed, turns="simultaneous", prompts=None, turn_seconds=None)
        created = chooser.fight.record.events[0].fact
        setup = {
            "ruleset": ruleset,
            "combatants": [
                {"id": who.id, "team": who.team, "position": who.position}
                | {"sheet": who.sheet | ({} if ruleset == "opposed" else {"attacks": 1})}
                for who in created.combatants
            ],
        }
        options = {"order": chooser.state.order, "prompts": "never"}
        together, in_order = (
            Fight(setup | {"options": options | {"turns": turns}}, seed=seed)
            for turns in ("simultaneous", "free")
        )
        for fight in (together, in_order):
            fight.record = Continuation(fight.record.state, b"", Scripted(seed))
        chooser.fight = together
        for _ in range(8):
            if not (order := chooser.state.waiting_for):
                break
            choices = {}
            while len(choices) < len(order):
                together.send(choice := chooser.move())
                choices[choice.actor] = choice
            for id in order:
                try:
                    in_order.send(choices[id])
                    played += 1
                except Refused:
                    lost += 1
                    lose_the_action(in_order, choices[id])
            if in_order.state["round"] < together.state["round"]:
                gm(in_order, "end_round")
            assert story(chooser.state) == story(in_order.record.state)
    assert played > 100 and lost > 3


def lose_the_action(fight, choice):
    state = fight.record.state
    who, action = state.who(choice.actor), state.binding.rules.by_name[choice.action]
    if action.cost_of(choice) and who.actions_left:
        fight.record.append([ActionsSpent(who.id, 0, who.skips, who.borrowed)], state.at)
