"""Decides a command: checks its form, then its timing, then the rules, and plays it out."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from tussle import limits
from tussle.errors import (
    AwaitingAnswer,
    Ended,
    Invalid,
    NotAllowed,
    OutOfTurn,
    Refused,
    StaleVersion,
)
from tussle.events.commands import STORED_SENDERS, Command, Stamp
from tussle.events.facts import Chosen, Commanded, Deferred, Fact, Prompted, Rolled
from tussle.messages import Phrase, Reason, Why, glossary
from tussle.projections.fold import DELEGATIONS
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics import clock, reasons
from tussle.statemachine.basics.seed import Chance, Seed
from tussle.statemachine.deciding import stored, well_formed
from tussle.statemachine.deciding.catalogue import phrases_of
from tussle.statemachine.deciding.directives import DIRECTIVES, Directive, directive_of
from tussle.statemachine.kernel import facing, grid, timers
from tussle.statemachine.kernel.actions import Action
from tussle.statemachine.kernel.exchange import Exchange
from tussle.statemachine.kernel.moments import ActionBegun
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Attempt, Unprompted
from tussle.statemachine.toolkit import turns


def decide(state: Encounter, command: Command, chance: Chance, stamp: Stamp) -> list[Fact]:
    """The facts that `command` adds to the fight. Raises a `Refused` error, or changes nothing.

    The state must have its rules, from `registry.bind`.
    """
    rules, terms = rules_of(state), state.terms
    try:
        facts = _decide(rules, state, command, chance, stamp)
    except Refused as refusal:
        refusal.catalogue = phrases_of(rules)
        if stamp.sender not in STORED_SENDERS:
            raise
        exchange = Exchange(state, command, chance, stored=True)
        exchange.run(partial(stored.drop, refusal=refusal, choice=stamp.sender == "choice"))
        facts = exchange.facts
    if facts and (terms.prompt_ms or terms.turn_ms):
        shared, counts = bool(shares_the_clock(state)), bool(counts_unattended_events(state))
        facts += clock.changes(state, terms, facts, stamp, shared=shared, counts_events=counts)
    return facts


@rule
def counts_unattended_events(state: Encounter) -> bool:
    """Whether the clock stops once too much has been written with nobody there."""
    return True


@rule
def shares_the_clock(state: Encounter) -> bool:
    """Whether one clock is for everyone's round, so that no prompt may start it again."""
    return state.terms.turns == "free"


_STALE = Phrase(
    "version_passed",
    "The fight is at version {version}, not {expected}. Read its state, and decide again.",
)


def _decide(
    rules: Ruleset, state: Encounter, command: Command, chance: Chance, stamp: Stamp
) -> list[Fact]:
    directive, is_stored = directive_of(command), stamp.sender in STORED_SENDERS
    if directive and not is_stored and stored.must_wait(state, command, directive):
        return [deferred(rules, state, command, stamp)]
    answers = _check(rules, state, command, stamp.sender)
    if stamp.sender == "deferred":
        stored.check_still_meant(state, state.deferred[0][1])
    elif state.terms.turns == "simultaneous" and not (directive or answers or is_stored):
        return _chosen(state, command, stamp)

    exchange = Exchange(state, command, chance, answers=answers, stored=is_stored)
    waits = exchange.run(_whole_exchange)
    if command.action in DELEGATIONS and not (exchange.facts or is_stored):
        return []
    facts = [Commanded(exchange.latest, stamp.sender, waits), *exchange.facts]
    if state.status == "ended" and any(isinstance(fact, Rolled) for fact in facts):
        raise seed_is_known()
    return facts


def _check(rules: Ruleset, state: Encounter, command: Command, sender: str) -> bool:
    """Whether the command answers the open prompt, which then checks it against its options."""
    given = well_formed.check_names(rules, state, command)
    rules.check_honoured(given, "$")
    _check_version(state, command)
    if directive := directive_of(command):
        _check_directive(rules, state, command, given, directive)
        return False
    return _check_action(rules, state, command, given, sender)


def _check_version(state: Encounter, command: Command) -> None:
    """What players only tell the referee must not make each other's commands stale."""
    if (expected := command.expected_version) is None:
        return
    oldest = state.quiet_since if command.action not in DELEGATIONS else 0
    if not (oldest or state.version) <= expected <= state.version:
        raise StaleVersion(_STALE(version=state.version, expected=expected))


_STILL_PLAYING = Phrase("beat_closed", "The choices of this beat are being played. Try again.")


def _chosen(state: Encounter, command: Command, stamp: Stamp) -> list[Fact]:
    who = state.who(command.actor)
    if not state.waiting_for:
        raise OutOfTurn(_STILL_PLAYING())
    if command.rolls and not stored.is_overtaken(state, command):
        _rehearsed(state, command)
    earlier = state.choices.get(who.id)
    if earlier and stored.as_played(earlier) == stored.as_played(command):
        return []
    return [Chosen(who.id, command, stamp.sender)]


