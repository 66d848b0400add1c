"""A small fight, and commands whose outcome the rules fix, for tests that are not about rules."""

SHEET = {"st": 10, "dx": 12, "ht": 10, "attacks": 100}

# A roll of 10 hits at DX 12 and is no critical, so Bo is asked for a defence.
GRAPPLE = {"actor": "ana", "action": "grapple", "target": "bo", "rolls": {"ana.attack": 10}}
DECLINE = {"actor": "bo", "action": "decline"}
PASS = {"actor": "ana", "action": "pass"}


def duel(ana=None, bo=None, labels=None, **options):
    return {
        "ruleset": "3d6",
        "options": {"turns": "free"} | options,
        "labels": labels or {},
        "combatants": [
            {"id": "ana", "name": "Ana", "sheet": SHEET | (ana or {})},
            {"id": "bo", "name": "Bo", "sheet": SHEET | (bo or {})},
        ],
    }
