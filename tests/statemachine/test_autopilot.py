from collections import Counter
from random import Random

import pytest

from tests.simulation.fighters import SHEETS, scenario
from tussle import Fight
from tussle.statemachine.autopilot import choose
from tussle.statemachine.kernel import grid
from tussle.statemachine.questions.options import legal_commands

# Open to the west only, so the straight way east ends at a wall.
CUP = [[3, y] for y in range(-4, 5)] + [[x, y] for x in range(-3, 3) for y in (-4, 4)]


def facing(ruleset, at, ana=(), bo=(), **options):
    sheet = SHEETS[ruleset]
    everyone = (
        {"id": "ana", "sheet": sheet | dict(ana)},
        {"id": "bo", "position": at, "sheet": sheet | dict(bo)},
    )
    return Fight(scenario(ruleset, *everyone, turns="free", **options), seed=1)


def choices(fight, actor="ana"):
    state = fight.record.state
    options = legal_commands(state, actor)
    return [choose(state, options, Random(n)) for n in range(100)]


@pytest.mark.parametrize("ruleset", SHEETS)
@pytest.mark.parametrize("seed", range(3))
def test_every_move_out_of_a_dead_end_shortens_the_way(ruleset, seed):
    fight, random = facing(ruleset, [6, 0], obstacles=CUP), Random(seed)
    left = len(grid.route(fight.record.state, (0, 0), (6, 0), 100))
    while left > 1:
        state = fight.record.state
        if not state.who("ana").actions_left:
            fight.send({"action": "end_round"})
            continue
        command = choose(state, legal_commands(state, "ana"), random)
        if command.action != "move":
            assert (len(grid.route(state, command.to, (6, 0), 100)) if command.to else left) <= 2
            break
        fight.send(command)
        before, left = left, len(grid.route(state, command.to, (6, 0), 100))
        assert left < before


@pytest.mark.parametrize("ruleset", SHEETS)
def test_the_weaker_of_two_enemies_is_preferred(ruleset):
    enemies = [{"id": id, "team": "them", "position": [1, 0]} for id in ("bo", "cy")]
    fight = Fight(scenario(ruleset, {"id": "ana"}, *enemies, turns="free"), seed=1)
    fight.send({"action": "damage", "target": "cy", "amount": 2})
    aimed = Counter(command.target for command in choices(fight))
    assert aimed["cy"] > 3 * aimed["bo"]


def test_under_opposed_the_best_weapon_and_skill_are_nearly_always_used():
    chosen = choices(facing("opposed", [1, 0], {"skills": {"staff": "1d10", "brawn": "1d6"}}))
    assert sum((c.action, c.weapon) == ("strike", "staff") for c in chosen) > 85


def test_under_d20_an_archer_shoots_rather_than_charges():
    archer = {"weapons": [{"id": "bow", "damage": "2d6", "kind": "arrow"}]}
    assert {command.weapon for command in choices(facing("d20", [30, 0], archer))} == {"bow"}


def test_under_d20_nobody_runs_where_walking_would_do():
    assert "run" not in {command.pace for command in choices(facing("d20", [8, 0]))}


@pytest.mark.parametrize(("at", "retreats"), [([1, 0], False), ([0, 0], True)])
def test_under_3d6_someone_with_one_attack_does_not_retreat_out_of_reach(at, retreats):
    fight = facing("3d6", at)
    fight.act("ana", "strike", target="bo", rolls={"ana.attack": 10})
    assert {c.action.startswith("retreat") for c in choices(fight, "bo")} == {retreats}


def test_under_3d6_a_telekinetic_closes_in_on_someone_with_no_neck():
    psychic = {"telekinesis": {"grapple": 18, "shove": 18, "st": 12}}
    fight = facing("3d6", [8, 0], psychic, {"missing_parts": ["neck"]})
    assert "move" in {command.action for command in choices(fight)}


@pytest.mark.parametrize("level", ["plain", "sharp"])
def test_under_3d6_a_sword_parries_rather_than_a_bare_arm_that_is_as_good(level):
    sword = {"id": "sword", "damage": "1d+2", "skill": 14}
    sheet = {"st": 10, "dx": 14, "ht": 8, "dodge": 3, "weapons": [sword]}
    pair = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
    fight = Fight({"ruleset": "3d6", "combatants": pair, "options": {"turns": "free"}})
    fight.act("bo", "strike", target="ana", weapon="sword", rolls={"bo.attack": 10})
    state = fight.record.state
    options = legal_commands(state, "ana")
    assert {choose(state, options, Random(n), level).weapon for n in range(20)} == {"sword"}
