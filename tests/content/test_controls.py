"""The game master's `amend` and `damage`, corrections, and a fight's bounds."""

import pytest

from tests.content.arena import GRABS, SHEETS, SIGNED, Arena, data, each_ruleset
from tussle.errors import Invalid, NotAllowed

SWORD, MAUL = {"id": "sword", "damage": "1d6"}, {"id": "maul", "damage": "2d6"}


def amend(fight, ruleset, **sheet):
    return fight.gm("amend", "bo", sheet=SHEETS[ruleset] | sheet)


@each_ruleset
def test_an_amended_sheet_keeps_wounds_conditions_and_holds(ruleset):
    grab, hits, _ = GRABS[ruleset]
    fight = Arena(ruleset, bo={"carry": {"pools": {"hp": 30}, "conditions": ["prone"]}})
    fight.do(grab, target="bo", rolls=hits)
    before = fight.has()
    amend(fight, ruleset, **{"health" if ruleset == "opposed" else "hp": 50})
    assert (fight.of("bo")["hp"], fight.of("bo")["full"]["hp"], fight.has()) == (40, 50, before)


@each_ruleset
def test_a_new_weapon_arrives_and_one_that_left_the_sheet_is_gone_wherever_it_was(ruleset):
    fight = Arena(ruleset, bo={"sheet": {"weapons": [SWORD]}})
    fight.do("drop", "bo", item="sword")
    fight.do("pick_up", item="sword")
    amend(fight, ruleset, weapons=[MAUL])
    assert (fight.of("ana")["holding"], fight.of("bo")["holding"]) == ([], ["maul"])


@pytest.mark.parametrize(
    ("ruleset", "away"), [("3d6", {"in_hand": False}), ("d20", {"stowed": True})]
)
def test_a_new_weapon_that_the_sheet_puts_away_arrives_so(ruleset, away):
    fight = Arena(ruleset)
    amend(fight, ruleset, weapons=[MAUL | away])
    assert (fight.of("bo")["holding"], fight.of("bo")["carrying"]) == ([], ["maul"])


@each_ruleset
def test_supplies_knowledge_and_meta_can_be_amended(ruleset):
    bo = {"carry": {"supplies": {"potion": 1, "net": 1}}, "meta": {"old": 1}}
    fight = Arena(ruleset, actions={"pray": {"learned": True}}, bo=bo)
    fight.gm("amend", "bo", supplies={"potion": 3}, knows=["pray"], meta={"new": 2})
    bo = fight.of("bo")
    assert (bo["supplies"], bo["meta"]) == ({"potion": 3, "net": 1}, {"new": 2})
    assert "pray" in fight.offered("bo")


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({}, "at least one of"),
        ({"sheet": {"st": 10}}, r"\$\.sheet"),
        ({"sheet": SHEETS["3d6"] | {"fp": None}}, "keep its pools"),
        ({"knows": ["x"]}, r"\$\.knows"),
    ],
)
def test_a_bad_amendment_is_invalid(fields, says):
    with pytest.raises(Invalid, match=says):
        Arena("3d6").gm("amend", "bo", **fields)


@pytest.mark.parametrize(
    ("ruleset", "guarded"), [("3d6", {"armor": [{"dr": 5}]}), ("d20", {"sdc": 5}), ("opposed", {})]
)
def test_damage_can_name_who_dealt_it_and_pass_armour(ruleset, guarded):
    fight = Arena(ruleset, bo={"sheet": guarded})
    [hurt] = data(fight.gm("damage", "bo", amount=3, by="ana", direct=True), "damage")
    assert (hurt["by"], hurt["left"], hurt["cause"]) == ("ana", {"hp": 37}, "game_master")


@each_ruleset
def test_a_correction_lifts_a_hold(ruleset):
    grab, hits, _ = GRABS[ruleset]
    fight = Arena(ruleset)
    fight.do(grab, target="bo", rolls=hits)
    fight.gm("correct", "bo", clear=["grappled"], **SIGNED)
    assert fight.state["holds"] == []


