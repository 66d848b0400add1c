"""A pin: a contest of ST against someone prone who is held by the torso."""

from tussle.rules import Combatant, Hold, Reason, Scene, Why
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind, strength
from tussle.rulesets.three_d6.body.holds import bodily_grips
from tussle.rulesets.three_d6.combat.follow_ups import FollowUp, margin_over, unopposed


def _pin(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> None:
    wins = (
        unopposed(scene, who, target)
        or margin_over(scene, who, kind.strength(who), target, strength(target)) > 0
    )
    if wins and scene.succeeds(target):
        scene.hold(who, target, hold.part, "pin", "pin")
        for grip in bodily_grips(scene.state, target):
            scene.free(grip, "pin")


_NOT_PRONE = Why("pin_needs_prone", "Only someone prone can be pinned. Take {target} down first.")
_PINNED_ALREADY = Why("pinned_already", "{target} is pinned already.")


def _cannot_pin(target: Combatant, hold: Hold) -> Reason | None:
    if target.posture != "prone":
        return _NOT_PRONE(target=target)
    return _PINNED_ALREADY(target=target) if hold.state == "pinned" else None


PIN = FollowUp(
    "pin",
    _pin,
    ("torso",),
    "Hold someone prone down, so that they can only try to break free.",
    _cannot_pin,
)
RECORDS = (PIN.action(),)
