"""A hold on the body, an arm, a leg or the neck, in which neither of the two can fight."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from tussle.rules import Combatant, Command, Encounter, Hold, Reason, Scene, Square, glossary
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import BUSY, BY_PP, STILL, Grip
from tussle.rulesets.d20.body.means import BOTH_HANDS
from tussle.rulesets.d20.combat.attack import BodilyGrab, Reversal
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.defence import Choice, answer

ON_THE_GROUND = "ground"
# A neck hold carries this as `using`, so that a choke made from it is still known to be a hold.
NECK_HOLD = "neck_hold"
_WORDS = glossary("knocked_down")


def to_the_ground(scene: Scene, holder: Combatant, held: Combatant) -> None:
    scene.change_if_possible(held, "fall", "body_hold")
    scene.change_if_possible(holder, "fall", "body_hold")


class _Hold(BodilyGrab):
    def using(self, command: Command) -> str | None:
        return ON_THE_GROUND if command.part in (None, "body") else None

    def aimed(self, way: Command, target: Combatant) -> Iterator[Command]:
        yield from super().aimed(way, target)
        if target.posture != "prone":
            yield structs.replace(way, target=target.id, part="body", using=ON_THE_GROUND)

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        who, target, part = blow.attacker, blow.target, blow.part or "body"
        using = NECK_HOLD if part == "neck" else None
        holds.seize(scene, who, target, "hold", part, self.name, using=using)
        if part == "leg":
            scene.change_if_possible(target, "fall", "leg_hold")
            if who.posture == "prone":
                holds.rise(scene, who, "kneel", "leg_hold")
        elif part == "body" and (blow.using == ON_THE_GROUND or target.posture == "prone"):
            to_the_ground(scene, who, target)


class _LegHold(Grip):
    def posture_changed(self, scene: Scene, hold: Hold, who: Combatant) -> None:
        if who.id == hold.held:
            scene.change_if_possible(who, "fall", self.name)
        elif who.posture == "prone":
            scene.free(hold, "knocked_down")

    def ended(self, scene: Scene, holder: Combatant, held: Combatant) -> None:
        scene.change_if_possible(held, "fall", self.name)
        if holder.posture == "kneeling":
            holds.rise(scene, holder, "stand", self.name)


class _BodyHold(Grip):
    def posture_changed(self, scene: Scene, hold: Hold, who: Combatant) -> None:
        if scene.state.who(hold.held).posture == "prone":
            scene.change_if_possible(scene.state.who(hold.holder), "fall", self.name)

    def ended(self, scene: Scene, holder: Combatant, held: Combatant) -> None:
        if held.posture == "prone":
            to_the_ground(scene, holder, held)


class GrabInDefence(Reversal):
    def cannot_turn(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        return super().cannot_turn(state, blow, who) or holds.cannot_close_in(
            state, who, blow.attacker
        )

    def answers(self, state: Encounter, blow: Blow, who: Combatant) -> Iterable[Command]:
        return (answer(self.name, part=part) for part in self.attack(state).parts)

    def made_with(
        self, state: Encounter, blow: Blow, choice: Choice
    ) -> tuple[tuple[str, ...], bool]:
        return (choice.answer.part or "",), False


HOLD = _Hold(
    "hold",
    ("hold",),
    BOTH_HANDS,
    parts=("body", "arm", "leg", "neck"),
    takes=("using",),
    description="Hold someone so that neither of you can attack or defend.",
)
RECORDS = (
    Entry("hold", 33, level=4, rolled=True),
    *HOLD.records(),
    # Once the arm is twisted, one hand keeps it there, and the other can take its weapon.
    Grip("arm_hold", "held", replace(BUSY, hands=1), STILL, BY_PP, "arm", follow_up="disarm"),
    _LegHold("leg_hold", "held", BUSY, STILL, BY_PP, "leg"),
    _BodyHold("body_hold", "held", BUSY, STILL, BY_PP, "body"),
    Grip("neck_hold", "held", BUSY, STILL, BY_PP, "neck", follow_up="choke"),
    Entry("automatic_hold", 5, ("hold",), 8, rolled=True),
    GrabInDefence(
        "automatic_hold",
        ("hold", "automatic_hold"),
        exposes=True,
        turns="hold",
        contains=("hold",),
        description="Stop the blow and hold the attacker. If it fails, you take the blow in full.",
    ),
)
