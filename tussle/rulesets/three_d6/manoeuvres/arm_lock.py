"""An arm lock: an attack on an arm that is held already."""

from tussle.rules import Combatant, Hold, Scene
from tussle.rulesets.three_d6.attacks import lands
from tussle.rulesets.three_d6.follow_ups import FollowUp
from tussle.rulesets.three_d6.hold_kinds import HoldKind
from tussle.rulesets.three_d6.holds import free_arm, hands_in
from tussle.rulesets.three_d6.parts import ARMS, spoken


def _arm_lock(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> None:
    skill = kind.skill(scene.state, who, hands_in(scene.state, who, hold))
    if lands(scene, who, target, skill, invisible=kind.invisible) and scene.succeeds(target):
        scene.hold(who, target, hold.part, "lock", "arm_lock")
        free_arm(scene, target, hold.part, "arm_lock")


def _cannot_lock(target: Combatant, hold: Hold) -> str | None:
    if hold.state == "locked":
        return f"{target.name}'s {spoken(hold.part)} is locked already."
    return None


ARM_LOCK = FollowUp(
    "arm_lock",
    _arm_lock,
    ARMS,
    "An arm lock needs a hold on that arm",
    "Lock an arm that you hold, which makes it useless and every defence harder.",
    _cannot_lock,
)
RECORDS = (ARM_LOCK.action(),)
