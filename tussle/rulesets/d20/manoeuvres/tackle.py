"""A tackle knocks down, and may be declared as a pin."""

from tussle.rules import Combatant, Encounter, Reason, Remark, Scene
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import D4, Means
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.deflection import Deflected
from tussle.rulesets.d20.combat.rider import Rider
from tussle.rulesets.d20.manoeuvres.hold import to_the_ground

TACKLE = Hit(
    "tackle",
    ("tackle",),
    Means("body", (D4,), None, 0),
    riders=("critical_strike", "pull_punch", "pin"),
    parried=False,
    knocks_down=True,
    bonus_halves=1,
    description="Knock someone down with your whole body. It cannot be parried.",
)


class _Pin(Rider):
    def cannot_declare(
        self, state: Encounter, who: Combatant, target: Combatant, means: Means
    ) -> Reason | None:
        return holds.cannot_take_hold(state, who, target, self.name)

    def follow(self, scene: Scene, blow: Blow, amount: int, deflected: Deflected) -> None:
        if not deflected.stays_up:
            holds.seize(scene, blow.attacker, blow.target, "pin", "body", "pin")
            if blow.target.posture == "prone":
                to_the_ground(scene, blow.attacker, blow.target)


RECORDS = (
    Entry("tackle", 12, rolled=True),
    *TACKLE.records(),
    Entry("pin", 44, ("tackle",), per_levels=3),
    _Pin("pin", declared=True, joins=True),
    Remark("pin_fails", "{who} tackles {other}, but cannot make it a pin."),
)
