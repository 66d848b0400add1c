"""A crush hurts on each `maintain`, and neither of the two can fight."""

from tussle.rules import Combatant, Scene, Square
from tussle.rulesets.d20 import harm, holds
from tussle.rulesets.d20.attack import BodilyGrab
from tussle.rulesets.d20.blow import Blow
from tussle.rulesets.d20.entries import Entry
from tussle.rulesets.d20.holds import BUSY, BY_PS, STILL, Grip
from tussle.rulesets.d20.means import BOTH_HANDS, D4
from tussle.rulesets.d20.sheet import sheet_of


class _Crush(BodilyGrab):
    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        holds.seize(scene, blow.attacker, blow.target, "crush", "body", self.name)


def _squeeze(scene: Scene, who: Combatant, target: Combatant) -> None:
    bonus = {"damage_bonus": sheet_of(who).damage_bonus}
    harm.wound(scene, target, scene.roll(who, "damage", D4, "crush", bonus), "crush", by=who)


CRUSH = _Crush(
    "crush",
    ("crush", "strike"),
    BOTH_HANDS,
    description="Wrap your arms round someone. Kept up, it hurts.",
)
RECORDS = (
    Entry("crush", 26, rolled=True),
    *CRUSH.records(),
    Grip("crush", "crushed", BUSY, STILL, BY_PS, maintain=_squeeze),
)
