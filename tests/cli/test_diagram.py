import json

from typer.testing import CliRunner

from tussle.cli import app

FIGHT = "ruleset: opposed\ncombatants: [{id: a, sheet: {health: 5}}]\n"
CONTENT = """content:
  statuses: {sore: {again: lame}, lame: {}, lucky: {}}
  positions: {guard: {from: [none]}, mount: {from: [guard]}}
"""


def drawn(folder, text, *arguments):
    (file := folder / "fight.yaml").write_text(text)
    return CliRunner().invoke(app, ["diagram", str(file), *arguments])


def test_positions_and_linked_statuses_are_drawn_with_only_the_ways_that_they_allow(tmp_path):
    machines = json.loads(drawn(tmp_path, FIGHT + CONTENT, "--json").stdout)
    assert list(machines) == ["position", "sore"]
    assert "guard --> mount: take_mount" in machines["position"]
    assert "none --> mount" not in machines["position"]
    assert "sore --> lame: again" in machines["sore"]
    assert drawn(tmp_path, FIGHT + CONTENT).stdout.count("```mermaid") == 2


def test_a_fight_with_no_machine_of_its_own_says_so(tmp_path):
    assert "has no `positions`" in str(drawn(tmp_path, FIGHT).exception)
