"""Text that enters in a file is read as it was typed, and leaves as text that drives nothing."""

import io
import json
import logging
import sys
from pathlib import Path

import pytest

from tussle.cli import main

OBEYED = "\x1b[2J\x07\x08\r\x7f\x9b\u202e\nForged"
SPELLED = r"\x1b[2J\x07\x08\r\x7f\x9b\u202e\nForged"


@pytest.fixture
def tussle(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*args, typed=""):
        monkeypatch.setattr(sys, "argv", ["tussle", *args])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def assert_harmless(printed):
    lines = printed.split("\n")
    assert [line for line in lines if not line.isprintable() or line.startswith("Forged")] == []


def fight(text):
    """It has the text in every place where a user's own words can stand."""
    sheet = {"health": 6, "skills": {"reflex": "1d6"}, "weapons": [{"id": "w", "damage": "1d6"}]}
    return {
        "title": f"T{text}",
        "ruleset": "opposed",
        "labels": {"match": text},
        "content": {
            "statuses": {"odd": {"begins": text, "ends": text, "turns": 1}},
            "actions": {"hex": {"range": 5, "label": text, "then": [{"apply": "odd"}]}},
        },
        "combatants": [
            {"id": id, "name": id + text, "team": id + text, "sheet": sheet} for id in "ab"
        ],
        "steps": [{"action": "set_condition", "target": "b", "condition": "odd"}],
    }


def test_no_command_lets_the_words_of_a_fight_drive_the_terminal(tussle):
    Path("f.json").write_text(json.dumps(fight(OBEYED)))
    quick = ("--seed", "1", "--level", "plain")
    for command in (
        ("run", "f.json"),
        ("play", "f.json", *quick, "--bundle", "b.json"),
        ("simulate", "f.json", *quick, "-n", "4", "--workers", "1"),
        ("simulate", "f.json", *quick, "--story", "1"),
        ("replay", "b.json"),
        ("replay", "b.json", "--at", "5"),
        ("replay", "b.json", "--dice"),
    ):
        status, printed = tussle(*command, typed="map\nhex\n" + "auto\n" * 200)
        assert (status, SPELLED[:12] in printed) == (0, True), printed
        assert_harmless(printed)


@pytest.mark.parametrize("command", ["run", "play", "simulate", "import", "verify", "replay"])
def test_an_error_stays_on_its_line(tussle, command):
    status, printed = tussle(command, f"x{OBEYED}")
    assert (status, SPELLED in printed, printed.count("\n") <= 2) == (2, True, True), printed
    assert_harmless(printed)


def test_a_warning_and_a_crash_in_someone_elses_code_are_spelled_out(tussle, monkeypatch):
    def crash(path):
        logging.getLogger("plugin").warning("Odd: %s", OBEYED)
        raise RuntimeError(OBEYED.partition("\n")[0])

    monkeypatch.setattr("tussle.cli.importing.import_character", crash)
    status, printed = tussle("import", "x.gcs")
    assert (status, f"Odd: {SPELLED}" in printed) == (1, True)
    assert r"RuntimeError: \x1b[2J" in printed
    assert_harmless(printed)


@pytest.mark.parametrize(
    "command",
    [
        ("run",),
        ("play",),
        ("simulate",),
        ("import",),
        ("verify", "b.json", "--receipt"),
        ("verify", "b.json", "--key"),
        ("replay", "b.json", "--content"),
    ],
)
def test_every_command_refuses_a_file_in_a_code_page(tussle, command):
    Path("f.json").write_text(json.dumps(fight("x")))
    tussle("play", "f.json", "--bundle", "b.json")
    Path("saved.gcs").write_text('{\n"name": "Hélène"}', encoding="cp1252")
    status, printed = tussle(*command, "saved.gcs")
    assert (status, "saved.gcs:2:11: " in printed, "save it as UTF-8" in printed) == (2, True, True)
