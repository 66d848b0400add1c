"""Moving, and the other things that need no roll."""

from tussle.rules import Combatant, Command, Encounter, common, hands, move_action
from tussle.rulesets.opposed.approach import WALK


def _no_empty_hand(state: Encounter, who: Combatant, command: Command) -> str | None:
    return None if hands.empty(state, who) else f"{who.name} has no empty hand."


RECORDS = (
    move_action(WALK),
    common.STAND,
    *common.LOW_POSTURES,
    common.PICK_UP.unless(_no_empty_hand),
    common.DROP,
    common.PASS,
)
