"""The reference pages keep up with the code."""

import re

import pytest
import yaml

from scripts.generate_docs import DOCS, pages
from tussle import Fight
from tussle.events.commands import CombatantSetup, Options
from tussle.events.facts import BY_TYPE
from tussle.statemachine import registry
from tussle.statemachine.directives import DIRECTIVES
from tussle.statemachine.machines import MACHINES
from tussle.statemachine.script import PURPOSES


def test_the_generated_pages_are_current():
    for path, text in pages().items():
        assert path.read_text() == text, "Run scripts/generate-docs."


def test_the_catalogue_has_every_event_type_with_every_field():
    sections = dict(
        re.findall(
            r"^## `(\w+)`(.*?)(?=^## )", (DOCS / "events.md").read_text(), re.MULTILINE | re.DOTALL
        )
    )
    assert {
        name: re.findall(r"^\| `(\w+)`", text, re.MULTILINE) for name, text in sections.items()
    } == {name: list(fact.__struct_encode_fields__) for name, fact in BY_TYPE.items()}


def test_the_diagrams_have_exactly_the_rows_of_the_tables():
    shipped = map(registry.find, ("3d6", "d20", "opposed"))
    own = [table for rules in shipped for table in (rules.holds, *rules.machines[len(MACHINES) :])]
    diagrams = (DOCS / "state-machines.md").read_text().split("```mermaid")[1:]
    for table, diagram in zip([*MACHINES, *own], diagrams, strict=True):
        arrows = re.findall(r"(\w+) --> (\w+): (.*)", diagram)
        assert {(a, t): b for a, b, names in arrows for t in names.split(", ")} == table.moves


def rows(page, section=""):
    """For each name in the first cell of a row, the other cells of the first such row."""
    text = (DOCS / page).read_text()
    text = text[text.index(section) :]
    lines = [line for line in text.splitlines() if line.startswith("| `")]
    table = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    return {name: rest for first, *rest in table[::-1] for name in re.findall(r"`(\w+)`", first)}


def fields_of(record):
    """As the pages write them: the optional ones with a question mark."""
    return [f"`{name}`" for name in record.needs] + [f"`{name}`?" for name in record.takes]


@pytest.mark.parametrize("name", DIRECTIVES)
def test_the_shared_page_has_each_directive_with_its_fields(name):
    fields, during_prompt, _ = rows("rules/README.md", "## Running the table")[name]
    assert fields.startswith(", ".join(fields_of(DIRECTIVES[name])))
    assert bool(during_prompt) == DIRECTIVES[name].during_prompt


def test_the_shared_page_has_every_option_purpose_and_field_of_a_combatant():
    names = {*Options.__struct_fields__, *CombatantSetup.__struct_fields__, *PURPOSES}
    assert names - set(rows("rules/README.md")) == set()


def test_the_opposed_page_has_every_action_with_its_fields_and_cost_and_every_setting():
    rules, listed = registry.find("opposed"), rows("rules/opposed.md")
    settings = {*rules.sheet.__struct_fields__, *rules.house_rules.__struct_fields__}
    assert set(listed) == settings | set(rules.by_name)
    for action in rules.actions:
        fields, cost, *_ = listed[action.name]
        assert (re.findall(r"`\w+`\??", fields), int(cost)) == (fields_of(action), action.cost)


def test_the_sheet_on_the_opposed_page_is_valid():
    [sheet] = re.findall(r"```yaml(.*?)```", (DOCS / "rules/opposed.md").read_text(), re.DOTALL)
    fight = Fight(
        {"ruleset": "opposed", "combatants": [{"id": "a", "sheet": yaml.safe_load(sheet)}]}
    )
    assert fight.state["combatants"]["a"]["holding"] == ["staff"]
