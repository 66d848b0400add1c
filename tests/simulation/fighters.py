"""Sheets and matchups for the tests of simulating and playing."""

import json
from pathlib import Path

from tussle.simulation.matchup import read_matchup

EXAMPLES = Path(__file__).parents[2] / "examples" / "fights"

SWORD = {"id": "sword", "damage": "2d", "type": "cutting", "skill": 13}
SHEETS = {
    "3d6": {"st": 11, "dx": 12, "ht": 10, "weapons": [SWORD]},
    "d20": {"level": 3, "attacks": 2, "hp": 10, "weapons": [{"id": "axe", "damage": "3d6"}]},
    "opposed": {
        "health": 8,
        "skills": {"staff": "1d10", "reflex": "1d4"},
        "weapons": [{"id": "staff", "damage": "1d8"}],
    },
}
WALL = {"health": 1_000_000, "skills": {"brawn": "1d4"}}


def write(directory, name, document):
    (directory / name).write_text(json.dumps(document))
    return str(directory / name)


def scenario(ruleset, *combatants, **options):
    """Ana and Bo, with the same sheet, unless others are given."""
    listed = combatants or [{"id": "ana"}, {"id": "bo"}]
    everyone = [{"sheet": SHEETS[ruleset]} | who for who in listed]
    return {"ruleset": ruleset, "combatants": everyone, "options": options}


def matchup(directory, document):
    return read_matchup([write(directory, "fight.json", document)])
