"""The reference page keeps up with the ruleset."""

import re
from pathlib import Path

import pytest
import yaml

from tests.rulesets.d20.records import DEFENCES, DEFLECTIONS, NUMBERS
from tussle import Fight
from tussle.rulesets.d20.sheet import HouseRules, Sheet, Weapon
from tussle.statemachine import registry

PAGE = (Path(__file__).parents[3] / "docs" / "rules" / "d20.md").read_text()


def rows(heading):
    """For each name in the first cell of a row in that section, the other cells."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    table = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    return {name: rest for first, *rest in table for name in re.findall(r"`(\w+)`", first)}


@pytest.mark.parametrize(
    ("heading", "record"), [("The sheet", Sheet), ("Weapons", Weapon), ("House rules", HouseRules)]
)
def test_the_page_has_every_field(heading, record):
    assert set(rows(heading)) == set(record.__struct_fields__)


def test_the_page_has_every_entry_under_its_number():
    assert {name: int(cells[0]) for name, cells in rows("The fifty entries").items()} == NUMBERS


def test_the_page_has_every_action_and_every_fixed_cost():
    listed = rows("Attacks") | rows("Moves") | rows("Other actions")
    actions = registry.find("d20").actions
    assert set(listed) == {action.name for action in actions}
    for action in actions:
        if isinstance(action.cost, int):
            assert int(listed[action.name][0]) == action.cost


@pytest.mark.parametrize(
    ("heading", "table"), [("Defences", DEFENCES), ("Deflections", DEFLECTIONS)]
)
def test_the_page_has_every_answer_with_its_cost(heading, table):
    costs = {name: int(cells[0]) for name, cells in rows(heading).items()}
    assert costs == {name: row.cost for name, row in table.items()}


def test_the_sheet_on_the_page_is_valid():
    [sheet] = re.findall(r"```yaml(.*?)```", PAGE, re.DOTALL)
    fight = Fight({"ruleset": "d20", "combatants": [{"id": "a", "sheet": yaml.safe_load(sheet)}]})
    assert fight.state["combatants"]["a"]["holding"] == ["sword"]
