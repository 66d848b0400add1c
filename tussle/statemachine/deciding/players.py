"""What a fight keeps its players from sending, so that none can spoil it for the others."""

from tussle import limits
from tussle.errors import Forbidden, NotAllowed, Refused
from tussle.events.commands import Command
from tussle.messages import Phrase, Reason, Why
from tussle.projections.fold import DELEGATIONS
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.deciding import departures
from tussle.statemachine.deciding.catalogue import phrases_of
from tussle.statemachine.deciding.directives import directive_of
from tussle.statemachine.deciding.stored import subject_of
from tussle.statemachine.kernel.overlay import rules_of

_NOT_FOR_PLAYERS = Phrase(
    "not_for_players", "Only the game master may send `{action:text}` in this fight."
)
_SHARP = Phrase("sharp_autopilot", "Only the game master may choose the `sharp` autopilot.")
_TOO_MANY_CHANGES = Why(
    "too_many_changes", "{who} has had {most} changes of mind, and must act before the next."
)
_NEVER = Why("leave_never", "Only the game master can take someone out of this fight.")
_OUT_OF_TURN = Why("leave_out_of_turn", "{who} can leave only on their own turn.")


def check_player_may(state: Encounter, command: Command) -> None:
    """The command is an action, an answer or a personal one, for the player's own combatant.

    The state must have its rules, from `registry.bind`.
    """
    if refusal := _refusal(state, command):
        refusal.catalogue = phrases_of(rules_of(state))
        raise refusal


def _refusal(state: Encounter, command: Command) -> Refused | None:
    action, allowed = command.action, state.terms.players_may
    personal = directive_of(command) is not None
    if personal and allowed is not None and action not in allowed:
        return Forbidden(_NOT_FOR_PLAYERS(action=action))
    if action == "autopilot" and command.level == "sharp":
        return Forbidden(_SHARP())
    if action == "leave" and state.terms.leave == "never":
        return NotAllowed(_NEVER())
    if (who := state.combatants.get(subject_of(command) or "")) is None:
        return None
    changes = action in DELEGATIONS if personal else who.id in state.choices
    if changes and state.changes.get(who.id, 0) >= limits.CHANGES:
        return NotAllowed(_TOO_MANY_CHANGES(who=who, most=limits.CHANGES))
    reason = _cannot_leave(state, who) if action == "leave" else None
    return NotAllowed(reason) if reason else None


def _cannot_leave(state: Encounter, who: Combatant) -> Reason | None:
    if reason := departures.hindrance(state, who):
        return reason
    if state.terms.leave != "unhindered" or state.terms.turns == "simultaneous":
        return None
    own_turn = who.actions_left if state.terms.turns == "free" else state.turn == who.id
    return None if own_turn and state.status == "active" else _OUT_OF_TURN(who=who)
