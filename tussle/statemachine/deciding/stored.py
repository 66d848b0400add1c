"""Commands that are kept for later: choices, and those that wait for an exchange to end."""

from msgspec.structs import replace

from tussle.errors import NotAllowed, Refused
from tussle.events import facts
from tussle.events.commands import Command
from tussle.messages import Why
from tussle.projections.state import Encounter
from tussle.statemachine.deciding import departures
from tussle.statemachine.deciding.directives import Directive
from tussle.statemachine.kernel.scene import Scene


def subject_of(command: Command) -> str | None:
    return command.actor or command.target


def must_wait(state: Encounter, command: Command, directive: Directive) -> bool:
    """Even what acts at once waits, if it is about someone who is waiting to join."""
    if not directive.at_once:
        return state.pending is not None or bool(state.deferred)
    joining = (each.command.combatant for _, each in state.deferred)
    return directive.personal and any(who and who.id == subject_of(command) for who in joining)


def is_on_the_way_out(state: Encounter, id: str) -> bool:
    waiting = (each.command for _, each in state.deferred)
    return any(each.action in departures.WAYS_OUT and subject_of(each) == id for each in waiting)


def is_overtaken(state: Encounter, choice: Command) -> bool:
    """Whether it is aimed at someone who has gone in this beat.

    It is then kept unchecked, just as if it had come a moment earlier.
    """
    may_choose = choice.actor in state.choices or choice.actor in state.waiting_for
    return may_choose and any(id in state.gone for id in choice.aimed_at)


def next_to_play(state: Encounter) -> tuple[Command, str] | None:
    """The stored command whose time has come, and its sender. No prompt must be open."""
    if state.deferred:
        return as_played(state.deferred[0][1].command), "deferred"
    if state.waiting_for or not state.beat or state.status != "active":
        return None
    choices = (as_played(state.choices[id]) for id in state.order if id in state.choices)
    # A choice that is played begins the next beat if it is the last, but one that is lost cannot.
    return next(choices, Command("end_beat")), "choice"


def as_played(command: Command) -> Command:
    """Its version was checked when it came."""
    return replace(command, expected_version=None)


_ROUND_OVER = Why("round_over", "Round {round} has ended by itself.")


def check_still_meant(state: Encounter, waited: facts.Deferred) -> None:
    """For what a deferred command took for granted when it came."""
    command = waited.command
    if command.action == "end_round" and state.round != waited.round:
        raise NotAllowed(_ROUND_OVER(round=waited.round))
    leaver = state.who(subject_of(command)) if command.action == "leave" and waited.player else None
    if leaver and (reason := departures.hindrance(state, leaver)):
        raise NotAllowed(reason)


def drop(scene: Scene, refusal: Refused, *, choice: bool) -> None:
    """A choice that is lost still costs its action."""
    command = scene.command
    chooser = command.actor if choice else None
    scene.record(facts.Dropped(command, refusal.reason, refusal.params, refusal.detail, chooser))
    if chooser is not None:
        who, cost = scene.state.who(chooser), scene.rules.by_name[command.action].cost_of(command)
        if spent := min(cost, who.actions_left):
            scene.spend(who, spent)
