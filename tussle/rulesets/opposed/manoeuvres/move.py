"""Moving, and the other things that need no roll."""

from tussle.rules import Combatant, Command, Encounter, Reason, common, hands, move_action, reasons
from tussle.rulesets.opposed.approach import WALK


def _no_empty_hand(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    return None if hands.empty(state, who) else reasons.HANDS_FULL(who=who, item=command.item)


RECORDS = (
    move_action(WALK),
    common.STAND,
    *common.LOW_POSTURES,
    common.PICK_UP.unless(_no_empty_hand),
    common.DROP,
    common.PASS,
)
