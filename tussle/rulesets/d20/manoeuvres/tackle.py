"""A tackle knocks down, and may be declared as a pin."""

from tussle.rules import Combatant, Encounter, Listener, Reason, Remark, Scene
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import D4, Means
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.rider import Rider, Struck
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


def _pin(scene: Scene, struck: Struck) -> None:
    who, target = struck.blow.attacker, struck.who
    if "pin" in struck.riders and not struck.deflected.stays_up:
        holds.seize(scene, who, target, "pin", "body", "pin")
        if target.posture == "prone":
            to_the_ground(scene, who, target)


RECORDS = (
    Entry("tackle", 12, rolled=True),
    *TACKLE.records(),
    Entry("pin", 44, ("tackle",), per_levels=3),
    _Pin("pin", declared=True, joins=True),
    Listener("pin", Struck, _pin, at_once=True),
    Remark("pin_fails", "{who} tackles {other}, but cannot make it a pin."),
)
