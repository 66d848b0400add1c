"""A moderator's notes and corrections."""

from copy import copy

from tussle.errors import Invalid, NotAllowed
from tussle.events.commands import Command
from tussle.events.facts import Noted
from tussle.events.validation import unknown
from tussle.messages import Why, glossary
from tussle.projections.state import Combatant
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import conditions, healing, results

_CAUSE = "correction"
_WORDS = glossary(_CAUSE)
_NO_WINNER_YET = Why("no_winner_yet", "A fight has no winner until it has ended.")
_IDLE = Why(
    "changes_nothing", "That correction would change nothing. To comment only, send a `note`."
)
_WOULD_DIE = Why("would_die_again", "{who}'s wounds would kill again. Correct `pools` as well.")


def note(scene: Scene, command: Command) -> None:
    if command.about is not None and not 1 <= command.about <= scene.state.version:
        raise Invalid(f"`about` must be the seq of an event, from 1 to {scene.state.version}.")
    author, reason = command.author or "", command.reason or ""
    correction, public = command.action == "correct", bool(command.public)
    scene.record(Noted(author, reason, command.about, correction, command.winner, public))


def correct(scene: Scene, command: Command) -> None:
    state = scene.state
    teams = {who.team for who in state.combatants.values()}
    if command.winner is not None and command.winner not in teams:
        raise unknown("winner", command.winner, teams, "team")
    if command.winner is not None and state.status != "ended":
        raise NotAllowed(_NO_WINNER_YET())
    personal = bool(command.pools or command.condition or command.clear)
    if personal != (command.target is not None) or not (personal or command.winner):
        raise Invalid(
            "A correction needs `winner`, or `target` with `pools`, `condition` or `clear`."
        )
    who = state.combatants.get(command.target or "")
    before = state.winner, copy(who)
    note(scene, command)
    if who is not None:
        _put_right(scene, who, command)
    if (state.winner, who) == before:
        refuse_as_idle(scene)
    if state.status == "ended":
        results.announce(scene, state.end_cause, state.winner)


@rule
def refuse_as_idle(scene: Scene) -> None:
    raise NotAllowed(_IDLE())


def _put_right(scene: Scene, who: Combatant, command: Command) -> None:
    lifted = command.clear or ()
    for condition in lifted:
        conditions.check_has(scene, who, condition, "clear")
    if command.pools:
        for pool in command.pools:
            if pool not in who.pools:
                raise unknown("pools", pool, who.pools, "pool")
        healing.restore(scene, who, command.pools, _CAUSE)
    if "dead" in lifted:
        scene.change(who, "undo_death", _CAUSE)
        healing.collapse(scene, who)
        if who.awareness == "dead":
            raise NotAllowed(_WOULD_DIE(who=who))
    # Nobody gets up before coming round.
    for condition in sorted(lifted, key=lambda name: name == who.posture):
        if condition in who.conditions():
            conditions.check_can_end(who, condition)
            conditions.lift(scene, who, condition, _CAUSE)
    if command.condition:
        conditions.impose(scene, who, command, _CAUSE)
