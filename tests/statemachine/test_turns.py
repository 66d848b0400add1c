import pytest

from tests.statemachine.drill import become, data, drill, gm, of
from tussle import Fight
from tussle.errors import Ended, NotAllowed, OutOfTurn

pytestmark = pytest.mark.usefixtures("drills")

FAILED_PARRY = {"ana.attack": 6, "bo.defense": 1}


def now(fight):
    return fight.state["round"], fight.state["turn"]


def passes(fight, count):
    """Whose turns those were."""
    taken = []
    for _ in range(count):
        taken.append(fight.state["turn"])
        fight.act(taken[-1], "pass")
    return taken


def bo_parries(fight):
    fight.act("ana", "jab", target="bo", rolls=FAILED_PARRY)
    fight.act("bo", "parry")


def test_the_highest_initiative_goes_first_and_ties_go_in_order_of_entry():
    fight = drill(bo={"speed": 2}, cy={}, order=None)
    assert passes(fight, 4) == ["bo", "ana", "cy", "bo"]
    assert now(fight) == (2, "ana")


def test_a_given_order_replaces_initiative_in_every_round():
    fight = drill("relay", order=["bo", "ana"])
    assert passes(fight, 4) == ["bo", "ana", "bo", "ana"]
    assert data(fight.events(), "roll") == []


def test_initiative_can_be_rolled_again_each_round():
    combatants = [{"id": id, "sheet": {}} for id in ("ana", "bo")]
    rolls = {"ana.initiative": 1, "bo.initiative": 2}
    fight = Fight({"ruleset": "relay", "combatants": combatants, "rolls": rolls})
    fight.act("bo", "pass")
    fight.act("ana", "pass", rolls={"ana.initiative": 6, "bo.initiative": 5})
    assert (fight.state["order"], now(fight)) == (["ana", "bo"], (2, "ana"))


def test_only_the_one_whose_turn_it_is_acts_or_has_options():
    fight = drill()
    assert fight.options("bo") == []
    with pytest.raises(OutOfTurn, match="It is Ana's turn"):
        fight.act("bo", "pass")


def test_a_turn_lasts_until_its_actions_are_spent_and_some_cost_nothing():
    fight = drill(ana={"actions": 2})
    fight.act("ana", "grab", target="bo")
    fight.act("ana", "release", target="bo")
    assert (now(fight), of(fight, "ana")["actions_left"]) == ((1, "ana"), 1)
    with pytest.raises(NotAllowed, match="takes 2 actions, and Ana has 1"):
        fight.act("ana", "heave")
    fight.act("ana", "grab", target="bo")
    assert now(fight) == (1, "bo")


def test_a_pass_gives_up_the_whole_turn():
    assert passes(drill(ana={"actions": 3}), 3) == ["ana", "bo", "ana"]


@pytest.mark.parametrize("ruleset", ["drill", "relay"])
@pytest.mark.parametrize("condition", ["stunned", "unconscious", "dead", "paralyzed", "helpless"])
def test_whoever_cannot_act_is_skipped(ruleset, condition):
    fight = drill(ruleset, cy={})
    become(fight, "bo", condition)
    assert passes(fight, 3) == ["ana", "cy", "ana"]


@pytest.mark.parametrize("condition", ["stunned", "unconscious", "dead"])
def test_per_turn_effects_go_on_for_the_skipped(condition):
    fight = drill()
    become(fight, "bo", condition)
    passes(fight, 2)
    marks = of(fight, "bo")["marks"]
    assert (marks["started"], marks["ended"], marks["rounds"]) == (2, 2, 2)


def test_the_turn_passes_at_once_when_its_owner_can_no_longer_act():
    fight = drill()
    become(fight, "ana", "stunned")
    assert now(fight) == (1, "bo")


@pytest.mark.parametrize("ruleset", ["drill", "relay"])
def test_after_a_whole_round_in_which_nobody_could_act_the_game_master_moves_on(ruleset):
    fight = drill(ruleset)
    become(fight, "bo", "stunned")
    become(fight, "ana", "stunned")
    assert (now(fight), fight.options()) == ((2, None), [])
    gm(fight, "end_round")
    assert now(fight) == (3, None)
    become(fight, "bo", "alert")
    with pytest.raises(OutOfTurn, match="end_round"):
        fight.act("bo", "pass")
    gm(fight, "end_round")
    assert now(fight) == (4, "bo")


def test_ending_an_ordered_round_early_still_gives_everyone_one_turns_effects():
    fight = drill(cy={})
    fight.act("ana", "pass")
    gm(fight, "end_round")
    assert now(fight) == (2, "ana")
    assert of(fight, "ana")["marks"] == {"started": 2, "ended": 1, "rounds": 1}
    for id in ("bo", "cy"):
        assert of(fight, id)["marks"] == {"started": 1, "ended": 1, "rounds": 1, "lost": 1}


def test_alternating_turns_go_round_until_all_actions_are_spent():
    fight = drill("relay", ana={"actions": 3}, cy={"actions": 2})
    assert passes(fight, 6) == ["ana", "bo", "cy", "ana", "cy", "ana"]
    assert now(fight) == (2, "ana")


