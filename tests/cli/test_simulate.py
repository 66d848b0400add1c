import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from tests.simulation.fighters import EXAMPLES, scenario, write
from tussle.cli import app
from tussle.errors import Invalid

EXAMPLE = str(EXAMPLES / "opposed.yaml")
COMMAND = [sys.executable, "-m", "tussle", "simulate"]


def simulate(*arguments):
    result = CliRunner().invoke(app, ["simulate", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_seed_gives_one_result_whatever_the_number_of_workers():
    def run(seed, workers):
        options = ["-n", "70", "--level", "plain", "--json", "--seed", seed, "--workers", workers]
        done = subprocess.run([*COMMAND, EXAMPLE, *options], capture_output=True, check=True)
        assert done.stderr == b""
        return json.loads(done.stdout) | {"seed": None}

    alone = run("a", "1")
    assert run("a", "3") == alone != run("b", "3")
    assert sum(side["wins"]["count"] for side in alone["sides"]) == alone["fights"] == 70


def test_the_table_has_the_figures_of_the_json_and_the_story_of_an_ending_ends_so():
    run = (EXAMPLE, "-n", "20", "--seed", "a", "--workers", "1", "--level", "plain")
    report, rows = json.loads(simulate(*run, "--json")), simulate(*run).splitlines()
    for side in report["sides"]:
        row = next(row for row in rows if row.startswith(f"{side['name']}  "))
        assert row.split()[1:3] == [str(side["wins"]["count"]), f"{side['wins']['count'] * 5}.0%"]
    names = {side["team"]: side["name"] for side in report["sides"]}
    for ending in report["endings"]:
        story = simulate(*run, "--story", str(ending["example"]))
        assert story.endswith(f"The winner is {names[ending['winner']]}.\n")


def test_the_report_names_the_level_which_is_the_strongest_unless_another_is_given(tmp_path):
    fight = scenario("opposed", {"id": "ana"}, {"id": "bo", "autopilot_level": "dim"})
    run = (write(tmp_path, "f.json", fight), "-n", "2", "--seed", "a", "--workers", "1")
    assert "2 fights, seed a, sharp autopilot, opposed rules" in simulate(*run)
    report = json.loads(simulate(*run, "--level", "plain", "--json"))
    assert report["autopilot"] == "plain"
    assert report["notes"] == ["These play at a level of their own: bo (dim)."]


def test_a_house_rule_changes_the_fights(tmp_path):
    boxers = [{"id": id, "sheet": {"health": 20}} for id in ("ana", "bo")]
    run = (write(tmp_path, "f.json", scenario("opposed", *boxers)), "-n", "10", "--seed", "a")
    usual = json.loads(simulate(*run, "--json"))
    brutal = json.loads(simulate(*run, "--json", "--rules", "unarmed_damage=1d4+40"))
    assert [{e["state"] for e in r["endings"]} for r in (usual, brutal)] == [
        {"unconscious"},
        {"dead"},
    ]


def test_names_stay_text(tmp_path):
    hostile = scenario("opposed", {"id": "a", "name": "[red]\x1b[2J"}, {"id": "b"})
    output = simulate(write(tmp_path, "f.json", hostile), "-n", "5")
    assert "\x1b" not in output
    assert any(row.startswith("[red]\\x1b[2J  ") for row in output.splitlines())


def test_a_chart_is_saved_or_refused_before_any_fight(tmp_path):
    simulate(EXAMPLE, "-n", "2", "--chart", str(tmp_path / "a.svg"))
    assert (tmp_path / "a.svg").read_text().startswith("<svg")
    for name, message in (("a.png", "must end in .svg"), ("gone/a.svg", "does not exist")):
        with pytest.raises(Invalid, match=message):
            simulate(EXAMPLE, "-n", "10000000", "--chart", str(tmp_path / name))


@pytest.fixture
def running():
    """A long run, once its progress bar has moved. `finish` gives what it wrote to the terminal."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, EXAMPLE, "-n", "1000000", "--workers", "2", "--level", "plain", "--json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
    )
    os.close(theirs)
    shown = b""
    while not re.search(rb" [1-9][0-9]*/1000000", shown):
        shown += os.read(ours, 4096)

    def finish():
        rest = b""
        with suppress(OSError):  # The terminal closes only when the last worker has gone.
            while select.select([ours], [], [], 20)[0] and (more := os.read(ours, 4096)):
                rest += more
        return rest.decode(), json.loads(process.communicate(timeout=5)[0] or "null")

    yield process, finish
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    os.close(ours)


def test_ctrl_c_stops_every_worker_and_reports_the_fights_so_far(running):
    process, finish = running
    os.killpg(process.pid, signal.SIGINT)
    said, report = finish()
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert f"Stopped after {report['fights']:,} of 1,000,000 fights." in said
    assert "Traceback" not in said


def test_no_worker_outlives_a_run_that_is_killed(running):
    process, finish = running
    process.kill()
    assert finish()[1] is None
