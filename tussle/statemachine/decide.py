"""Decides a command: checks its wording, then its timing, then the rules, and plays it out."""

from collections.abc import Callable
from typing import Any

from tussle.errors import AwaitingAnswer, Ended, Invalid, NotAllowed, OutOfTurn, StaleVersion
from tussle.events.commands import Command, Stamp
from tussle.events.facts import Commanded, Fact, Prompted, Rolled
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import clock, grid, timers, turns, wording
from tussle.statemachine.additions import refuse_additions
from tussle.statemachine.directives import DIRECTIVES, Directive
from tussle.statemachine.overlay import rule, rules_of
from tussle.statemachine.ruleset import Action, Ruleset
from tussle.statemachine.scene import Scene
from tussle.statemachine.seed import Chance


def decide(state: Encounter, command: Command, chance: Chance, stamp: Stamp) -> list[Fact]:
    """The facts that `command` adds to the fight. Raises a `Refused` error, or changes nothing."""
    return decide_with_draft(state, command, chance, stamp)[0]


def decide_with_draft(
    state: Encounter, command: Command, chance: Chance, stamp: Stamp
) -> tuple[list[Fact], Encounter | None]:
    """The facts, and the rule's own draft of the state if only their bookkeeping is still to do.

    That is nearly always so, and spares a second copy and fold.
    """
    rules = rules_of(state)
    given = wording.check_names(rules, state, command)
    if command.expected_version not in (None, state.version):
        raise StaleVersion(
            f"The fight is at version {state.version}, not {command.expected_version}. "
            "Read its state, and decide again."
        )
    if directive := DIRECTIVES.get(command.action):
        _check_directive(rules, state, command, given, directive)
        answers = False
    else:
        answers = _check_action(rules, state, command, given)

    scene = Scene(rules, state, command, chance, answers=answers)
    waits = scene.run(_whole_exchange(scene))
    facts = [Commanded(scene.latest, stamp.sender, waits), *scene.facts]
    if state.status == "ended" and any(isinstance(fact, Rolled) for fact in facts):
        raise seed_is_known()
    if state.terms.prompt_ms or state.terms.turn_ms:
        facts += clock.changes(state, state.terms, facts, stamp)
    uninterrupted = state.exchange is None or (answers and not state.exchange.interrupted)
    return facts, scene.state if uninterrupted and not scene.overran else None


def perform(scene: Scene) -> None:
    """Plays out the command that began the exchange."""
    command = scene.command
    if directive := DIRECTIVES.get(command.action):
        directive.run(scene, command)
        return
    action, who = scene.rules.by_name[command.action], scene.state.who(command.actor)
    if cost := action.cost_of(command):
        scene.spend(who, cost)
        scene.rules.begin_action(scene, who, command)
    action.run(scene, who, command)


def _whole_exchange(scene: Scene) -> Callable[[], None]:
    def rule() -> None:
        perform(scene)
        if scene.state.pending is None:
            turns.carry_on(scene)

    return rule


def objection(state: Encounter, who: Combatant, action: Action, command: Command) -> str | None:
    """Why someone who is able to act may not do this. Options and commands both pass here."""
    if (cost := action.cost_of(command)) > who.actions_left:
        if who.actions_left:
            return f"That takes {cost} actions, and {who.name} has {who.actions_left} left."
        return f"{who.name} has no action left in this round."
    if who.id in (command.target, command.into) or who.id in (command.targets or ()):
        return f"{who.name} cannot be the target of their own {action.name}."
    if timers.is_hindered(rules_of(state), who):
        # A step before or after an attack is a move too.
        names = (action.name, "move") if command.to or command.then_to else (action.name,)
        if reason := timers.forbidden(state, who, *names):
            return reason
    reason = action.objection(state, who, command)
    return reason or (behind_a_wall(state, who, command) if state.obstacles else None)


@rule
def behind_a_wall(state: Encounter, who: Combatant, command: Command) -> str | None:
    """An obstacle blocks whatever is aimed past it, but parts no two who are in a hold."""
    partners = {id for hold in (*who.grips, *who.held_by) for id in (hold.holder, hold.held)}
    start = command.to or who.position
    for id in command.aimed_at:
        if id not in partners and grid.wall_between(state, start, state.who(id).position):
            return f"An obstacle stands between {who.name} and {state.who(id).name}."
    return None


def _check_directive(
    rules: Ruleset, state: Encounter, command: Command, given: dict[str, Any], directive: Directive
) -> None:
    wording.check_directive(rules, given, directive)
    refuse_additions(rules, command, "$")
    if state.status == "ended" and not directive.moderators:
        raise _ended()
    if state.pending is not None and not directive.during_prompt:
        raise _awaiting(state, state.pending)
    if not directive.moderators:
        wording.check_present(state, command)


def _check_action(
    rules: Ruleset, state: Encounter, command: Command, given: dict[str, Any]
) -> bool:
    """Whether the command answers the open prompt, which then checks it against its options."""
    if command.actor is None:
        raise Invalid(f"`{command.action}` needs `actor`.")
    if state.status == "ended":
        raise _ended()
    pending, who = state.pending, state.combatants[command.actor]
    if command.prompt is not None and (pending is None or pending.id != command.prompt):
        raise StaleVersion(f'The prompt "{command.prompt}" is not open. Read the state again.')
    if pending is not None:
        is_answer = command.action == "decline" or command.action in rules.answers
        if pending.actor != who.id or not is_answer:
            raise _awaiting(state, pending)
    if state.status == "paused":
        raise NotAllowed("The fight is paused. The game master can resume it.")
    if pending is not None:
        if command.situation is not None:
            raise Invalid("`situation` belongs on the attack, not on an answer to it.")
        return True

    if (action := rules.by_name.get(command.action)) is None:
        raise NotAllowed(f"`{command.action}` answers a prompt, and none is open.")
    wording.check_action(given, action.needs, action.takes)
    if state.terms.turns == "ordered" and state.turn != who.id:
        if state.turn is None:
            raise OutOfTurn("Nobody can act until the game master sends `end_round`.")
        raise OutOfTurn(f"It is {state.who(state.turn).name}'s turn, not {who.name}'s.")
    waits = action.name == "pass" and turns.waits_out(state, who)
    if not waits and (condition := turns.inability(rules, who)):
        raise NotAllowed(f"{who.name} cannot act while {condition.replace('_', ' ')}.")
    wording.check_present(state, command)
    if reason := objection(state, who, action, command):
        raise NotAllowed(reason)
    return False


def seed_is_known() -> Ended:
    return Ended("That would roll dice, and the seed is no longer secret.")


def _ended() -> Ended:
    return Ended("The fight has ended. It takes only a moderator's notes and corrections.")


def _awaiting(state: Encounter, pending: Prompted) -> AwaitingAnswer:
    name = state.combatants[pending.actor].name
    return AwaitingAnswer(f"{name} must first answer the {pending.kind} prompt {pending.id}.")
