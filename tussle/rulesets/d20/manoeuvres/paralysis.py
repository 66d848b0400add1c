"""A touch that paralyses for some actions."""

from tussle.rules import Scene, Square
from tussle.rulesets.d20.body import harm
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import D6, ONE_HAND
from tussle.rulesets.d20.combat.attack import Attack
from tussle.rulesets.d20.combat.blow import Blow


class _Paralysis(Attack):
    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        who = blow.target
        if not who.looks_dead and who.mobility != "helpless":
            length = scene.roll(blow.attacker, "duration", D6, self.name)
            harm.afflict(scene, who, "paralyzed", self.name, length)


PARALYSIS = _Paralysis(
    "paralysis",
    ("paralysis",),
    ONE_HAND,
    needs=14,
    description="Paralyse someone for a few actions, with a touch that is hard to place.",
)
RECORDS = (Entry("paralysis", 42, rolled=True), *PARALYSIS.records())
