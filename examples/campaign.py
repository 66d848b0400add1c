"""A campaign of three fights with lasting wounds and content of its own, and its loot worker.

    python examples/campaign.py play            plays the fights, or goes on after a crash
    python examples/campaign.py loot GOLD.db    pays the winners, until it is stopped

Both find the service by TUSSLE_URL and TUSSLE_API_KEY. docs/your-own-game.md explains them.
"""

import json
import sqlite3
import sys

from tussle.client import Client

CONTENT = {
    "statuses": {
        "poisoned": {"turns": 4, "each_turn": [{"damage": 1, "direct": True}]},
        "netted": {"forbids": ["move", "dodge"], "begins": "is caught in a net"},
    },
    "actions": {
        "drink": {"uses": "potion", "then": [{"heal": 8}, {"clear": "poisoned"}]},
        "bite": {"like": "strike", "learned": True, "then": [{"apply": "poisoned"}]},
        "cast_net": {"like": "grab", "uses": "net", "instead": [{"apply": "netted"}]},
        "cut_free": {
            "needs": {"self": ["netted"]},
            "roll": {"dice": "1d6", "needs": 4},
            "then": [{"clear": "netted"}],
        },
        "suplex": {
            "like": "throw",
            "learned": True,
            "then": [{"damage": 6}, {"apply": "stunned", "turns": 1}],
        },
    },
}
HERO = {
    "id": "hero",
    "sheet": {"level": 5, "attacks": 3, "hp": 30, "actions": {"throw": 1}},
    "knows": ["suplex"],
}
PURSE = 100

# The story is scripted, so that it comes out the same each time. A game would send what its
# players choose, and no `rolls`.
HITS = {"hero.attack": 15, "hero.damage": 4, "foe.attack": 15, "foe.damage": 3}
FIGHTS = {
    "spider": (8, [("foe", "bite", "hero"), None, ("hero", "suplex", "foe")]),
    "bandit": (
        8,
        [None, ("hero", "drink", None), ("hero", "cast_net", "foe"), ("hero", "suplex", "foe")],
    ),
    "ogre": (10, [("foe", "strike", "hero"), ("hero", "suplex", "foe")]),
}


def play(client):
    """Creating a fight and sending a command with a key can both be repeated safely."""
    carry = {"supplies": {"potion": 1, "net": 1}}
    for name, (hp, moves) in FIGHTS.items():
        foe = {"id": "foe", "sheet": {"level": 1, "attacks": 2, "hp": hp}, "knows": ["bite"]}
        setup = {
            "ruleset": "d20",
            "content": CONTENT,
            "options": {"turns": "free", "end_when": "last_team", "leave": "never"},
            "combatants": [HERO | {"carry": carry}, foe],
        }
        fight = client.start_fight(f"campaign-{name}", setup)
        commands = [
            {"action": "standing_orders", "actor": id, "orders": ["decline"]}
            for id in ("hero", "foe")
        ]
        for move in moves:
            actor, action, target = move or (None, "end_round", None)
            commands.append({"actor": actor, "action": action, "target": target, "rolls": HITS})
        for number, command in enumerate(commands):
            fight.send(command, key=str(number))
        carry = fight.result()["combatants"]["hero"]["carry"]
        print(json.dumps({"fight": name, "carry": carry}), flush=True)


def settle(database, result):
    """A fight's purse belongs to the winner of its highest revision, however often that arrives."""
    with database:
        database.execute(
            "INSERT INTO purses VALUES (?, ?, ?, ?) ON CONFLICT (fight) DO UPDATE"
            " SET revision = excluded.revision, owner = excluded.owner"
            " WHERE excluded.revision > revision",
            (result["encounter"], result["revision"], result["winner"], PURSE),
        )


def loot(client, path):
    database = sqlite3.connect(path)
    database.execute("CREATE TABLE IF NOT EXISTS purses (fight PRIMARY KEY, revision, owner, gold)")
    client.create_group("loot", start="oldest", types=["result"], visibility=2)
    for batch in client.follow_group("loot", "paymaster"):
        for delivery in batch:
            for event in delivery["events"]:
                settle(database, event["data"])


if __name__ == "__main__":
    with Client() as client:
        {"play": play, "loot": loot}[sys.argv[1]](client, *sys.argv[2:])