@each_ruleset
def test_a_correction_undoes_a_death_and_the_fighter_goes_on(ruleset):
    fight = Arena(ruleset)
    fight.gm("damage", "bo", amount=1000)
    fight.gm("correct", "bo", pools={"hp": 30}, clear=["prone", "dead"], **SIGNED)
    fight.gm("end_round")
    assert fight.has() == [] and "strike" in fight.offered("bo")
    fight.gm("damage", "bo", amount=1)
    assert "dead" not in fight.has()


@pytest.mark.parametrize("ruleset", ["3d6", "d20"])
def test_a_death_is_not_undone_while_its_wounds_stand(ruleset):
    fight = Arena(ruleset)
    fight.gm("damage", "bo", amount=1000)
    with pytest.raises(NotAllowed, match="Correct `pools` as well"):
        fight.gm("correct", "bo", clear=["dead"], **SIGNED)


@each_ruleset
@pytest.mark.parametrize(
    "fields",
    [
        {"target": "bo", "pools": {"hp": 40}},
        {"target": "bo", "condition": "standing"},
        {"target": "bo", "clear": ["prone"]},
        {"winner": "bo"},
    ],
    ids=str,
)
def test_a_correction_that_would_change_nothing_is_refused(ruleset, fields):
    fight = Arena(ruleset)
    fight.gm("surrender", "ana")
    fight.gm("end")
    with pytest.raises(NotAllowed, match="would change nothing|is not prone"):
        fight.gm("correct", **fields, **SIGNED)


@each_ruleset
def test_nobody_moves_joins_or_is_offered_a_square_out_of_bounds(ruleset):
    fight = Arena(ruleset, bounds=[[2, 2], [0, 0]], obstacles=[[2, 2]])
    assert (fight.state["bounds"], fight.state["obstacles"]) == ([[0, 0], [2, 2]], [[2, 2]])
    squares = [o["command"]["to"] for o in fight.options() if "to" in o["command"]]
    assert squares and all(0 <= n <= 2 for square in squares for n in square)
    with pytest.raises(NotAllowed, match="out of bounds"):
        fight.do("move", to=[-1, 0])
    with pytest.raises(Invalid, match="out of bounds"):
        fight.gm("join", combatant={"id": "cy", "sheet": SHEETS[ruleset], "position": [3, 0]})


def test_no_way_round_an_obstacle_leads_out_of_bounds():
    fight = Arena("opposed", bounds=[[0, 0], [4, 0]], obstacles=[[2, 0]])
    with pytest.raises(NotAllowed, match="get around the obstacles"):
        fight.do("move", to=[3, 0])


@each_ruleset
def test_someone_who_left_can_join_again_and_a_dropped_weapon_stays_where_it_lies(ruleset):
    fight = Arena(ruleset, bo={"sheet": {"weapons": [SWORD, MAUL]}})
    fight.do("drop", "bo", item="sword")
    fight.gm("leave", "bo")
    fight.gm("join", combatant={"id": "bo", "sheet": SHEETS[ruleset] | {"weapons": [SWORD, MAUL]}})
    assert (fight.of("bo")["present"], fight.of("bo")["holding"]) == (True, ["maul"])
    assert ([lying["item"] for lying in fight.state["ground"]], fight.state["order"]) == (
        ["sword"],
        ["ana", "bo"],
    )


@pytest.mark.parametrize(
    ("bounds", "squares"),
    [
        ([[-5, -5], [5, 5]], [[0, 0], [1, 0]]),
        ([[-5, -5], [0, 0]], [[-5, -5], [-4, -5]]),
        ([[0, 0], [0, 5]], [[0, 0], [0, 0]]),
    ],
)
def test_those_who_are_given_no_square_start_within_the_bounds(bounds, squares):
    fight = Arena("opposed", bounds=bounds)
    assert [fight.of(id)["position"] for id in ("ana", "bo")] == squares