_TOO_MANY_WAIT = Why("too_many_deferred", "{most} commands are waiting for this exchange already.")


@rule
def deferred(rules: Ruleset, state: Encounter, command: Command, stamp: Stamp) -> Deferred:
    """It is checked as if the exchange ended here, and those that wait before it were played."""
    _check_version(state, command)
    if len(state.deferred) >= limits.DEFERRED:
        raise NotAllowed(_TOO_MANY_WAIT(most=limits.DEFERRED))
    then = replace(state, pending=None, exchange=None)
    for _, earlier in state.deferred:
        with suppress(Refused):
            _check(rules, then, stored.as_played(earlier.command), "deferred")
            then = _rehearsed(then, earlier.command)
    _check(rules, then, stored.as_played(command), "deferred")
    _rehearsed(then, command)
    return Deferred(command, stamp.sender, state.round, stamp.player)


_ANY_DICE = Seed(b"")


def _rehearsed(state: Encounter, command: Command) -> Encounter:
    """Finds the refusals that come only in play. The dice are not the fight's, and tell nothing."""
    scene = Scene(state, command, Exchange(state, command, _ANY_DICE))
    with scene.within(Unprompted()):
        perform(scene)
    return scene.state


def _whole_exchange(scene: Scene) -> None:
    perform(scene)
    if scene.state.pending is None:
        turns.carry_on(scene)


def perform(scene: Scene) -> None:
    """Plays out the command that began the exchange."""
    command = scene.command
    if directive := directive_of(command):
        directive.run(scene, command)
    else:
        _act(scene, scene.state.who(command.actor), scene.rules.by_name[command.action], command)
    scene.reactions.run_noted(scene)


def _act(scene: Scene, who: Combatant, action: Action, command: Command) -> None:
    state, start = scene.state, who.position
    attacked = [each for each in map(state.who, command.aimed_at) if action.is_attack(who, each)]
    if cost := action.cost_of(command):
        scene.spend(who, cost)
        scene.after(ActionBegun(who, command))
    if action.name != "pass":
        _alert(scene, who, action.name)
    if attacked:  # Whoever steps into the target's square faces the way that they came.
        aim = attacked[0].position
        scene.face(who, aim, action.name, start if aim == command.to else command.to)
    caught_out = [each for each in attacked if facing.is_unaware(state, each)]
    with scene.within(Attempt(who, action, command)):
        action.run(scene, who, command)
    if command.face and command.face != who.position:
        scene.face(who, command.face, action.name)
    elif command.to and not attacked:
        scene.face(who, who.position, action.name, start)
    for target in caught_out:
        _alert(scene, target, "attacked")


_WORDS = glossary("attacked")


def _alert(scene: Scene, who: Combatant, cause: str) -> None:
    if who.statuses and facing.is_unaware(scene.state, who):
        scene.clear(who, "unaware", cause)


_TOO_FEW_ACTIONS = Why("too_few_actions", "That takes {cost} actions, and {who} has {left} left.")
_NO_ACTION_LEFT = Why("no_action_left", "{who} has no action left in this round.")
_OWN_TARGET = Why("own_target", "{who} cannot be the target of their own {action}.")


def objection(
    state: Encounter, who: Combatant, action: Action, command: Command
) -> Reason | str | None:
    """Why someone who is able to act may not do this. Options and commands both pass here."""
    cost = action.cost_of(command)
    if cost > who.actions_left and not (action.borrows and who.actions_left):
        if who.actions_left:
            return _TOO_FEW_ACTIONS(who=who, cost=cost, left=who.actions_left)
        return _NO_ACTION_LEFT(who=who)
    if not who.actions_left and state.terms.turns == "simultaneous":
        return _NO_ACTION_LEFT(who=who)  # Even what is free takes a beat.
    if not cost and (reason := repeated_too_often(state, who, action)):
        return reason
    for id in command.aimed_at:
        if id == who.id and not action.on_self:
            return _OWN_TARGET(who=who, action=action.name)
        target = state.combatants[id]
        if target.surrendered and action.is_attack(who, target) and is_spared(state, target):
            return _SURRENDERED(target=target)
    if timers.is_hindered(rules_of(state), who):
        # A step before or after an attack is a move too.
        steps = (command.to or command.then_to) if action.steps_to else None
        if reason := timers.forbidden_within(state, who, action.name) or (
            steps and timers.forbidden(state, who, "move")
        ):
            return reason
    return action.objection(state, who, command) or (
        behind_a_wall(state, who, command) if state.obstacles else None
    )


_TOO_OFTEN = Why("free_action_repeated", "{who} can {action} only {most} times in a turn.")
_SURRENDERED = Why("target_surrendered", "{target} has surrendered, and cannot be attacked.")


