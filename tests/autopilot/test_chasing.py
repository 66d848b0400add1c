from itertools import product
from random import Random

import pytest

from tests.autopilot.asking import choices, each_level, each_ruleset, fight_of, fighter
from tussle.statemachine.autopilot import choose
from tussle.statemachine.kernel import facing, grid
from tussle.statemachine.questions.options import legal_commands

SPEED = {"3d6": {"move": 7}, "d20": {"spd": 30}, "opposed": {}}
SLOW = {"3d6": {}, "d20": {"spd": 8}, "opposed": {}}


def run_away(fight):
    """To the square that is farthest from Ana."""
    ana = fight.record.state.who("ana").position
    for square in sorted(product(range(11), repeat=2), key=lambda at: -grid.distance(at, ana)):
        if fight.check(move := {"actor": "bo", "action": "move", "to": square})["allowed"]:
            fight.send(move)
            return


@each_ruleset
@each_level
def test_someone_who_runs_round_a_small_arena_is_caught(ruleset, level):
    ana = fighter("ana", (0, 0), ruleset, sheet=SLOW[ruleset])
    bo = fighter("bo", (10, 10), ruleset, sheet=SPEED[ruleset])
    fight, random = fight_of(ruleset, ana, bo, bounds=[[0, 0], [10, 10]]), Random(1)
    for _ in range(6):
        run_away(fight)
        acted = fight.record.state.who("ana").actions_left
        while (state := fight.record.state).who("ana").actions_left == acted:
            if (command := choose(state, legal_commands(state, "ana"), random, level)).target:
                return
            fight.send(command)
        fight.send({"action": "end_round"})
    pytest.fail("Ana never attacked.")


@pytest.mark.parametrize("ruleset", ["3d6", "opposed"])
def test_no_action_is_spent_on_walking_up_to_someone_whom_an_attack_would_reach(ruleset):
    fight = fight_of(ruleset, fighter("ana", (0, 0)), fighter("bo", (4, 0)))
    assert {command.target for command in choices(fight)} == {"bo"}


def test_under_d20_a_free_move_is_taken_only_if_it_arrives():
    """With Spd 10 and two attacks, a combat move is 5 squares."""
    near, far = (fight_of("d20", fighter("ana", (0, 0)), fighter("bo", (x, 0))) for x in (6, 7))
    assert {(c.pace, c.to) for c in choices(near)} == {("combat", (5, 0))}
    assert {(c.pace, c.to) for c in choices(far)} == {("cautious", (6, 0))}


def test_whoever_backs_away_ends_up_facing_the_enemy():
    bow = {"id": "bow", "damage": "1d", "type": "impaling", "skill": 13, "range": 50}
    ana = fighter("ana", (0, 0), "3d6", sheet={"move": 7, "weapons": [bow]})
    fight = fight_of("3d6", ana, fighter("bo", (5, 0)))
    fight.act("bo", "move", to=[1, 0])
    fight.send(choices(fight, level="sharp", count=1)[0])
    ana = fight.record.state.who("ana")
    assert grid.distance(ana.position, (1, 0)) == 8
    assert not facing.is_at_the_back(ana, (1, 0))
