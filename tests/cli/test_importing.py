import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tussle.cli import app
from tussle.errors import Invalid
from tussle.scenarios.characters import read_sheet

GUARD = Path(__file__).parents[1] / "rulesets/three_d6/guard.gcs"


def tussle_import(*arguments):
    return CliRunner().invoke(app, ["import", *map(str, arguments)])


@pytest.mark.parametrize("name", ["guard.yaml", "guard.json"])
def test_what_is_written_reads_back_as_the_same_combatant(name, tmp_path):
    assert tussle_import(GUARD, "-o", tmp_path / name).exit_code == 0
    ruleset, combatant, _ = read_sheet(tmp_path / name)
    assert (ruleset, combatant["id"], combatant["name"]) == ("3d6", "guard", "Zoë the Guard")
    assert combatant == read_sheet(GUARD).combatant
    assert "spells: Spark" in (tmp_path / name).read_text()


def test_a_bad_file_is_named_and_the_others_are_still_imported(tmp_path):
    (tmp_path / "old.GCS").write_text('{"version": 1, "profile": {}}')
    result = tussle_import(tmp_path / "old.GCS", GUARD, "notes.txt", GUARD, "--json")
    assert result.exit_code == 2
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["guard", "guard"]
    assert "old.GCS: the file has no calculated values" in result.stderr
    assert "notes.txt: only files that end in .gcs" in result.stderr


def test_nothing_is_written_unless_every_file_was_imported(tmp_path):
    assert tussle_import(GUARD, "missing.gcs", "-o", tmp_path / "out.yaml").exit_code == 2
    assert not (tmp_path / "out.yaml").exists()


def test_the_character_file_is_never_overwritten(tmp_path):
    copy = tmp_path / "guard.gcs"
    copy.write_bytes(GUARD.read_bytes())
    assert isinstance(tussle_import(copy, "-o", copy).exception, Invalid)
    assert copy.read_bytes() == GUARD.read_bytes()


def test_text_in_the_file_stays_text(tmp_path):
    hostile = "x\x1b[2J\u202e\nteam: evil"
    document = json.loads(GUARD.read_bytes())
    document["profile"]["name"] = document["spells"][0]["name"] = hostile
    (tmp_path / "x.gcs").write_text(json.dumps(document))
    printed = tussle_import(tmp_path / "x.gcs").stdout
    assert all(line.isprintable() for line in printed.split("\n"))
    (tmp_path / "x.yaml").write_text(printed)
    combatant = read_sheet(tmp_path / "x.yaml").combatant
    assert (combatant["name"], "team" in combatant) == (hostile, False)
