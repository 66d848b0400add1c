"""A game backend: it opens a match, gives its player a token, and records the result.

    python examples/backend.py MATCH

It prints a line of JSON for the player's game, and another when the fight is over. Started again
with the same match, it takes up the same fight. It reads TUSSLE_URL and TUSSLE_API_KEY.
"""

import json
import sys

from tussle.client import Client


def setup(match: str) -> dict[str, object]:
    return {
        "ruleset": "3d6",
        "labels": {"match": match},
        # With deadlines, a player who walks away cannot hold up the fight.
        "options": {"end_when": "last_team", "turn_seconds": 60, "prompt_seconds": 20},
        "combatants": [
            {"id": "ana", "name": "Ana", "sheet": {"st": 14, "dx": 14, "ht": 11}},
            {
                "id": "thug",
                "name": "Thug",
                "sheet": {"st": 12, "dx": 10, "ht": 9},
                "autopilot": True,
            },
        ],
    }


def main(match: str) -> None:
    with Client() as tussle:
        fight = tussle.start_fight(f"match-{match}", setup(match))
        token = tussle.issue_encounter_token(fight.id, "player", ["ana"], expires_in=3600)["token"]
        print(json.dumps({"fight": fight.id, "combatant": "ana", "token": token}), flush=True)

        for event in fight.follow():
            if event["type"] == "ended":
                print(json.dumps({"match": match, "winner": event["data"].get("winner")}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
