"""A takedown: a quick contest that puts the one held on the ground."""

from tussle.rules import Combatant, Hold, Scene, glossary
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind, strength
from tussle.rulesets.three_d6.body.holds import hands_in
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.rolls import dexterity, level
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.follow_ups import FollowUp, margin_over, unopposed


def _contest(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> int:
    ours = kind.strength(who)
    if kind.bodily:
        ours = max(ours, kind.skill(scene.state, who, hands_in(scene.state, who, hold)), key=level)
    theirs = dexterity(scene.state, target, sheet_of(target).grappling)
    if sheet_of(target).st is not None:
        theirs = max(strength(target), theirs, key=level)
    return margin_over(scene, who, ours, target, theirs)


_WORDS = glossary("failed_takedown")


def _takedown(scene: Scene, who: Combatant, target: Combatant, hold: Hold, kind: HoldKind) -> None:
    margin = 1 if unopposed(scene, who, target) else _contest(scene, who, target, hold, kind)
    if margin > 0 and scene.succeeds(target):
        scene.change_if_possible(target, "fall", "takedown")
    elif margin < 0 and kind.bodily:
        scene.change_if_possible(who, "fall", "failed_takedown")


TAKEDOWN = FollowUp(
    "takedown",
    _takedown,
    tuple(PARTS),
    "Bring someone you hold to the ground. If you lose, you may fall yourself.",
)
RECORDS = (TAKEDOWN.action(),)
