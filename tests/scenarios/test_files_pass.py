"""Every scenario file in this folder passes, whatever the unscripted dice show."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tussle import Fight
from tussle.cli import app
from tussle.errors import Refused
from tussle.scenarios.files import locate_scenarios
from tussle.scenarios.runner import play

FOLDER = Path(__file__).parent
FILES = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".yaml", ".json"))
SEEDS = range(3)


def scenarios():
    for file in FILES:
        try:
            found = locate_scenarios(file)
        except Refused:
            continue  # The file's own test below fails, with the reason.
        for located in found:
            yield pytest.param(located, id=f"{file.relative_to(FOLDER)}: {located.scenario.title}")


@pytest.mark.parametrize("located", list(scenarios()))
def test_the_scenario_passes(located):
    for seed in SEEDS:
        failures = play(located.scenario, lambda setup, seed=seed: Fight(setup, seed=seed))
        assert [f"{located.places[each.step]}: {each.message}" for each in failures] == []


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(FOLDER)))
def test_the_file_passes_on_the_command_line(file):
    result = CliRunner().invoke(app, ["run", str(file), "--json", "--seed", "command line"])
    report = json.loads(result.stdout)
    assert report["errors"] == []
    assert [each["failures"] for each in report["scenarios"] if not each["passed"]] == []
    assert result.exit_code == 0 and report["passed"] > 0
