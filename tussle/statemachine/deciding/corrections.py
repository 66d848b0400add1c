"""A moderator's notes and corrections, and a decision that ends the fight."""

from copy import copy

from tussle.errors import Invalid, NotAllowed
from tussle.events.commands import Command
from tussle.events.facts import Noted
from tussle.events.validation import unknown
from tussle.messages import Why, glossary
from tussle.projections.state import Combatant
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import conditions, healing, results, turns

_CAUSE = "correction"
_WORDS = glossary(_CAUSE)
_NO_WINNER_YET = Why("no_winner_yet", "A fight has no winner until it has ended.")
_NOT_OVER = Why("not_over_yet", "Only a fight that has ended can be voided. Send `end` first.")
_IDLE = Why(
    "changes_nothing", "That correction would change nothing. To comment only, send a `note`."
)
_WOULD_DIE = Why("would_die_again", "{who}'s wounds would kill again. Correct `pools` as well.")


def end(scene: Scene, command: Command) -> None:
    _check_team(scene, command.winner)
    if command.cause in ("last_team", "rounds"):
        raise Invalid(f'"{command.cause}" means that the fight ended by itself - at `$.cause`')
    turns.finish(scene, command.cause or "game_master", command.winner)


def _check_team(scene: Scene, winner: str | None) -> None:
    teams = {who.team for who in scene.state.combatants.values()}
    if winner is not None and winner not in teams:
        raise unknown("winner", winner, teams, "team")


def note(scene: Scene, command: Command) -> None:
    if command.about is not None and not 1 <= command.about <= scene.state.version:
        raise Invalid(f"`about` must be the seq of an event, from 1 to {scene.state.version}.")
    author, reason = command.author or "", command.reason or ""
    correction, public = command.action == "correct", bool(command.public)
    winner, void = command.winner, bool(command.void)
    scene.record(Noted(author, reason, command.about, correction, winner, public, void))


def correct(scene: Scene, command: Command) -> None:
    state = scene.state
    _check_team(scene, command.winner)
    if command.winner and command.void:
        raise Invalid("A void fight has no winner. Give either `winner` or `void`.")
    verdict = command.winner or command.void
    if verdict and state.status != "ended":
        raise NotAllowed(_NOT_OVER() if command.void else _NO_WINNER_YET())
    personal = bool(command.pools or command.condition or command.clear)
    if personal != (command.target is not None) or not (personal or verdict):
        raise Invalid(
            "A correction needs `winner`, `void`, or `target` with `pools`, `condition` or `clear`."
        )
    who = state.combatants.get(command.target or "")
    before = state.winner, state.void, copy(who)
    note(scene, command)
    if who is not None:
        _put_right(scene, who, command)
    if (state.winner, state.void, who) == before:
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
