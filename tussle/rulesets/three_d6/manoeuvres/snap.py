"""A neck snap and a wrench: one manoeuvre, on different parts."""

from tussle.rules import Combatant, Hold, Scene
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind
from tussle.rulesets.three_d6.body.limbs import CRIPPLED
from tussle.rulesets.three_d6.combat.follow_ups import FollowUp, margin_over, toughness
from tussle.rulesets.three_d6.harm.wounds import wound


def _twist(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> None:
    rule = scene.command.action
    ours, dice = kind.twist(who, rule)
    if margin_over(scene, who, ours, target, toughness(scene.state, target)) > 0 and scene.succeeds(
        target
    ):
        damage = scene.roll(who, "damage", dice, rule)
        wound(scene, target, damage, rule, part=hold.part, by=who, ignores="flexible")


NECK_SNAP = FollowUp(
    "neck_snap",
    _twist,
    ("neck",),
    "Twist a neck that you hold, for heavy damage.",
)
WRENCH = FollowUp(
    "wrench_limb",
    _twist,
    tuple(CRIPPLED),
    "Twist a limb that you hold, which may cripple it.",
)
RECORDS = (NECK_SNAP.action(), WRENCH.action())
