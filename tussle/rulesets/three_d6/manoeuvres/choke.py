"""A choke does the margin of victory as damage, and cuts off the air if any gets through."""

from tussle.rules import Combatant, Encounter, Hold, Scene, rule
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.follow_ups import FollowUp, margin_over, toughness
from tussle.rulesets.three_d6.harm.wounds import wound


@rule
def needs_air(state: Encounter, who: Combatant) -> bool:
    return sheet_of(who).breathes and not who.looks_dead


def _choke(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> None:
    margin = margin_over(scene, who, kind.strength(who), target, toughness(scene.state, target))
    if margin <= 0 or not scene.succeeds(target):
        return
    hurts = wound(scene, target, margin, "choke", part="neck", by=who, blow=False)
    if hurts and hold.state == "grappled" and needs_air(scene.state, target):
        scene.hold(who, target, "neck", "choke", "choke")


CHOKE = FollowUp(
    "choke",
    _choke,
    ("neck",),
    "Squeeze a neck that you hold, to injure and to suffocate.",
)
RECORDS = (CHOKE.action(),)
