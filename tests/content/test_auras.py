"""What stays with those nearby, and what lasts only while its source keeps it up."""

from tests.content.arena import SHEETS, data, each_ruleset
from tests.content.stage import BEARS, Stage, spell, trait

NEAR = "near_trait"


def aura(side="any", **gives):
    return trait(aura={"within": 2, "side": side, "gives": gives})


def reached(fight):
    return [id for id in fight.state["combatants"] if NEAR in fight.has(id)]


@each_ruleset
def test_an_aura_reaches_the_others_of_its_side_who_are_near_and_not_behind_a_wall(ruleset):
    cast = {
        "ana": BEARS | {"at": [0, 0]},
        "bo": {"at": [2, 0]},
        "cy": {"at": [3, 0]},
        "di": {"at": [1, 0], "team": "ana"},
        "ed": {"at": [-2, 0]},
    }
    for side, ids in ("any", ["bo", "di"]), ("enemies", ["bo"]), ("allies", ["di"]):
        assert reached(Stage(ruleset, aura(side), options={"obstacles": [[-1, 0]]}, **cast)) == ids


@each_ruleset
def test_an_aura_follows_whoever_moves_and_gained_comes_with_each_entry(ruleset):
    content = aura(when={"gained": [{"damage": 1}]})
    fight = Stage(ruleset, content, ana=BEARS | {"at": [0, 0]}, bo={"at": [2, 0]})
    assert (reached(fight), fight.lost("bo")) == (["bo"], 0)
    fight.turn("move", "bo", to=[3, 0])
    assert reached(fight) == []
    [harm] = data(fight.turn("move", to=[1, 0]), "damage")
    assert (reached(fight), harm["combatant"], harm["by"]) == (["bo"], "bo", "ana")
    fight.turn("move", "bo", to=[2, 0])
    assert fight.lost() == [0, 1]


@each_ruleset
def test_two_bearers_give_it_once_until_the_last_is_gone(ruleset):
    cast = {"ana": BEARS, "bo": {"at": [1, 1]}, "cy": BEARS | {"team": "ana", "at": [0, 1]}}
    fight = Stage(ruleset, aura("enemies", each_turn=[{"damage": 1}]), **cast)
    assert [each["by"] for each in data(fight.gm("end_round"), "damage")] == ["ana"]
    fight.give("dead", "ana")
    assert [each["by"] for each in data(fight.gm("end_round"), "damage")] == ["cy"]
    fight.gm("clear_condition", "cy", condition="trait")
    assert reached(fight) == []
    fight.give("trait", "cy")
    fight.gm("join", combatant={"id": "di", "sheet": SHEETS[ruleset], "position": [0, 2]})
    assert reached(fight) == ["bo", "di"]
    [left] = data(fight.gm("leave", "di"), "left")
    assert NEAR not in str(left["carry"])
    fight.gm("leave", "cy")
    assert reached(fight) == []


@each_ruleset
def test_gained_knows_its_source_and_comes_once_for_a_status_that_is_prolonged(ruleset):
    content = trait(turns=5, when={"gained": [{"damage": 1, "who": "self"}]})
    fight = Stage(ruleset, content | spell({"apply": "trait"}))
    fight.turn("cast", target="bo")
    fight.turn("cast", target="bo")
    assert fight.lost() == [1, 0]


@each_ruleset
def test_a_zone_is_lifted_once_whoever_laid_it_does_not_keep_it_up(ruleset):
    zones = {"zones": {"fog": {"while": "trait"}}}
    fight = Stage(ruleset, trait() | zones | spell({"zone": "fog"}))
    fight.turn("cast", target="bo")
    assert not fight.state["zones"]
    steps = {"zone": "fog"}, {"apply": "trait", "who": "self"}
    for ending in {"action": "clear_condition", "condition": "trait"}, {"action": "leave"}:
        fight = Stage(
            ruleset, trait() | zones | spell(*steps), options={"terrain": {"fog": [[5, 5]]}}
        )
        fight.turn("cast", target="bo")
        assert len(fight.state["zones"]) == 2
        fight.send(ending | {"target": "ana"})
        assert [zone["squares"] for zone in fight.state["zones"]] == [[[5, 5]]]
