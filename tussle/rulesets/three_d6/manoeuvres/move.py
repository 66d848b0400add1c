"""Moving, getting up, and picking things up."""

from dataclasses import replace

from tussle.rules import Combatant, Command, Encounter, Pace, Scene, common, move_action
from tussle.rulesets.three_d6 import holds, limbs
from tussle.rulesets.three_d6.rolls import reeling
from tussle.rulesets.three_d6.sheet import sheet_of


def _yards(state: Encounter, who: Combatant) -> int:
    move = reeling(who, sheet_of(who).full_move)
    if who.posture == "prone" or limbs.is_lame(who):
        return min(move, 1)
    return move if who.posture == "standing" else min(move, max(move // 3, 1))


def _hindrance(state: Encounter, who: Combatant) -> str | None:
    if holds.hands_are_busy(state, who):
        return f"{who.name} cannot move while holding someone. Release the hold first."
    return holds.cannot_use_body(who)


def _stand(scene: Scene, who: Combatant, command: Command) -> None:
    scene.change(who, "kneel" if who.posture == "prone" else "stand", "stand")


def _cannot_stand(state: Encounter, who: Combatant, command: Command) -> str | None:
    if who.posture == "standing":
        return f"{who.name} is standing already."
    if who.posture == "kneeling" and limbs.is_lame(who):
        return f"{who.name} cannot stand on a crippled leg."
    return holds.cannot_use_body(who)


def _no_hand_to_spare(state: Encounter, who: Combatant, command: Command) -> str | None:
    if len(who.holding) >= len(limbs.usable_arms(who)):
        return f"{who.name} has no hand to spare."
    return holds.cannot_use_hands(state, who)


WALK = Pace(_yards, _hindrance, holds.relocate)
STAND = replace(
    common.STAND,
    run=_stand,
    objection=_cannot_stand,
    description="Rise from prone to kneeling, or from kneeling to standing.",
)
RECORDS = (
    move_action(WALK),
    STAND,
    common.PICK_UP.unless(_no_hand_to_spare),
    common.DROP,
    common.PASS,
)
