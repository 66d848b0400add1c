"""Whether the fight's `leave` option lets a player take a combatant out."""

from tussle.errors import NotAllowed
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import registry
from tussle.statemachine.deciding.catalogue import phrases_of
from tussle.statemachine.toolkit.turns import inability

_NEVER = Why("leave_never", "Only the game master can take someone out of this fight.")
_UNABLE = Why("leave_unable", "{who} cannot leave while {condition}.")
_IN_A_HOLD = Why("leave_in_hold", "{who} cannot leave while in a hold.")
_OUT_OF_TURN = Why("leave_out_of_turn", "{who} can leave only on their own turn.")


def check_may_leave(state: Encounter, id: str) -> None:
    if (who := state.combatants.get(id)) and (reason := _cannot_leave(state, who)):
        refusal = NotAllowed(reason)
        refusal.catalogue = phrases_of(registry.bind(state))
        raise refusal


def _cannot_leave(state: Encounter, who: Combatant) -> Reason | None:
    if state.terms.leave != "unhindered":
        return _NEVER() if state.terms.leave == "never" else None
    if condition := inability(registry.bind(state), who):
        return _UNABLE(who=who, condition=condition)
    if who.grips or who.held_by:
        return _IN_A_HOLD(who=who)
    own_turn = who.actions_left if state.terms.turns == "free" else state.turn == who.id
    return None if own_turn and state.status == "active" else _OUT_OF_TURN(who=who)
