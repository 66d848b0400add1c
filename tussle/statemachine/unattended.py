"""Commands that nobody sends: standing orders, the autopilot, and defaults when time runs out."""

from random import Random

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.projections.state import Encounter
from tussle.statemachine import autopilot, registry
from tussle.statemachine.basics import clock
from tussle.statemachine.basics.answers import matching
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.questions.options import legal_commands


def autopilot_is_next(state: Encounter) -> bool:
    """Where nobody in particular is awaited, whether anyone is on autopilot."""
    if awaited := state.pending.actor if state.pending else state.turn:
        return state.combatants[awaited].autopilot
    return any(who.autopilot for who in state.combatants.values())


def may_be_delegated(state: Encounter) -> bool:
    """A quick test: if it fails, `delegated` has nothing."""
    has_orders = state.pending is not None and bool(state.who(state.pending.actor).orders)
    return has_orders or autopilot_is_next(state)


def delegated(state: Encounter, random: Random) -> tuple[Command, str] | None:
    """The next command that a standing order or the autopilot gives, and which of them it is."""
    if state.status != "active" or state.unattended >= clock.unattended_limit(state):
        return None
    if (prompt := state.pending) is not None:
        who = state.combatants[prompt.actor]
        for order in who.orders:
            if option := matching(prompt.options, order):
                return replace(option, actor=who.id, prompt=prompt.id), "standing_order"
        waited_for = [who]
    elif state.terms.turns == "free":
        waited_for = [
            who for who in state.combatants.values() if who.autopilot and who.actions_left
        ]
    else:
        waited_for = [state.combatants[state.turn]] if state.turn else []
    for who in waited_for:
        if who.autopilot and (options := legal_commands(state, who.id)):
            return autopilot.choose(state, options, random), "autopilot"
    return None


def default(state: Encounter) -> Command:
    """What is done when the clock runs out."""
    if (prompt := state.pending) is not None:
        return Command(prompt.default, prompt.actor, prompt=prompt.id)
    if state.turn is None:
        return Command("end_round")
    passing, action = Command("pass", state.turn), registry.bind(state).by_name.get("pass")
    if (
        action
        and action.needs + action.takes == ()
        and not objection(state, state.who(state.turn), action, passing)
    ):
        return passing
    options = legal_commands(state, state.turn)
    return next((option for option in options if option.action == "pass"), options[0])
