"""The setups that are measured."""

from random import Random

from tests.random_fights import RULESETS, random_setup

FIGHTS = 64
TOUGH = {"st": 10, "dx": 12, "ht": 12, "hp": 1_000_000, "fp": 1_000_000, "attacks": 1000}


def usual_fights():
    """Each has two to eight combatants, and ends early if only one team is left."""
    return [
        random_setup(RULESETS[n % len(RULESETS)], Random(n), end_when="last_team")
        for n in range(FIGHTS)
    ]


def crowd(size, sheet=TOUGH, **options):
    """Two teams, mixed, with one combatant to a square. `c0` is beside its enemy `c1`."""
    side = max(round(size**0.5), 2)
    combatants = [
        {"id": f"c{n}", "team": f"t{n % 2}", "position": [n % side, n // side], "sheet": sheet}
        for n in range(size)
    ]
    return {"ruleset": "3d6", "combatants": combatants, "options": {"turns": "free"} | options}


def library(actions):
    """Content with so many different spells, each of which harms, hinders or heals."""
    statuses = {
        "hexed": {"turns": 3, "modifiers": {"attack": -2}},
        "burnt": {"turns": 2, "each_turn": [{"damage": 1, "direct": True}]},
    }
    spells = {}
    for n in range(actions):
        dice = f"1d{4 + n % 5}+{n // 15}"
        steps = (
            [{"damage": dice}, {"apply": "burnt"}],
            [{"apply": "hexed", "turns": 1 + n // 3}],
            [{"heal": dice, "who": "self"}],
        )
        spells[f"spell_{n}"] = {
            "range": 2 + n % 4,
            "roll": {"dice": "1d6", "needs": 2 + n % 3},
            "description": f"The spell on page {n} of the book.",
            "then": steps[n % 3],
        }
    return {"statuses": statuses, "actions": spells}


def left_to_the_autopilot(random, level, spells=0, ruleset="3d6"):
    """A duel between new random sheets."""
    setup = random_setup(ruleset, random, 2, turns="ordered", end_when="last_team", max_rounds=10)
    for combatant in setup["combatants"]:
        combatant |= {"autopilot": True, "autopilot_level": level}
    return setup | ({"content": library(spells)} if spells else {})
