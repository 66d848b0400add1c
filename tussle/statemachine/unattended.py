"""Commands that nobody sends just then: stored ones, standing orders, the autopilot, defaults."""

from random import Random

from msgspec.structs import replace

from tussle.events.commands import DECLINE, Command
from tussle.events.facts import Prompted
from tussle.projections.state import Encounter
from tussle.statemachine import autopilot, registry
from tussle.statemachine.basics import clock
from tussle.statemachine.basics.answers import matching
from tussle.statemachine.deciding import stored
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.questions.odds import odds_of
from tussle.statemachine.questions.options import legal_commands

Due = tuple[Command, str]
"""A command, and its sender."""


def autopilot_is_next(state: Encounter) -> bool:
    """Where nobody in particular is awaited, whether anyone is on autopilot."""
    if is_underway(state):
        return False
    if awaited := state.pending.actor if state.pending else state.turn:
        return state.combatants[awaited].autopilot
    return any(state.combatants[id].autopilot for id in state.waiting_for or state.combatants)


def may_be_delegated(state: Encounter) -> bool:
    """A quick test: if it fails, `delegated` has nothing."""
    has_orders = state.pending is not None and bool(state.who(state.pending.actor).orders)
    return has_orders or is_underway(state) or autopilot_is_next(state)


def is_underway(state: Encounter) -> bool:
    """Whether the next command is settled, so that it comes before any that is sent."""
    if (prompt := state.pending) is None:
        return stored.next_to_play(state) is not None
    return state.terms.prompts == "never" or stored.is_on_the_way_out(state, prompt.actor)


def underway(state: Encounter) -> Due | None:
    """That command."""
    if (prompt := state.pending) is None:
        return stored.next_to_play(state)
    if stored.is_on_the_way_out(state, prompt.actor):
        return _answer(prompt, DECLINE), "exit"
    if state.terms.prompts == "never":
        return standing_order(state, prompt) or (_best_free_answer(state, prompt), "reflex")
    return None


def delegated(state: Encounter, random: Random) -> Due | None:
    """The next command that needs no person and no clock."""
    if isinstance(found := _settled_or_open(state), list):
        return autopilot.choose(replace(state, choices={}, saved=()), found, random), "autopilot"
    return found


def is_delegated(state: Encounter) -> bool:
    """Whether `delegated` has a command. The autopilot does not have to choose one for this."""
    return _settled_or_open(state) is not None


def _settled_or_open(state: Encounter) -> Due | list[Command] | None:
    """That command, or the options from which the autopilot is to choose it."""
    if due := underway(state):
        return due
    if state.status != "active" or (state.unattended and _has_gone_on_long_enough(state)):
        return None
    if (prompt := state.pending) is not None:
        if due := standing_order(state, prompt):
            return due
        waited_for = [prompt.actor]
    elif state.terms.turns == "free":
        waited_for = [who.id for who in state.at_a_glance() if who.autopilot and who.actions_left]
    else:
        waited_for = [state.turn] if state.turn else list(state.waiting_for)
    for id in waited_for:
        if state.combatants[id].autopilot and (options := legal_commands(state, id)):
            return options
    return None


def _has_gone_on_long_enough(state: Encounter) -> bool:
    return state.unattended >= clock.unattended_limit(state) or clock.has_written_enough(state)


def _answer(prompt: Prompted, option: Command) -> Command:
    return replace(option, actor=prompt.actor, prompt=prompt.id)


def standing_order(state: Encounter, prompt: Prompted) -> Due | None:
    for order in state.combatants[prompt.actor].orders:
        if option := matching(prompt.options, order):
            return _answer(prompt, option), "standing_order"
    return None


def _best_free_answer(state: Encounter, prompt: Prompted) -> Command:
    """The likeliest to succeed, and the first of equals.

    A step back would spoil the defender's own plans, and an answer from the fight's content may use
    something up. Those take a standing order.
    """
    rules, who = registry.bind(state), state.combatants[prompt.actor]
    best, chance = _answer(prompt, DECLINE), 0.0
    for option in prompt.options:
        name = option.action
        if name not in (rules.without_content or rules).answers or "move" in rules.parts_of(name):
            continue
        if not rules.about_answer(who, name)[1]:
            odds = odds_of(rules, state, answer := _answer(prompt, option), None)
            if odds and odds["chance"] > chance:
                best, chance = answer, odds["chance"]
    return best


def default(state: Encounter) -> Command:
    """What is done when the clock runs out."""
    if (prompt := state.pending) is not None:
        return Command(prompt.default, prompt.actor, prompt=prompt.id)
    if state.turn is None:
        return Command("end_beat" if state.waiting_for else "end_round")
    passing, action = Command("pass", state.turn), registry.bind(state).by_name.get("pass")
    if (
        action
        and action.needs + action.takes == ()
        and not objection(state, state.who(state.turn), action, passing)
    ):
        return passing
    options = legal_commands(state, state.turn)
    return next((option for option in options if option.action == "pass"), options[0])
