"""An arm lock: an attack on an arm that is held already."""

from tussle.rules import Combatant, Hold, Reason, Scene, Why
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind
from tussle.rulesets.three_d6.body.holds import free_arm, hands_in
from tussle.rulesets.three_d6.body.parts import ARMS
from tussle.rulesets.three_d6.combat.attacks import lands
from tussle.rulesets.three_d6.combat.follow_ups import FollowUp


def _arm_lock(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> None:
    skill = kind.skill(scene.state, who, hands_in(scene.state, who, hold))
    if lands(scene, who, target, skill, invisible=kind.invisible) and scene.succeeds(target):
        scene.hold(who, target, hold.part, "lock", "arm_lock")
        free_arm(scene, target, hold.part, "arm_lock")


_LOCKED_ALREADY = Why("locked_already", "{target}'s {part} is locked already.")


def _cannot_lock(target: Combatant, hold: Hold) -> Reason | None:
    if hold.state == "locked":
        return _LOCKED_ALREADY(target=target, part=hold.part)
    return None


ARM_LOCK = FollowUp(
    "arm_lock",
    _arm_lock,
    ARMS,
    "Lock an arm that you hold, which makes it useless and every defence harder.",
    _cannot_lock,
)
RECORDS = (ARM_LOCK.action(),)
