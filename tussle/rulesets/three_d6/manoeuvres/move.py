"""Moving, getting up, and picking things up."""

from dataclasses import replace

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Reason,
    Scene,
    Why,
    common,
    hands,
    move_action,
    reasons,
    rule,
)
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.combat.walking import WALK


def _stand(scene: Scene, who: Combatant, command: Command) -> None:
    scene.change(who, "kneel" if who.posture == "prone" else "stand", "stand")


_LAME = Why("cannot_stand_while_lame", "{who} cannot stand on a crippled leg.")


def _cannot_stand(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if who.posture == "standing":
        return reasons.STANDING_ALREADY(who=who)
    if who.posture == "kneeling" and limbs.is_lame(who):
        return _LAME(who=who)
    return holds.cannot_use_body(who)


@rule
def has_an_empty_hand(state: Encounter, who: Combatant) -> bool:
    return bool(hands.empty(state, who))


def _no_hand_to_spare(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if not has_an_empty_hand(state, who):
        return reasons.HANDS_FULL(who=who, item=command.item)
    return holds.cannot_use_hands(state, who)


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
