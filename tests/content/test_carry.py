import re

import pytest

from tests.content.arena import GRABS, SHEETS, SIGNED, Arena, data, each_ruleset, setup
from tests.content.stage import Stage, spell, trait
from tussle import Fight
from tussle.errors import Invalid, NotAllowed

ARMED = {"weapons": [{"id": "sword", "damage": "1d6"}, {"id": "knife", "damage": "1d4"}]}
POISON = {"poisoned": {"turns": 5}}
CARRY = {
    "pools": {"hp": 4},
    "conditions": [{"name": "poisoned", "turns": 2}, "prone"],
    "supplies": {"potion": 2, "net": 0},
    "lost": ["sword"],
}


def pools(ruleset):
    return {"hp": 4} | {"3d6": {"fp": 10}, "d20": {"sdc": 0}, "opposed": {}}[ruleset]


@each_ruleset
def test_a_carry_goes_in_with_no_roll_and_comes_out_in_the_same_shape(ruleset):
    fight = Arena(
        ruleset, POISON, bo={"sheet": ARMED, "carry": CARRY, "meta": {"Model": ["orc", 3]}}
    )
    bo = fight.of("bo")
    assert (bo["hp"], bo["full"]["hp"], bo["holding"]) == (4, 40, ["knife"])
    assert (bo["conditions"], bo["supplies"]) == (["poisoned", "prone"], CARRY["supplies"])
    assert data(fight.events(), "roll") == []
    fight.gm("end")
    assert fight.result()["combatants"]["bo"] == {
        "team": "bo",
        "meta": {"Model": ["orc", 3]},
        "carry": CARRY | {"pools": pools(ruleset)},
        "gained": [],
    }


@each_ruleset
def test_a_stun_that_runs_beneath_a_knockout_is_carried(ruleset):
    both = [{"name": "stunned", "rounds": 4}, {"name": "unconscious", "rounds": 1}]
    fight = Arena(ruleset, bo={"carry": {"conditions": both[::-1]}})
    assert fight.has() == ["prone", "unconscious"]
    fight.gm("end_round")
    assert fight.has() == ["prone", "stunned"]
    fight = Arena(ruleset, bo={"carry": {"conditions": both}})
    fight.gm("end")
    assert fight.result()["combatants"]["bo"]["carry"]["conditions"] == ["prone", *both]


@each_ruleset
def test_someone_who_joins_brings_a_carry_too(ruleset):
    fight = Arena(ruleset, POISON)
    fight.gm("join", combatant={"id": "cy", "sheet": SHEETS[ruleset] | ARMED, "carry": CARRY})
    assert (fight.of("cy")["hp"], fight.has("cy")) == (4, ["poisoned", "prone"])


@pytest.mark.parametrize(("ruleset", "part"), [("3d6", "left_leg"), ("d20", "wrist")])
def test_an_injury_is_carried_and_shown(ruleset, part):
    fight = Arena(ruleset, bo={"carry": {"injuries": [part]}})
    fight.gm("end")
    assert (
        fight.of("bo")["injuries"]
        == fight.result()["combatants"]["bo"]["carry"]["injuries"]
        == [part]
    )


def test_an_old_injury_drops_nothing():
    fight = Arena("3d6", bo={"sheet": ARMED, "carry": {"injuries": ["right_hand"]}})
    bo = fight.of("bo")
    assert (bo["hands"], bo["carrying"], fight.state["ground"]) == (
        {"sword": ["left_arm"]},
        ["knife"],
        [],
    )


@pytest.mark.parametrize(
    ("ruleset", "hp", "fate"),
    [
        ("3d6", -200, "dead"),
        ("d20", 0, "unconscious"),
        ("d20", -11, "dead"),
        ("opposed", -1, "unconscious"),
    ],
)
def test_a_carried_pool_has_the_consequences_that_need_no_roll(ruleset, hp, fate):
    assert fate in Arena(ruleset, bo={"carry": {"pools": {"hp": hp}}}).has()


