"""The queries of docs/consumers.md, on an export of fights whose answers are known."""

import re
from contextlib import chdir
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from tests.services import checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS, SHEET, duel
from tussle.cli import app

PAGE = (Path(__file__).parents[2] / "docs" / "consumers.md").read_text()
LOAD, WINNING_MOVES, CHOKES = re.findall(r"^```sql\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)

CHOKE = [
    GRAPPLE | {"part": "neck", "rolls": {"ana.attack": 6}},
    DECLINE,
    {"actor": "ana", "action": "choke", "target": "bo"}
    | {"rolls": {"ana.contest": 9, "bo.contest": 10}},
]
RELEASE = {"actor": "ana", "action": "release", "target": "bo"}
UNDO = {"action": "undo"}
NOTE = {"action": "note", "author": "moderator", "reason": "A slip."}
ROUND = {"action": "end_round"}
JOIN = {"action": "join", "combatant": {"id": "cy", "team": "ana", "sheet": SHEET}}


def surrender(who):
    return {"actor": who, "action": "surrender"}


FIGHTS = {
    "to-the-end": [ROUND, *CHOKE, ROUND, ROUND, {"action": "end", "winner": "ana"}],
    "twice": [*CHOKE, ROUND, ROUND, RELEASE, ROUND, *CHOKE, RELEASE, ROUND, surrender("ana")],
    "undone": [*CHOKE, UNDO, UNDO, JOIN, NOTE, UNDO, {"action": "end", "winner": "ana"}],
    "void": [*CHOKE[:2], surrender("bo"), NOTE | {"action": "correct", "void": True}],
    "running": [*CHOKE, ROUND],
    "no-winner": [PASS, {"action": "end"}],
    "corrected": [
        JOIN,
        PASS | {"actor": "cy"},
        surrender("bo"),
        {"action": "correct", "winner": "bo", "author": "moderator", "reason": "A false start."},
    ],
}


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    with serving() as api, chdir(tmp_path_factory.mktemp("export")), duckdb.connect() as database:
        for id, commands in FIGHTS.items():
            fight = api.fight(id, duel(end_when="last_team"))
            for command in commands:
                fight.send(command)
        checked(api.post("/v1/encounters/twice/forks", json={"id": "what-if"}))
        export = ["export", "--output", "events.ndjson", "--url", api.url]
        CliRunner().invoke(app, export, catch_exceptions=False)
        assert '"what-if"' in Path("events.ndjson").read_text()
        database.execute(LOAD)
        yield database


def test_a_moves_win_rate_counts_each_team_once_in_each_fight_that_was_won(database):
    assert database.sql(WINNING_MOVES).fetchall() == [
        ("choke", 2, 0.5),
        ("decline", 2, 0.5),
        ("grapple", 2, 0.5),
        ("surrender", 2, 0.5),
        ("pass", 1, 0),
        ("release", 1, 0),
    ]


def test_each_real_fight_that_has_ended_has_one_result_which_is_its_latest(database):
    results = "select encounter, result->>'winner', (result->'revision')::int from results"
    assert sorted(database.sql(results).fetchall()) == [
        ("corrected", "bo", 2),
        ("no-winner", None, 1),
        ("to-the-end", "ana", 1),
        ("twice", "bo", 1),
        ("undone", "ana", 1),
        ("void", None, 2),
    ]


def test_undone_events_are_left_out_but_a_note_among_them_stays(database):
    kept = "select distinct type from events where encounter = 'undone'"
    assert {kind for (kind,) in database.sql(kept).fetchall()} == {
        *("created", "round", "note", "command", "undone", "result", "ended")
    }


def test_a_choke_lasts_until_its_hold_changes_or_its_fight_ends(database):
    assert database.sql(CHOKES).fetchall() == [(0, 1, 0), (2, 2, 1)]


def test_an_events_command_is_the_seq_of_what_was_sent(database):
    causes = """
        select distinct sent.data->'command'->>'action' from events choked join events sent
        on sent.encounter = choked.encounter and sent.seq = choked.command
        where (choked.data->>'to') = 'choked'"""
    assert database.sql(causes).fetchall() == [("choke",)]
