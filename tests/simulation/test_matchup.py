from itertools import combinations

import pytest

from tests.simulation.fighters import SHEETS, matchup, scenario, write
from tussle.errors import Invalid
from tussle.simulation.matchup import read_matchup
from tussle.statemachine.kernel.grid import distance


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "ana.json", SHEETS["3d6"])
    write(tmp_path, "bo.json", {"name": "Bo", "team": "red", "sheet": SHEETS["3d6"]})
    write(tmp_path, "cy.json", SHEETS["d20"])
    write(tmp_path, "fight.json", scenario("3d6", max_shock=1, hold_bonus=2))
    write(tmp_path, "twins.json", scenario("3d6", {"id": "ana"}, {"id": "ana"}))


pytestmark = pytest.mark.usefixtures("files")


def test_the_same_sheet_twice_gives_two_combatants():
    found = read_matchup(["ana.json", "ana.json"])
    assert (found.title, list(found.sides)) == ("ana vs ana 2", ["ana", "ana_2"])


def test_vs_makes_teams_whatever_the_files_say():
    found = read_matchup(["bo.json", "VS", "bo.json", "ana.json"])
    assert [who.team for who in found.setup.combatants] == ["bo", "Side 2", "Side 2"]
    assert found.title == "Bo vs Side 2"


def test_sides_with_one_name_are_told_apart(tmp_path):
    namesakes = scenario("3d6", {"id": "a", "name": "Orc"}, {"id": "b", "name": "Orc"})
    assert matchup(tmp_path, namesakes).title == "Orc (a) vs Orc (b)"


@pytest.mark.parametrize(("given", "apart"), [(None, 1), (0, 0), (7, 7)])
def test_up_to_four_sides_start_equally_far_apart(given, apart):
    everyone = read_matchup(["ana.json"] * 4, distance=given).setup.combatants
    assert {distance(a.position, b.position) for a, b in combinations(everyone, 2)} == {apart}


def test_a_scenario_becomes_a_fight_to_the_finish_and_says_what_it_left(tmp_path):
    scripted = scenario("opposed", turns="free", turn_seconds=1, order=["bo", "ana"])
    scripted |= {"rolls": {"ana.initiative": 1}, "steps": [{"actor": "ana", "action": "pass"}]}
    found = matchup(tmp_path, [scripted, scripted])
    assert set(found.setup.options) == {"order", "end_when"}
    assert (found.setup.options["end_when"], found.setup.rolls) == ("last_team", None)
    assert len(found.notes) == 3


def test_house_rules_are_read_as_in_a_file_and_go_over_the_files_own():
    options = read_matchup(["fight.json"], ["Max Shock = '3'", "critical-hits=no"]).setup.options
    assert options == {
        "max_shock": 3,
        "hold_bonus": 2,
        "critical_hits": False,
        "end_when": "last_team",
    }


@pytest.mark.parametrize(
    ("paths", "rules", "message"),
    [
        (["ana.json"], [], "two or more sheet files"),
        (["ana.json", "fight.json"], [], "fight.json: this is not a sheet"),
        (["ana.json", "cy.json"], [], "cy.json is a d20 sheet, but ana.json is 3d6"),
        (["ana.json", "vs"], [], "on each side"),
        (["bo.json", "bo.json"], [], 'Everyone is on the team "red"'),
        (["ana.json", "gone.json"], [], "gone.json"),
        (["twins.json"], [], "twins.json.*ana"),
        (["fight.json"], ["max_shok=1"], 'Did you mean "max_shock"'),
        (["fight.json"], ["max_shock=lots"], "--rules max_shock: .* whole number"),
        (["fight.json"], ["max_shock"], "KEY=VALUE"),
        (["fight.json"], ["end_when=told"], "end_when"),
    ],
)
def test_a_mistake_is_named(paths, rules, message):
    with pytest.raises(Invalid, match=message):
        read_matchup(paths, rules)
