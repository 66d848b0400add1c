"""Areas, pools, reactions, positions, zones and hidden statuses."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.autopilot.asking import actions, choices, each_level, each_ruleset, fight_of, fighter
from tussle.events.commands import Command
from tussle.events.facts import Commanded
from tussle.simulation.bout import play_out
from tussle.simulation.matchup import read_matchup
from tussle.statemachine.autopilot import Notebook, choose
from tussle.statemachine.autopilot.appraisal import Appraiser
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import duel_of
from tussle.statemachine.questions.options import legal_commands

EXAMPLES = Path(__file__).parents[2] / "examples" / "content"
UNARMED = {"weapons": []}
FIREBALL = {"learned": True, "range": 8, "area": 1, "then": [{"damage": 7}]}
ZONES = {
    "pit": {"stops": True, "when": {"enter": [{"out": "fell"}]}},
    "fire": {"each_turn": [{"damage": 3}]},
    "thorns": {"when": {"enter": [{"damage": 1}]}},
}


def hurt_by(fight, command):
    return {e["data"]["combatant"] for e in fight.send(command) if e["type"] == "damage"}


def mage_and(ruleset, *others):
    ana = fighter("ana", (0, 0), ruleset, sheet=UNARMED, knows=["fireball"])
    return fight_of(ruleset, ana, *others, content={"actions": {"fireball": FIREBALL}})


@each_ruleset
@each_level
def test_an_area_is_aimed_past_a_friend(ruleset, level):
    def start():
        return mage_and(ruleset, fighter("bo", (5, 0)), fighter("cy", (4, 0), team="ana"))

    thrown = {c for c in choices(start(), level=level) if c.action == "fireball"}
    assert [hurt_by(start(), command) for command in thrown] == [{"bo"}]


@each_ruleset
@each_level
def test_an_area_that_must_catch_two_friends_for_one_enemy_is_not_used(ruleset, level):
    friends = (fighter(id, (5, 0), team="ana") for id in ("cy", "di"))
    fight = mage_and(ruleset, fighter("bo", (5, 0)), *friends)
    assert "fireball" not in actions(fight, level=level)


@each_ruleset
@each_level
def test_an_area_goes_where_it_catches_the_most(ruleset, level):
    squares = {"bo": (3, 3), "cy": (5, -1), "di": (5, 0), "ed": (6, 0)}
    fight = mage_and(ruleset, *(fighter(id, at, team="them") for id, at in squares.items()))
    [(usual, _)] = Counter(choices(fight, level=level)).most_common(1)
    assert hurt_by(fight, usual) == {"cy", "di", "ed"}


@each_ruleset
@each_level
def test_a_pool_is_spent_on_what_it_is_for_and_filled_when_it_is_empty(ruleset, level):
    bolt = {"learned": True, "range": 5, "uses": {"mana": 5}, "then": [{"damage": 9}]}
    rest = {"learned": True, "then": [{"heal": 10, "pool": "mana"}]}
    content = {"pools": {"mana": 10}, "actions": {"bolt": bolt, "rest": rest}}

    def with_mana(mana):
        own = {"knows": ["bolt", "rest"], "carry": {"pools": {"mana": mana}}}
        ana = fighter("ana", (0, 0), ruleset, sheet=UNARMED, **own)
        fight = fight_of(
            ruleset, ana, fighter("bo", (1, 0), ruleset, sheet=UNARMED), content=content
        )
        return actions(fight, level=level) & {"bolt", "rest"}

    assert (with_mana(10), with_mana(0)) == ({"bolt"}, {"rest"})


@each_ruleset
@each_level
@pytest.mark.parametrize(
    ("steps", "taken"), [([{"avoid": True}], True), ([{"damage": 2, "who": "self"}], False)]
)
def test_a_reaction_is_taken_if_it_helps(ruleset, level, steps, taken):
    bolt = {"range": 5, "then": [{"damage": 5}]}
    flicker = {"answers": "defense", "uses": {"mana": 2}, "then": steps}
    content = {"pools": {"mana": 10}, "actions": {"bolt": bolt, "flicker": flicker}}
    fight = fight_of(ruleset, content=content)
    fight.act("bo", "bolt", target="ana")
    assert actions(fight, level=level) == {"flicker" if taken else "decline"}


@pytest.mark.parametrize(("ruleset", "roll"), [("3d6", 10), ("d20", 15)])
@each_level
def test_a_sure_reaction_is_taken_before_a_defence_that_may_fail(ruleset, roll, level):
    fight = fight_of(
        ruleset, content={"actions": {"flicker": {"answers": "defense", "then": [{"avoid": True}]}}}
    )
    fight.act("bo", "strike", target="ana", rolls={"bo.attack": roll})
    assert actions(fight, level=level) == {"flicker"}


def on_terrain(ruleset, ana, bo, more=None, **terrain):
    content = {"zones": ZONES, "actions": more or {}}
    return fight_of(
        ruleset, fighter("ana", ana), fighter("bo", bo), content=content, terrain=terrain
    )


def closing_in(fight, level):
    """The events of Ana's moves, and whether they led to an attack."""
    events, random = [], Random(1)
    for _ in range(12):
        state = fight.record.state
        options = legal_commands(state, "ana")
        if not state.who("ana").actions_left:
            fight.send({"action": "end_round"})
        elif (command := choose(state, options, random, level)).target and not command.to:
            return events, True
        else:
            events += fight.send(command)
            if command.target:
                return events, True
    return events, False