def test_an_alternating_action_that_costs_two_takes_two_turns():
    fight = drill("relay", ana={"actions": 3}, bo={"actions": 3})
    fight.act("ana", "heave")
    assert passes(fight, 4) == ["bo", "bo", "ana", "bo"]
    assert now(fight) == (2, "ana")


def test_a_defence_that_costs_an_action_uses_up_the_next_turn():
    fight = drill("relay", ana={"actions": 2}, bo={"actions": 2})
    bo_parries(fight)
    assert passes(fight, 2) == ["ana", "bo"]
    assert now(fight) == (2, "ana")


def test_two_defences_in_one_exchange_use_up_two_turns():
    fight = drill("relay", ana={"actions": 4}, bo={"actions": 3})
    rolls = {"ana.attack": [6, 6], "bo.attack": 6, "ana.defense": 6, "bo.defense": [6, 1]}
    fight.act("ana", "jab", target="bo", rolls=rolls)
    for id in ("bo", "ana", "bo"):
        fight.act(id, "parry")
    # Ana misses one turn and Bo two, so she acts once more before he does.
    assert passes(fight, 3) == ["ana", "bo", "ana"]


def test_with_no_action_left_a_defence_borrows_from_the_next_round_only():
    fight = drill("relay", ana={"actions": 3}, bo={"actions": 2})
    passes(fight, 4)
    bo_parries(fight)
    assert (now(fight), of(fight, "bo")["actions_left"]) == ((2, "ana"), 1)
    assert passes(fight, 4) == ["ana", "ana", "bo", "ana"]
    assert (now(fight), of(fight, "bo")["actions_left"]) == ((3, "ana"), 2)


def test_a_debt_larger_than_a_round_carries_on():
    fight = drill(ana={"actions": 3}, turns="free")
    for _ in range(3):
        bo_parries(fight)
    left = []
    for _ in range(3):
        gm(fight, "end_round")
        left.append(of(fight, "bo")["actions_left"])
    assert left == [0, 0, 1]


def test_a_skipped_alternating_turn_loses_one_action():
    fight = drill("relay", ana={"actions": 3}, bo={"actions": 3})
    become(fight, "bo", "stunned")
    fight.act("ana", "pass")
    assert (of(fight, "bo")["actions_left"], of(fight, "bo")["marks"]["lost"]) == (2, 1)


@pytest.mark.parametrize("ruleset", ["drill", "relay"])
def test_with_free_turns_anyone_with_an_action_acts_until_the_round_is_ended(ruleset):
    fight = drill(ruleset, bo={"actions": 2}, turns="free")
    for id in ("bo", "ana", "bo"):
        fight.act(id, "pass")
    with pytest.raises(NotAllowed, match="no action left"):
        fight.act("ana", "pass")
    assert (now(fight), fight.options()) == ((1, None), [])
    gm(fight, "end_round")
    assert (now(fight), of(fight, "bo")["actions_left"]) == ((2, None), 2)
    assert of(fight, "bo")["marks"] == {"started": 2, "ended": 1, "rounds": 1}


def test_with_free_turns_those_who_cannot_act_are_told_why():
    fight = drill(turns="free")
    become(fight, "bo", "stunned")
    with pytest.raises(NotAllowed, match="Bo cannot act while stunned"):
        fight.act("bo", "pass")


def test_a_fight_runs_until_it_is_ended_whoever_is_left():
    fight = drill()
    become(fight, "bo", "dead")
    assert (fight.state["status"], fight.state["winner"]) == ("active", None)
    gm(fight, "end")
    assert (fight.state["status"], fight.state["winner"], now(fight)[1]) == ("ended", "ana", None)
    assert fight.options() == []
    with pytest.raises(Ended):
        fight.act("ana", "pass")


def test_a_fight_that_is_ended_with_two_teams_standing_has_no_winner():
    fight = drill()
    gm(fight, "end")
    assert fight.state["winner"] is None


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize(
    ("way_out", "ends"),
    [
        ({"action": "leave"}, True),
        ({"action": "surrender"}, True),
        ({"action": "set_condition", "condition": "unconscious"}, True),
        ({"action": "set_condition", "condition": "apparently_dead"}, True),
        ({"action": "set_condition", "condition": "dead"}, True),
        ({"action": "set_condition", "condition": "stunned"}, False),
        ({"action": "set_condition", "condition": "helpless"}, False),
    ],
)
def test_last_team_needs_someone_conscious_present_and_not_surrendered(turns, way_out, ends):
    teams = {"ana": "red", "al": "red", "bo": "blue", "bea": "blue"}
    fight = Fight(
        {
            "ruleset": "drill",
            "combatants": [{"id": id, "team": team, "sheet": {}} for id, team in teams.items()],
            "options": {"end_when": "last_team", "turns": turns},
        }
    )
    fight.send(way_out | {"target": "bo"})
    assert fight.state["status"] == "active"
    fight.send(way_out | {"target": "bea"})
    outcome = (fight.state["status"], fight.state["winner"])
    assert outcome == (("ended", "red") if ends else ("active", None))
