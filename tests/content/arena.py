"""Ana and Bo with 40 hit points and one action a round, under any of the three rulesets."""

import pytest

from tests.random_fights import RULESETS
from tussle import Fight

SHEETS = {
    "3d6": {"st": 10, "dx": 12, "ht": 10, "hp": 40},
    "d20": {"level": 4, "attacks": 1, "hp": 40},
    "opposed": {"health": 40},
}
# A grab, and totals with which Ana's succeeds and fails.
GRABS = {
    "3d6": ("grapple", {"ana.attack": 10}, {"ana.attack": 16}),
    "d20": ("grab", {"ana.attack": 12}, {"ana.attack": 2}),
    "opposed": (
        "grapple",
        {"ana.contest": 4, "bo.contest": 1},
        {"ana.contest": 1, "bo.contest": 4},
    ),
}
SIGNED = {"author": "desk", "reason": "A slip"}

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def setup(ruleset, statuses=None, actions=None, *, ana=None, bo=None, **options):
    def combatant(id, more):
        more = more or {}
        return {
            "id": id,
            "name": id.title(),
            **more,
            "sheet": SHEETS[ruleset] | more.get("sheet", {}),
        }

    content = {"statuses": statuses or {}, "actions": actions or {}}
    return {
        "ruleset": ruleset,
        "content": content if statuses or actions else {},
        "options": {"turns": "free", "order": ["ana", "bo"]} | options,
        "combatants": [combatant("ana", ana), combatant("bo", bo)],
    }


class Arena(Fight):
    def __init__(self, *args, version=None, **named):
        super().__init__(setup(*args, **named) | {"ruleset_version": version}, seed=1)

    def gm(self, action, target=None, **fields):
        return self.send({"action": action, **({"target": target} if target else {}), **fields})

    def give(self, condition, target="bo", **fields):
        return self.gm("set_condition", target, condition=condition, **fields)

    def do(self, action, actor="ana", **fields):
        """Whoever is prompted declines."""
        events = self.act(actor, action, **fields)
        while prompt := self.state["pending"]:
            events += self.act(prompt["actor"], "decline")
        return events

    def of(self, id):
        return self.state["combatants"][id]

    def has(self, id="bo"):
        return self.of(id)["conditions"]

    def offered(self, actor="ana"):
        return {option["command"]["action"] for option in self.options(actor)}

    def told(self):
        return [line["text"] for line in self.timeline()]


def data(events, kind):
    return [event["data"] for event in events if event["type"] == kind]