@pytest.mark.parametrize(
    ("bo", "says", "path"),
    [
        ({"carry": {"pools": {"mana": 1}}}, "Choose from: fp, hp", "carry.pools"),
        ({"carry": {"injuries": ["left_ar"]}}, 'mean "left_arm"', "carry.injuries"),
        ({"carry": {"lost": ["swrd"]}}, 'mean "sword"', "carry.lost"),
        ({"carry": {"conditions": ["poisned"]}}, 'mean "poisoned"', "carry.conditions[0]"),
        ({"carry": {"conditions": ["grappled"]}}, "is not carried", "carry.conditions[0]"),
        ({"carry": {"conditions": ["prone", "kneeling"]}}, "Nobody is both", "carry.conditions"),
        (
            {"carry": {"conditions": [{"name": "dead", "turns": 1}]}},
            "has no time",
            "carry.conditions[0]",
        ),
        ({"knows": ["suplex"]}, 'Unknown action "suplex"', "knows"),
        ({"meta": {"notes": "x" * 3000}}, "at most 2,048 bytes", "meta"),
    ],
)
def test_a_mistake_is_invalid_with_its_path(bo, says, path):
    with pytest.raises(Invalid, match=f"{re.escape(says)}.*{re.escape('combatants[1].' + path)}`$"):
        Arena("3d6", POISON, bo=bo | {"sheet": ARMED})


@each_ruleset
def test_the_result_comes_just_before_the_end_and_not_earlier(ruleset):
    fight = Fight(setup(ruleset, end_when="last_team") | {"labels": {"match": "4711"}}, id="alley")
    with pytest.raises(NotAllowed, match="no result until it has ended"):
        fight.result()
    fight.send({"action": "end_round"})
    *_, result, ended = fight.send({"action": "surrender", "target": "bo"})
    assert (result["type"], ended["type"], result["data"]) == ("result", "ended", fight.result())
    assert result["data"] | {"combatants": {}} == {
        "encounter": "alley",
        "revision": 1,
        "cause": "last_team",
        "winner": "ana",
        "rounds": 2,
        "fork": False,
        "labels": {"match": "4711"},
        "combatants": {},
    }


@each_ruleset
def test_holds_are_not_carried_and_items_that_changed_hands_are_listed(ruleset):
    grab, hits, _ = GRABS[ruleset]
    fight = Arena(ruleset, bo={"sheet": ARMED})
    for item in ("sword", "knife"):
        fight.do("drop", "bo", item=item)
    fight.do("pick_up", item="sword")
    fight.gm("end")
    ana, bo = fight.result()["combatants"].values()
    assert (ana["gained"], bo["carry"]["lost"], bo["dropped"]) == (
        ["sword"],
        ["sword", "knife"],
        ["knife"],
    )
    fight = Arena(ruleset)
    fight.do(grab, target="bo", rolls=hits)
    fight.gm("end")
    assert (
        "grappled" in fight.has()
        and "conditions" not in fight.result()["combatants"]["bo"]["carry"]
    )


@each_ruleset
def test_a_correction_that_changes_the_result_adds_the_next_revision(ruleset):
    fight = Arena(ruleset)
    fight.gm("end")
    [overturned] = data(fight.gm("correct", winner="bo", **SIGNED), "result")
    assert data(fight.gm("note", **SIGNED), "result") == []
    [healed] = data(fight.gm("correct", "bo", pools={"hp": 7}, **SIGNED), "result")
    assert (overturned["revision"], overturned["winner"], healed["revision"]) == (2, "bo", 3)
    assert healed == fight.result() and healed["combatants"]["bo"]["carry"]["pools"]["hp"] == 7


@each_ruleset
def test_a_version_1_fight_has_a_result_though_no_event_holds_it(ruleset):
    fight = Fight(setup(ruleset) | {"ruleset_version": 1})
    fight.send({"action": "end"})
    fight.send({"action": "correct", "winner": "bo", **SIGNED})
    assert data(fight.events(), "result") == []
    assert (fight.result()["revision"], fight.result()["winner"]) == (2, "bo")


@each_ruleset
@pytest.mark.parametrize("way_out", [{"action": "leave", "target": "bo"}, {"action": "end"}])
def test_what_needs_this_fight_is_not_carried_out_of_it(ruleset, way_out):
    """In 3d6 the damage leaves Bo in shock, which no carry may have."""
    content = trait(**{"while": "alert"}) | spell(
        {"apply": "trait"}, {"damage": 1}, {"apply": "marked"}
    )
    fight = Stage(ruleset, content)
    fight.do("cast", target="bo")
    assert "trait" in fight.has()
    last = [*data(events := fight.send(way_out), "left"), *data(events, "result")][-1]
    carry = last["carry"] if "carry" in last else last["combatants"]["bo"]["carry"]
    assert Stage(ruleset, content, bo={"carry": carry}).has() == ["marked"]
