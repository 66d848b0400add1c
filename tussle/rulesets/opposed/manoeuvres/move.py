"""Moving, and the other things that need no roll."""

from tussle.rules import Combatant, Encounter, Pace, common, move_action
from tussle.rulesets.opposed.sheet import house_rules


def _steps(state: Encounter, who: Combatant) -> int:
    return house_rules(state).move_squares if who.posture == "standing" else 1


def _hindrance(state: Encounter, who: Combatant) -> str | None:
    return f"{who.name} cannot move while grappling." if who.grappling else None


WALK = Pace(_steps, _hindrance)
RECORDS = (
    move_action(WALK),
    common.STAND,
    *common.LOW_POSTURES,
    common.PICK_UP,
    common.DROP,
    common.PASS,
)