def suffered(events):
    harms = (e for e in events if e["type"] in ("damage", "surrendered"))
    return [e["data"].get("cause", "out") for e in harms if e["data"]["combatant"] == "ana"]


@each_ruleset
@each_level
@pytest.mark.parametrize("zone", ["pit", "thorns"])
def test_a_hazard_is_walked_round(ruleset, level, zone):
    fight = on_terrain(ruleset, (0, 0), (5, 0), **{zone: [[2, y] for y in range(-2, 3)]})
    events, arrived = closing_in(fight, level)
    assert (suffered(events), arrived) == ([], True)


@each_ruleset
@each_level
@pytest.mark.parametrize(("zone", "crossed"), [("pit", False), ("thorns", True)])
def test_with_no_way_round_only_a_slight_hazard_is_crossed(ruleset, level, zone, crossed):
    ring = [[5 + x, y] for x in range(-2, 3) for y in range(-2, 3) if 2 in (abs(x), abs(y))]
    events, arrived = closing_in(on_terrain(ruleset, (0, 0), (5, 0), **{zone: ring}), level)
    assert (suffered(events), arrived) == (["thorns"] * crossed, crossed)


@each_ruleset
@each_level
def test_nobody_stays_in_a_fire(ruleset, level):
    fight = on_terrain(ruleset, (0, 0), (1, 0), fire=[[0, 0], [0, 1]])
    squares = {command.to for command in choices(fight, level=level)}
    assert squares <= {(0, -1), (1, -1), (1, 0), (1, 1)}


@each_ruleset
@each_level
@pytest.mark.parametrize(("pit", "pushes"), [([3, 0], True), ([-9, 0], False)])
def test_an_enemy_is_pushed_if_there_is_a_pit_behind_them(ruleset, level, pit, pushes):
    gust = {"gust": {"range": 1, "then": [{"push": 2}]}}
    chosen = choices(on_terrain(ruleset, (0, 0), (1, 0), gust, pit=[pit]), level=level)
    share = sum(command.action == "gust" for command in chosen) / len(chosen)
    assert share > 0.5 if pushes else share == 0


@each_level
def test_a_rulesets_own_throw_is_used_at_the_edge_of_a_pit(level):
    def throws(pit):
        ana = fighter(
            "ana",
            (0, 0),
            "d20",
            sheet={"ps": 20, "actions": {"throw": 1}, "weapons": [{"id": "club", "damage": "1d8"}]},
        )
        bo = fighter("bo", (1, 0), "d20", sheet={"hp": 40})
        fight = fight_of("d20", ana, bo, content={"zones": ZONES}, terrain={"pit": [pit]})
        return sum(command.action == "throw" for command in choices(fight, level=level))

    assert throws([2, 0]) > 50


@each_ruleset
def test_a_pit_behind_a_thorny_enemy_is_no_reason_to_stand_idle(ruleset):
    thorny = {"when": {"was_hit": [{"damage": 9, "who": "other"}]}}
    bo = fighter("bo", (1, 0), carry={"conditions": ["thorny"]})
    content = {"zones": ZONES, "statuses": {"thorny": thorny}}
    ana = fighter("ana", (0, 0), ruleset, sheet=UNARMED)
    fight = fight_of(ruleset, ana, bo, content=content, terrain={"pit": [[5, 0]]})
    assert "strike" in actions(fight)


