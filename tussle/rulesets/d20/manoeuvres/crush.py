"""A crush hurts on each `maintain`, and neither of the two can fight."""

from tussle.rules import Combatant, Encounter, Reason, Scene, Square
from tussle.rulesets.d20.body import harm, holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import BUSY, BY_PS, STILL, Grip
from tussle.rulesets.d20.body.means import BOTH_HANDS, D4
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.attack import BodilyGrab
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.manoeuvres import pull_punch
from tussle.rulesets.d20.manoeuvres.maintain import past_harm


class _Crush(BodilyGrab):
    def cannot_try(self, state: Encounter, who: Combatant, target: Combatant) -> Reason | None:
        return past_harm(state, target)

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        holds.seize(scene, blow.attacker, blow.target, "crush", "body", self.name)
        pull_punch.begin_hold(scene, blow)


def _squeeze(scene: Scene, who: Combatant, target: Combatant) -> None:
    pulled, steps = pull_punch.is_pulled(who, target), {}
    bonus = {} if pulled else {"damage_bonus": sheet_of(who).damage_bonus}
    amount = scene.roll(who, "damage", D4, "crush", bonus)
    if pulled:
        steps["pull_punch"] = amount = amount // 2
    harm.wound(scene, target, amount, "crush", by=who, steps=steps)


class _Crushing(Grip):
    def ended(self, scene: Scene, holder: Combatant, held: Combatant) -> None:
        pull_punch.end_hold(scene, holder, held)


CRUSH = _Crush(
    "crush",
    ("crush", "strike"),
    BOTH_HANDS,
    riders=("pull_punch",),
    description="Wrap your arms round someone. Kept up, it hurts.",
)
RECORDS = (
    Entry("crush", 26, rolled=True),
    *CRUSH.records(),
    _Crushing("crush", "crushed", BUSY, STILL, BY_PS, maintain=_squeeze),
)
