"""A game's own machine on a hold."""

import pytest

from tests.content.arena import data, each_ruleset
from tests.content.stage import Stage
from tussle.statemachine.questions.narration import machines_in

pytestmark = each_ruleset
COUNT = {"turns": 3, "when": {"expires": [{"out": "pinfall"}]}}
CONTENT = {
    "positions": {
        "guard": {"from": ["none"], "held": {"forbids": ["pass_guard"]}},
        "mount": {
            "from": ["guard"],
            "holder": {"each_turn": [{"damage": 1, "who": "other"}]},
            "held": COUNT,
        },
    },
    "actions": {
        "take_guard": {"range": 1, "needs": {"as": "holder"}, "then": [{"position": "guard"}]},
        "pass_guard": {"range": 1, "needs": {"as": "holder"}, "then": [{"position": "mount"}]},
        "sit_up": {"range": 1, "needs": {"position": "guard"}, "then": [{"position": "none"}]},
        "sweep": {
            "range": 1,
            "needs": {"position": ["guard", "mount"], "as": "held"},
            "then": [{"reverse": True}],
        },
    },
}


def holds(fight):
    return [(hold["holder"], hold.get("position")) for hold in fight.state["holds"]]


def mounted(ruleset, **options):
    fight = Stage(ruleset, CONTENT, options=options)
    fight.grab()
    fight.turn("take_guard", target="bo")
    fight.do("pass_guard", target="bo")
    return fight


def test_a_position_is_reached_only_from_those_that_lead_to_it(ruleset):
    fight = Stage(ruleset, CONTENT)
    fight.grab()
    fight.turn("pass_guard", target="bo")
    assert holds(fight) == [("ana", None)]
    fight.turn("take_guard", target="bo")
    assert holds(fight) == [("ana", "guard")] and "held_in_guard" in fight.has()
    fight.turn("sit_up", "bo", target="ana")
    assert holds(fight) == [("ana", None)] and "held_in_guard" not in fight.has()


def test_each_change_is_a_transition_of_a_machine_like_any_other(ruleset):
    fight = mounted(ruleset)
    fight.gm("clear_condition", "bo", condition="grappled")
    changes = [c for c in data(fight.events(), "transition") if c["machine"] == "position"]
    assert [(c["from"], c["to"]) for c in changes] == [
        ("none", "guard"),
        ("guard", "mount"),
        ("mount", "none"),
    ]
    assert machines_in(fight.record.state)["position"] == ["none", "guard", "mount"]
    assert "Ana now has Bo in mount (pass guard)." in fight.told()


def test_what_an_action_needs_is_a_position_and_a_part_in_it(ruleset):
    fight = Stage(ruleset, CONTENT)
    fight.grab()
    assert fight.refusal("sweep", "bo", target="ana") == "needs_position"
    fight.turn("take_guard", target="bo")
    assert fight.refusal("sweep", target="bo") == "needs_to_be_held"


def test_a_count_that_runs_out_wins_the_bout(ruleset):
    fight = mounted(ruleset, end_when="last_team")
    for _ in range(3):
        assert fight.state["status"] == "active"
        fight.gm("end_round")
    assert (fight.result()["cause"], fight.result()["winner"]) == ("pinfall", "ana")


def test_a_reversal_swaps_the_two_and_starts_the_count_again(ruleset):
    fight = mounted(ruleset)
    fight.gm("end_round")
    fight.gm("end_round")
    fight.turn("sweep", "bo", target="ana")
    assert holds(fight) == [("bo", "mount")] and fight.lost() == [1, 2]
    assert (
        fight.of("ana")["marks"]["held_in_mount_turns"] == 2 and "held_in_mount" not in fight.has()
    )


@pytest.mark.parametrize(
    "how", [{"action": "leave"}, {"action": "set_condition", "condition": "unconscious"}]
)
def test_a_position_and_its_statuses_end_with_the_hold(ruleset, how):
    fight = mounted(ruleset)
    fight.send(how | {"target": "ana"})
    assert holds(fight) == [] and fight.has() == [] and "holding_mount" not in fight.has("ana")


def test_the_statuses_of_a_position_are_not_carried(ruleset):
    fight = mounted(ruleset)
    left, *_ = data(fight.gm("leave", "bo"), "left")
    fight.gm("end")
    assert "mount" not in str([left, fight.result()])