@rule
def repeated_too_often(state: Encounter, who: Combatant, action: Action) -> Reason | None:
    """For an action that costs nothing."""
    if who.taken.get(action.name, 0) < limits.FREE_ACTIONS:
        return None
    return _TOO_OFTEN(who=who, action=action.name, most=limits.FREE_ACTIONS)


@rule
def is_spared(state: Encounter, who: Combatant) -> bool:
    return who.surrendered and not state.terms.no_quarter


@rule
def behind_a_wall(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    """An obstacle blocks whatever is aimed past it, unless that works through a hold."""
    for id in command.aimed_at:
        target = state.combatants[id]
        held = who.grips_on(target) or target.grips_on(who)
        if held and passes_through_a_hold(state, command.action):
            continue
        if grid.wall_between(state, command.to or who.position, target.position):
            return reasons.OBSTACLE_BETWEEN(who=who, target=target)
    return None


@rule
def passes_through_a_hold(state: Encounter, name: str) -> bool:
    return (action := rules_of(state).by_name.get(name)) is not None and action.follows_up


def is_walled_off(state: Encounter, who: Combatant, target: Combatant) -> bool:
    """Whether an obstacle keeps `who` from aiming anything at `target`."""
    aim = Command("strike", target=target.id)
    return bool(state.obstacles) and behind_a_wall(state, who, aim) is not None


def _check_directive(
    rules: Ruleset, state: Encounter, command: Command, given: dict[str, Any], directive: Directive
) -> None:
    well_formed.check_directive(rules, given, directive)
    if state.status == "ended" and not directive.moderators:
        raise _ended()
    if not directive.moderators:
        well_formed.check_present(state, command)


_PROMPT_CLOSED = Phrase(
    "prompt_closed", 'The prompt "{prompt:text}" is not open. Read the state again.'
)
_PAUSED = Why("paused", "The fight is paused. The game master can resume it.")
_NO_PROMPT = Why("no_prompt", "`{action:text}` answers a prompt, and none is open.")
_NOBODYS_TURN = Phrase("nobodys_turn", "Nobody can act until the game master sends `end_round`.")
_NOT_YOUR_TURN = Phrase("not_your_turn", "It is {turn}'s turn, not {who}'s.")
_CANNOT_ACT = Why("cannot_act", "{who} cannot act while {condition}.")


def _check_action(
    rules: Ruleset, state: Encounter, command: Command, given: dict[str, Any], sender: str
) -> bool:
    if command.actor is None:
        raise Invalid(well_formed.FIELD_MISSING(action=command.action, field="actor"))
    if state.status == "ended":
        raise _ended()
    pending, who = state.pending, state.combatants[command.actor]
    if command.prompt is not None and (pending is None or pending.id != command.prompt):
        raise StaleVersion(_PROMPT_CLOSED(prompt=command.prompt))
    if pending is not None:
        is_answer = command.action == "decline" or command.action in rules.answers
        if pending.actor != who.id or not is_answer:
            raise awaiting(state, pending)
    unasked = pending is not None and (sender == "exit" or state.terms.prompts == "never")
    if state.status == "paused" and not unasked:
        raise NotAllowed(_PAUSED())
    if pending is not None:
        if command.situation is not None:
            raise Invalid("`situation` belongs on the attack, not on an answer to it.")
        return True

    if (action := rules.by_name.get(command.action)) is None:
        if command.action in DIRECTIVES:
            raise well_formed.has_no_actor(command.action)
        raise NotAllowed(_NO_PROMPT(action=command.action))
    well_formed.check_fields(given, action.needs, action.takes)
    if state.terms.turns == "ordered" and state.turn != who.id:
        if state.turn is None:
            raise OutOfTurn(_NOBODYS_TURN())
        raise OutOfTurn(_NOT_YOUR_TURN(turn=state.who(state.turn), who=who))
    waits = action.name == "pass" and turns.waits_out(state, who)
    if not waits and (condition := turns.inability(rules, who)):
        raise NotAllowed(_CANNOT_ACT(who=who, condition=condition))
    if sender != "choice" and stored.is_overtaken(state, command):
        return False
    well_formed.check_present(state, command)
    if reason := objection(state, who, action, command):
        raise NotAllowed(reason)
    return False


_SEED_KNOWN = Phrase("seed_known", "That would roll dice, and the seed is no longer secret.")
_OVER = Phrase(
    "fight_over", "The fight has ended. It takes only a moderator's notes and corrections."
)
_ANSWER_FIRST = Phrase("answer_first", "{who} must first answer the {kind} prompt {prompt:text}.")


def seed_is_known() -> Ended:
    return Ended(_SEED_KNOWN())


def _ended() -> Ended:
    return Ended(_OVER())


def awaiting(state: Encounter, pending: Prompted) -> AwaitingAnswer:
    who = state.combatants[pending.actor]
    return AwaitingAnswer(_ANSWER_FIRST(who=who, kind=pending.kind, prompt=pending.id))
