"""A fight between Ana at [0, 0] and Bo at [1, 0], in which no roll is left to chance."""

import pytest

from tussle import Fight
from tussle.errors import NotAllowed

PLAIN = {"st": 10, "dx": 12, "ht": 12, "attacks": 20}
TELEKINESIS = {
    "grapple": 22,
    "shove": 21,
    "st": 32,
    "snap": 26,
    "shove_damage": "3d+3",
    "snap_damage": "5d+2",
    "range": 10,
}
PSYCHIC = {"telekinesis": TELEKINESIS}
PURPOSES = ["attack", "defense", "contest", "balance", "knockdown", "consciousness", "death"]


class Duel(Fight):
    """Success rolls are 7 unless a test says otherwise, as in `bo_knockdown=13`.

    Damage is the same in every run, because the fight is seeded.
    """

    def __init__(self, ana=(), bo=(), *, at=(1, 0), cy=None, **options):
        combatants = [
            {"id": "ana", "sheet": PLAIN | dict(ana)},
            {"id": "bo", "position": at, "sheet": PLAIN | dict(bo)},
            *([{"id": "cy", "position": cy, "sheet": PLAIN}] if cy else []),
        ]
        setup = {"ruleset": "3d6", "combatants": combatants, "options": {"turns": "free"} | options}
        super().__init__(setup, seed=1, clock=lambda: 0)
        self.last = []

    def begin(self, actor, action, target=None, **fields):
        """Sends a command, and leaves any prompt open."""
        ids = list(self.state["combatants"])
        rolls = {f"{id}.{p}": [7] * 5 for id in ids for p in (*PURPOSES, "recovery", "check")}
        for key in [key for key in fields if key.split("_")[0] in ids]:
            rolls[key.replace("_", ".")] = fields.pop(key)
        self.last = self.send(
            {"actor": actor, "action": action, "target": target, "rolls": rolls, **fields}
        )
        return self

    def do(self, actor, action, target=None, *, answer="decline", **fields):
        self.begin(actor, action, target, **fields)
        if pending := self.state["pending"]:
            answer = {"action": answer} if isinstance(answer, str) else answer
            self.last += self.send({"actor": pending["actor"], **answer})
        else:
            assert answer == "decline"
        return self

    def grab(self, part="torso", using=None):
        self.do("ana", "grapple", "bo", part=part, using=using)
        assert part in [hold["part"] for hold in self.state["holds"]]
        return self

    def hurt(self, target, amount, **fields):
        return self.do(None, "damage", target, amount=amount, **fields)

    def set(self, target, condition):
        return self.do(None, "set_condition", target, condition=condition)

    def next_round(self, **rolls):
        return self.do(None, "end_round", **rolls)

    def refuses(self, why, *command, **fields):
        with pytest.raises(NotAllowed, match=why):
            self.begin(*command, **fields)

    def rolls(self, who, purpose):
        """Those of the last exchange."""
        rolls = [event["data"] for event in self.last if event["type"] == "roll"]
        return [roll for roll in rolls if (roll["combatant"], roll["purpose"]) == (who, purpose)]

    def level(self, who, purpose):
        [roll] = self.rolls(who, purpose)
        return roll["level"]

    def dice(self, who):
        [roll] = self.rolls(who, "damage")
        return f"{roll['dice']}{roll.get('plus', 0):+}".removesuffix("+0")

    def offered(self):
        """The answers at the open prompt, without `decline`."""
        options = self.state["pending"]["options"] if self.state["pending"] else []
        commands = [option["command"] for option in options]
        return {" ".join(filter(None, (c["action"], c.get("part")))) for c in commands} - {
            "decline"
        }

    @property
    def ana(self):
        return self.state["combatants"]["ana"]

    @property
    def bo(self):
        return self.state["combatants"]["bo"]
