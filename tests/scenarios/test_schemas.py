import json
from pathlib import Path

import jsonschema_rs
import pytest
import yaml
from typer.testing import CliRunner

from tussle import Fight
from tussle.cli import app
from tussle.projections.event_views import event_documents
from tussle.scenarios.files import read_scenarios
from tussle.scenarios.runner import play

FOLDER = Path(__file__).parent
PUBLISHED = FOLDER.parents[1] / "docs" / "schemas"
CASES = [FOLDER / "content.yaml", FOLDER / "core.yaml", *sorted(FOLDER.glob("*/cases.yaml"))]
SCENARIO = {
    "ruleset": "opposed",
    "combatants": [{"id": "ana", "sheet": {"health": 10}}],
    "steps": [{"actor": "ana", "action": "pass"}],
}


def published(kind):
    return json.loads((PUBLISHED / f"{kind}.json").read_text())


def validator(kind):
    return jsonschema_rs.Draft202012Validator(published(kind))


@pytest.mark.parametrize("kind", ["scenario", "sheet", "events"])
def test_the_published_schema_is_current(kind):
    printed = json.loads(CliRunner().invoke(app, ["schema", kind]).stdout)
    is_current = printed == published(kind)
    assert is_current, "Run scripts/generate-docs."


@pytest.mark.parametrize("file", CASES, ids=lambda file: str(file.relative_to(FOLDER)))
def test_real_scenarios_their_sheets_and_their_events_fit(file):
    scenarios, sheets, events = map(validator, ("scenario", "sheet", "events"))
    for document in yaml.safe_load_all(file.read_text()):
        scenarios.validate(document)
        for combatant in [] if "refused" in document else document["combatants"]:
            sheets.validate(combatant)
            sheets.validate(combatant["sheet"])

    fights = []
    for scenario in read_scenarios(file):
        play(scenario, lambda setup: fights.append(Fight(setup, seed=1)) or fights[-1])
    assert fights
    for fight in fights:
        for viewpoint in (None, frozenset()):
            for event in event_documents(fight.record.events, fight.record.state, viewpoint):
                events.validate(json.loads(json.dumps(event)))


@pytest.mark.parametrize(
    "change",
    [
        {"ruleset": "3d6"},
        {"ruleset": "chess"},
        {"options": {"turns": "sometimes"}},
        {"steps": [{"actor": "ana", "action": "neck_snap"}]},
        {"steps": [{"action": "end", "expcet": {}}]},
        {"steps": [{"action": "end", "expect": {"combatants": {"ana": {"is": ["sad"]}}}}]},
    ],
)
def test_the_scenario_schema_follows_the_ruleset(change):
    assert validator("scenario").is_valid(SCENARIO)
    assert not validator("scenario").is_valid(SCENARIO | change)


def test_a_sheet_that_mixes_rulesets_does_not_fit():
    assert not validator("sheet").is_valid({"health": 10, "st": 10})


def test_the_events_schema_checks_the_data_by_its_type():
    event = {"encounter": "e", "seq": 1, "type": "left", "at": 0}
    assert validator("events").is_valid(event | {"data": {"combatant": "ana"}})
    assert not validator("events").is_valid(event | {"data": {}})
