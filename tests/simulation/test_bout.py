from collections import Counter

import pytest

from tests.simulation.fighters import EXAMPLES, SHEETS, WALL, matchup, scenario
from tussle.simulation import bout
from tussle.simulation.matchup import read_matchup
from tussle.simulation.workers import recaps
from tussle.statemachine import autopilot


def played(found, fights, rounds=100):
    return [each for batch in recaps(found.setup, "s", fights, rounds, 1) for each in batch]


@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_mirror_match_is_even_and_either_may_go_first(tmp_path, ruleset):
    results = played(matchup(tmp_path, scenario(ruleset)), 300)
    # Three standard deviations of 300 fair tosses are 26.
    wins = Counter(each.winner for each in results)
    assert abs(wins["ana"] - wins["bo"]) <= 2 * 26 < wins["ana"]
    assert 124 <= sum(each.first == "ana" for each in results) <= 176


def test_better_initiative_goes_first_and_a_given_order_outranks_it(tmp_path):
    pair = {"id": "ana"}, {"id": "bo", "sheet": SHEETS["3d6"] | {"dx": 13}}
    for options, first in (({}, "bo"), ({"order": ["ana", "bo"]}, "ana")):
        results = played(matchup(tmp_path, scenario("3d6", *pair, **options)), 10)
        assert {each.first for each in results} == {first}


def test_a_fight_that_cannot_end_is_cut_off(tmp_path):
    walls = scenario("opposed", {"id": "ana", "sheet": WALL}, {"id": "bo", "sheet": WALL})
    assert {each.result for each in played(matchup(tmp_path, walls), 3, 5)} == {"unfinished"}


@pytest.mark.parametrize("ruleset", SHEETS)
def test_each_example_ends_and_can_go_either_way(ruleset):
    found = read_matchup([str(EXAMPLES / f"{ruleset}.yaml")])
    winners = Counter(each.winner for each in played(found, 20))
    assert (found.setup.ruleset, set(winners)) == (ruleset, set(found.sides))


def test_a_sharp_fight_is_the_same_whichever_fights_came_before_it(tmp_path, monkeypatch):
    setup = matchup(tmp_path, scenario("opposed")).setup
    after_others = [bout.play_out(setup, "s", n, 50, "sharp") for n in range(1, 5)][-1]
    monkeypatch.setattr(autopilot, "_shared", [autopilot.Notebook()])
    assert bout.play_out(setup, "s", 4, 50, "sharp").payloads == after_others.payloads
