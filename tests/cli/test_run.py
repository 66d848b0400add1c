import json

import pytest
from typer.testing import CliRunner

from tussle.cli import app

TRIP = """\
title: A trip
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, name: Ana, sheet: {health: 10, skills: {staff: 1d10}}}
  - {id: bo, name: Bo, sheet: {health: 10, skills: {reflex: 1d8}}}
steps:
  - {actor: ana, action: trip, target: bo, skill: staff, rolls: {ana.contest: 6, bo.contest: 5},
     expect: {combatants: {bo: {is: [prone]}}}}
"""
TIE = TRIP.replace("ana.contest: 6", "ana.contest: 5")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*texts, options=()):
        names = [f"{n}.yaml" for n in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            if text is not None:
                (tmp_path / name).write_text(text)
        return CliRunner().invoke(app, ["run", *names, *options])

    return run


def test_a_passing_file_is_narrated(run):
    result = run(TRIP)
    assert result.exit_code == 0
    assert "Bo falls prone" in result.stdout
    assert result.stdout.endswith("1 passed, 0 failed.\n")


def test_a_failed_expectation_has_its_place_and_the_seed(run):
    result = run(TRIP, TIE, options=["--quiet", "--seed", "x"])
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "1.yaml:8:5: A trip, step 1: bo should be prone. Conditions: none.",
        "1 passed, 1 failed. To roll the same dice again, add --seed x",
    ]


def test_a_bad_file_outranks_a_failure_and_the_others_still_play(run):
    result = run(None, TRIP.replace("action: trip", "action: trp"), TIE, TRIP, options=["--json"])
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["failed"]) == (2, 1, 1)
    assert [error.split(" ")[0] for error in report["errors"]] == ["0.yaml:", "1.yaml:8:26:"]
    assert result.stderr.splitlines() == report["errors"]


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("ana.contest: 6", "ana.contest: 11", 2),
        ("target: bo", "target: ana", 1),
        ("ana.contest: 6, bo.contest: 5}", "ana.contest: 11}, refused: ended", 1),
    ],
)
def test_only_an_unforeseen_invalid_command_is_bad_input(run, old, new, status):
    assert run(TRIP.replace(old, new)).exit_code == status


def test_a_seed_repeats_the_unscripted_dice(run):
    text = TRIP.replace("1d10", "50d100").replace("ana.contest: 6, ", "")
    first, again, other = (run(text, options=["--json", "--seed", s]).stdout for s in "aab")
    assert first == again
    assert json.loads(first)["scenarios"] != json.loads(other)["scenarios"]


def test_names_cannot_drive_the_terminal(run):
    hostile = r'"\e[2J[red]x[/]\nPassed."'
    result = run(TIE.replace("A trip", hostile).replace("name: Bo", f"name: {hostile}"))
    assert "\x1b" not in result.stdout and "\nPassed." not in result.stdout
    assert r"\x1b[2J[red]x[/]\nPassed." in result.stdout


def test_a_repair_is_named_once_and_apart_from_the_output(tmp_path):
    file = tmp_path / "trip.yaml"
    file.write_text(f"```yaml\n{TRIP}```\n")
    result = CliRunner().invoke(app, ["run", str(file), str(file), "--json"])
    assert json.loads(result.stdout)["scenarios"][0]["state"]["combatants"]["bo"]["name"] == "Bo"
    assert result.stderr.count("trip.yaml") == 1 and result.exit_code == 0