@each_level
def test_a_wrestler_with_nothing_else_to_do_tries_to_get_free(level):
    content = {
        "statuses": {"spent": {"forbids": ["strike", "trip", "grapple"]}},
        "positions": {"clinch": {}},
        "actions": {
            "tie_up": {"like": "grapple", "learned": True, "then": [{"position": "clinch"}]}
        },
    }
    ana = fighter("ana", (0, 0), "opposed", sheet=UNARMED, carry={"conditions": ["spent"]})
    bo = fighter("bo", (1, 0), "opposed", sheet=UNARMED, knows=["tie_up"])
    fight = fight_of("opposed", ana, bo, content=content)
    fight.act("bo", "tie_up", target="ana", rolls={"bo.contest": 4, "ana.contest": 1})
    assert actions(fight, level=level) == {"break_free"}


def test_harm_to_a_friend_counts_in_full_whoever_is_aimed_at():
    hex = {"range": 8, "area": 1, "then": [{"apply": "hexed"}]}
    hexed = {"turns": 3, "each_turn": [{"damage": 3}]}
    content = {"statuses": {"hexed": hexed, "holy": {"immune": ["hexed"]}}, "actions": {"hex": hex}}
    bo = fighter("bo", (5, 0), carry={"conditions": ["holy"]})
    everyone = fighter("ana", (0, 0)), bo, fighter("cy", (4, 0), team="ana")
    state = fight_of("opposed", *everyone, content=content).record.state
    appraiser = Appraiser(Decision(state, state.who("ana"), Random(1), Notebook()))
    at_cy, at_bo = (appraiser.worth(Command("hex", "ana", id)) for id in ("cy", "bo"))
    assert at_cy == pytest.approx(at_bo)
    assert at_cy < 0


@each_level
def test_nobody_retreats_into_a_pit(level):
    def answers(pit):
        ana = fighter("ana", (0, 0), "3d6", sheet={"attacks": 2})
        fight = fight_of(
            "3d6", ana, fighter("bo", (1, 0)), content={"zones": ZONES}, terrain={"pit": [pit]}
        )
        fight.act("bo", "strike", target="ana", rolls={"bo.attack": 10})
        return {name.startswith("retreat") for name in actions(fight, level=level)}

    assert (answers([-1, 0]), answers([9, 9])) == ({False}, {True})


@each_ruleset
@each_level
def test_a_hidden_status_changes_no_picture_and_no_choice_of_another_team(ruleset, level):
    trap = {
        "hidden": True,
        "takes": {"fire": 0},
        "against": {"attack": -9, "contest": -9, "defense": -9},
        "when": {"was_hit": [{"damage": 50, "who": "other"}]},
    }
    flame = {"range": 5, "then": [{"damage": 20, "type": "fire"}]}
    content = {"statuses": {"trap": trap}, "actions": {"flame": flame}}
    notebook, seen = Notebook(), []
    for conditions in [], ["trap"]:
        bo = fighter("bo", (3, 0), carry={"conditions": conditions})
        fight = fight_of(ruleset, fighter("ana", (0, 0)), bo, content=content)
        state = fight.record.state
        duel = duel_of(state, state.who("ana"), state.who("bo"))
        seen.append((notebook.situation(duel), choices(fight, level=level)))
    assert seen[0] == seen[1]
    assert "flame" in {command.action for command in seen[1][1]}


@each_level
def test_what_another_team_has_chosen_for_a_beat_changes_nothing(level):
    seen = []
    for choice in {"action": "strike", "target": "ana"}, {"action": "move", "to": [4, 0]}:
        fight = fight_of("opposed", turns="simultaneous")
        fight.send({"actor": "bo"} | choice)
        seen.append(choices(fight, level=level))
    assert seen[0] == seen[1]
    assert "strike" in {command.action for command in seen[0]}


@pytest.mark.parametrize(
    ("name", "endings"),
    [("wrestling", {"pinfall", "submission", "ring_out"}), ("boss", {"last_team"})],
)
def test_sharp_uses_every_move_of_an_example_and_wins_in_every_way(name, endings):
    setup = read_matchup([str(EXAMPLES / f"{name}.yaml")]).setup
    unseen = {*setup.content["actions"], *endings}
    for number in range(40):
        fight = play_out(setup, "a", number, 60, "sharp")
        commands = (e.fact.command for e in fight.events if isinstance(e.fact, Commanded))
        unseen -= {fight.state.end_cause, *(command.action for command in commands)}
        if not unseen:
            break
    assert not unseen
