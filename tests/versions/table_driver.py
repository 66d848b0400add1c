"""Plays the pinned fights from version 3 on, which also have facing, content, beats and undo.

The recorded digests depend on every choice made here, so this must not change.
"""

from pathlib import Path

import yaml

from tests.versions.driver import SIGNED, Driver

CONTENT = Path(__file__).with_name("content.yaml").read_text()
WORDS = {
    "3d6": ("will", "st", "grapple"),
    "d20": ("magic", "ps", "grab"),
    "opposed": ("reflex", "health", "grapple"),
}
TRAITS = ("thorny", "scaled", "brooding", "reeking", "slimy")
TERRAIN = {"pit": [[3, 0], [1, -2], [0, 2]], "mud": [[1, 2], [2, 2], [-2, 0]]}


class TableDriver(Driver):
    def _setup(self):
        pick = self.pick
        self.has_content = not self.style.sweep and pick.chance(self.style.content)
        setup = super()._setup()
        options = setup["options"]
        if not self.style.sweep:
            options |= pick.fields(0.15, prompts="never", max_rounds=6, no_quarter=True)
            options |= pick.fields(0.5, leave="unhindered", secrets="always")
        if options.get("turns") == "simultaneous":
            options.pop("prompt_seconds", None)
        if self.has_content:
            options["terrain"] = TERRAIN
            resist, number, grab = WORDS[self.game.ruleset]
            text = CONTENT.replace("RESIST", resist).replace("NUMBER", number).replace("GRAB", grab)
            setup["content"] = yaml.safe_load(text)
        return setup

    def _combatant(self, n):
        pick, combatant = self.pick, super()._combatant(n)
        if self.style.sweep:
            return combatant
        conditions = pick.some(TRAITS, 0, 2) if self.has_content else []
        conditions += ["unaware"] * pick.chance(0.15)
        return combatant | {"carry": {"conditions": conditions}} | pick.fields(0.3, facing=[-9, 7])

    def _step(self):
        pick = self.pick
        if not pick.chance(self.style.meddling / 2):
            return super()._step()
        moves = (self._undo, self._undo, self._timed, self._face, self._come_back, self._amend)
        return pick.one(*moves)(self._anyone())

    def _options(self):
        if self.setup["options"].get("turns") != "simultaneous":
            return super()._options()
        waiting = self.state["waiting_for"]
        return self.fight.options(self.pick.one(*waiting)) if waiting else []

    def _undo(self, _):
        for _ in range(self.pick.between(1, 2)):
            self._send("undo")

    def _timed(self, id):
        pick = self.pick
        condition = pick.one("prone", "stunned", "burning", "paralyzed", "unaware")
        time = {pick.one("turns", "rounds"): pick.between(1, 2)}
        self._send("set_condition", target=id, condition=condition, by=self._anyone(), **time)

    def _face(self, id):
        who = self.state["turn"] or id
        here = self.everyone[who]["position"]
        self._send("move", actor=who, to=here, face=[self.pick.between(-9, 9), -9])

    def _come_back(self, id):
        self._send("leave", target=id)
        entrants = [who for who in self.setup["combatants"] if who["id"] == id]
        for who in entrants:
            self._send("join", combatant={"id": id, "sheet": who["sheet"]})

    def _amend(self, id):
        self._send("amend", target=id, sheet=self.game.sheet(self.pick) | self.style.sheet)

    def _note(self, id):
        if self.state["status"] == "ended" and self.pick.chance(0.3):
            self._send("correct", void=True, **SIGNED)
        super()._note(id)
