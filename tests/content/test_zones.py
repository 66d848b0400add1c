"""Zones, from the setup and from actions."""

import pytest

from tests.content.arena import data, each_ruleset
from tests.content.stage import Stage, spell
from tussle import limits

BURN = [{"damage": 1}]
FOUR_SQUARES = {"3d6": {"move": 4}, "d20": {"spd": 4}, "opposed": {}}


def ground(ruleset, zone, squares, content=None, **cast):
    """Ana can walk four squares, and Bo stands aside."""
    options = {"terrain": {"zone": squares}} | ({"move_squares": 4} if ruleset == "opposed" else {})
    options |= cast.pop("options", {})
    cast = {"ana": {"sheet": FOUR_SQUARES[ruleset]}, "bo": {"at": [0, 1]}} | cast
    fight = Stage(ruleset, {"zones": {"zone": zone}} | (content or {}), options=options, **cast)
    fight.pace = {"pace": "combat"} if ruleset == "d20" else {}
    return fight


@each_ruleset
def test_enter_comes_once_in_a_move_on_any_square_of_the_way(ruleset):
    fight = ground(ruleset, {"when": {"enter": BURN}}, [[1, 0], [2, 0]])
    assert fight.state["zones"] == [{"zone": "zone", "squares": [[1, 0], [2, 0]]}]
    fight.turn("move", to=[4, 0])
    fight.turn("move", to=[4, 3])
    assert fight.lost() == [1, 0]


@each_ruleset
def test_a_zone_that_stops_ends_a_move_and_allows_no_attack_beyond_it(ruleset):
    fight = ground(ruleset, {"stops": True}, [[2, 0]], bo={"at": [4, 0]})
    assert fight.refusal("strike", target="bo", to=[3, 0]) == "stopped_on_the_way"
    fight.do("move", to=[4, 0])
    assert fight.at("ana") == [2, 0]


@each_ruleset
def test_each_square_takes_its_cost_but_one_step_is_always_allowed(ruleset):
    fight = ground(ruleset, {"costs": 2}, [[1, 0], [2, 0]])
    assert fight.refusal("move", to=[3, 0], **fight.pace) == "heavy_going"
    fight.do("move", to=[2, 0], **fight.pace)
    fight = ground(ruleset, {"costs": 99}, [[1, 0]])
    fight.do("move", to=[1, 0], **fight.pace)
    assert fight.at("ana") == [1, 0]


@each_ruleset
@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize("zone", [{"each_turn": BURN}, {"when": {"turn_end": BURN}}])
def test_whoever_stays_suffers_once_in_each_turn(ruleset, turns, zone):
    fight = ground(ruleset, zone, [[0, 1]], options={"turns": turns})
    for _ in range(2):
        if turns == "free":
            fight.gm("end_round")
        else:
            fight.do("pass")
            fight.do("pass", "bo")
    assert fight.lost() == [0, 2]


@each_ruleset
@pytest.mark.parametrize(("square", "lost"), [([0, 0], 0), ([1, 0], 0), ([2, 0], 1)])
def test_turn_end_is_only_for_the_square_on_which_the_turn_ends(ruleset, square, lost):
    fight = ground(ruleset, {"when": {"turn_end": BURN}}, [square], options={"turns": "ordered"})
    fight.do("move", to=[2, 0])
    assert fight.lost("ana") == lost


@each_ruleset
@pytest.mark.parametrize(
    ("step", "end", "lost"), [({"push": 4}, [0, 3], 1), ({"teleport": 9}, [0, 5], 0)]
)
def test_a_push_is_caught_on_the_way_and_a_teleport_is_not(ruleset, step, end, lost):
    fight = ground(ruleset, {"stops": True, "when": {"enter": BURN}}, [[0, 3]], spell(step))
    fight.do("cast", target="bo", **({"to": [0, 5]} if "teleport" in step else {}))
    assert (fight.at(), fight.lost("bo")) == (end, lost)


@each_ruleset
def test_an_action_lays_a_zone_on_its_area_for_its_rounds_in_the_actors_name(ruleset):
    fight = ground(ruleset, {"each_turn": BURN, "rounds": 2}, [], spell({"zone": "zone"}, area=1))
    fight.do("cast", onto=[0, 2])
    [zone] = fight.state["zones"]
    assert sorted(zone["squares"]) == [[x, y] for x in (-1, 0, 1) for y in (1, 2, 3)]
    burns = [each["by"] for _ in range(3) for each in data(fight.gm("end_round"), "damage")]
    assert (burns, fight.state["zones"]) == (["ana", "ana"], [])


@each_ruleset
def test_a_wall_is_an_obstacle_while_it_lasts_but_not_where_someone_stands(ruleset):
    content = spell({"zone": "zone", "rounds": 2}, area=1)
    fight = ground(ruleset, {"blocks": True}, [], content)
    fight.turn("cast", onto=[1, 2])
    assert [0, 1] not in fight.state["zones"][0]["squares"]
    assert fight.refusal("move", to=[1, 1]) == "square_blocked"
    fight.gm("end_round")
    fight.do("move", to=[1, 1])


def test_one_zone_too_many_lifts_the_oldest_that_an_action_laid(monkeypatch):
    monkeypatch.setattr(limits, "ZONES", 2)
    fight = ground("opposed", {}, [[9, 9]], spell({"zone": "zone"}))
    for x in range(3):
        fight.turn("cast", onto=[x, 5])
    assert [zone["squares"] for zone in fight.state["zones"]] == [[[9, 9]], [[1, 5]], [[2, 5]]]


def test_knockback_ends_in_a_zone_that_stops_with_no_collision_beyond():
    cast = {"ana": {"sheet": {"st": 40}}, "options": {"obstacles": [[0, 3]]}}
    fight = ground("3d6", {"stops": True, "when": {"enter": BURN}}, [[0, 2]], **cast)
    fight.do("shove", target="bo", rolls={"ana.attack": 9, "ana.damage": 20})
    assert (fight.at(), fight.lost("bo")) == ([0, 2], 1)


ROLLS = {"bo": {"at": [0, 1], "sheet": {"actions": {"roll_with_impact": 1}}}}
THROWER = {"ana": {"sheet": {"actions": {"throw": 1}}}}


@pytest.mark.parametrize(("total", "lost"), [(14, 4), (13, 8)])
@pytest.mark.parametrize("kind", ["fall", "explosion"])
def test_in_d20_a_fall_and_an_explosion_can_be_rolled_with(kind, total, lost):
    harm = {"damage": 8, "type": kind}
    content = spell({"push": 1}) if kind == "fall" else spell(harm, area=0)
    fight = ground("d20", {"when": {"enter": [harm]}}, [[0, 2]], content, **ROLLS)
    fight.act("ana", "cast", target="bo")
    fight.act("bo", "roll_with_impact", rolls={"bo.deflection": total})
    assert fight.lost("bo") == lost


def test_in_d20_a_reaction_can_answer_a_deflection():
    content = spell({"damage": 8, "type": "explosion"}, area=0)
    content["actions"]["duck"] = {"answers": "deflection", "then": [{"avoid": True}]}
    fight = Stage("d20", content)
    fight.act("ana", "cast", target="bo")
    fight.act("bo", "duck")
    assert fight.lost("bo") == 0


def test_in_d20_a_throw_ends_in_a_zone():
    fight = ground(
        "d20", {"stops": True, "when": {"enter": [{"out": "ring_out"}]}}, [[0, 2]], **THROWER
    )
    fight.do("throw", target="bo", rolls={"ana.attack": 15})
    assert (fight.at(), fight.of("bo")["out"]) == ([0, 2], "ring_out")
