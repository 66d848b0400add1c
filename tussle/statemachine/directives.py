"""Commands that run the table, as opposed to what combatants do in the fight."""

from collections.abc import Callable
from typing import NamedTuple

from tussle import limits
from tussle.errors import Invalid, NotAllowed
from tussle.events import facts
from tussle.events.commands import Command, Order
from tussle.events.validation import unknown
from tussle.projections.state import RESTING, Combatant
from tussle.statemachine import healing, turns
from tussle.statemachine.entrants import admit
from tussle.statemachine.overlay import rules_of
from tussle.statemachine.scene import Scene
from tussle.statemachine.settle import let_go


class Directive(NamedTuple):
    run: Callable[[Scene, Command], None]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    during_prompt: bool = False
    moderators: bool = False
    """A moderator may send it too, also after the end."""
    personal: bool = False
    """It is about one combatant, named as `actor` or `target`, whose player may send it too."""


def _subject(scene: Scene, command: Command) -> Combatant:
    return scene.state.who(command.actor or command.target)


def _damage(scene: Scene, command: Command) -> None:
    scene.rules.damage(scene, _subject(scene, command), command)


def _heal(scene: Scene, command: Command) -> None:
    who = _subject(scene, command)
    pool = command.pool or next(iter(who.pools))
    if pool not in who.pools:
        raise unknown("pool", pool, who.pools)
    if who.awareness == "dead":
        raise NotAllowed(f"{who.name} is dead, and death is final.")
    healing.heal(scene, who, pool, command.amount or 0)


def _set_condition(scene: Scene, command: Command, cause: str = "game_master") -> None:
    who, wanted = _subject(scene, command), command.condition or ""
    if (table := scene.rules.machine_of.get(wanted)) is None:
        if wanted in scene.rules.holds.states:
            raise Invalid(f'"{wanted}" in `condition` needs a holder. Have one take the hold.')
        raise unknown("condition", wanted, scene.rules.machine_of)
    if table.name not in RESTING:
        scene.apply(who, wanted, cause)
        return
    current = getattr(who, table.name)
    if current == wanted:
        return
    if current == "dead":
        raise NotAllowed(f"{who.name} is dead, and death is final.")
    if table.name == "posture" and not who.conscious:
        raise NotAllowed(f"{who.name} stays prone until conscious.")
    if (trigger := table.trigger_between(current, wanted)) is None:
        raise NotAllowed(f"Nobody goes from {current} to {wanted}. Set {table.resting} first.")
    if current in who.details:
        scene.record(facts.StatusSet(who.id, current))
    scene.change(who, trigger, cause)


def _clear_condition(scene: Scene, command: Command) -> None:
    who, condition = _subject(scene, command), command.condition or ""
    known = (*scene.rules.machine_of, *scene.rules.holds.states, "grappling", "suffocating")
    if condition not in known:
        raise unknown("condition", condition, known)
    if condition not in who.conditions():
        raise NotAllowed(f"{who.name} is not {condition}.")
    table = scene.rules.machine_of.get(condition)
    if table and table.name in RESTING:
        _set_condition(scene, Command("set_condition", target=who.id, condition=table.resting))
    elif table:
        scene.clear(who, condition, "game_master")
    elif condition == "grappling":
        for hold in (*who.grips, *(hold for hold in who.held_by if hold.mutual)):
            scene.free(hold, "game_master")
    else:
        state = "choked" if condition == "suffocating" else condition
        for hold in [hold for hold in who.held_by if hold.state == state]:
            scene.free(hold, "game_master")


def _join(scene: Scene, command: Command) -> None:
    state, rules, given = scene.state, scene.rules, command.combatant
    assert given is not None
    if given.id in state.combatants:
        raise Invalid(f'The id "{given.id}" is taken - at `$.combatant.id`')
    if len(state.combatants) >= limits.COMBATANTS:
        raise NotAllowed(f"An encounter has at most {limits.COMBATANTS} combatants.")
    house_rules: object = state.house_rules.read_as(rules.house_rules)
    scene.record(facts.Joined(admit(rules, house_rules, state.obstacles, given, "$.combatant")))
    who = state.combatants[given.id]
    rules_of(state)
    scene.record(facts.ActionsSpent(who.id, rules.actions_per_round(who)))


def _leave(scene: Scene, command: Command) -> None:
    who = _subject(scene, command)
    let_go(scene, who, "leave")
    for hold in who.held_by:
        scene.free(hold, "leave")
    scene.record(facts.Left(who.id))


def _surrender(scene: Scene, command: Command) -> None:
    who = _subject(scene, command)
    if not who.fighting:
        raise NotAllowed(f"{who.name} is {turns.inability(scene.rules, who)}.")
    let_go(scene, who, "surrender")
    scene.record(facts.Surrendered(who.id))


def _standing_orders(scene: Scene, command: Command) -> None:
    who, known = _subject(scene, command), (*scene.rules.answers, "decline")
    orders = tuple(Order(o) if isinstance(o, str) else o for o in command.orders or ())
    for order in orders:
        if order.action not in known:
            raise unknown("orders", order.action, known, "answer")
        if order.target is not None and order.target not in scene.state.combatants:
            raise unknown("orders", order.target, scene.state.combatants, "combatant")
        for field, words in scene.rules.vocabulary.items():
            if (word := getattr(order, field, None)) is not None and word not in words:
                raise unknown("orders", word, words, field)
    scene.record(facts.Delegated(who.id, orders, who.autopilot))


def _autopilot(scene: Scene, command: Command) -> None:
    who = _subject(scene, command)
    scene.record(facts.Delegated(who.id, who.orders, command.enabled is not False))


def _pause(scene: Scene, command: Command) -> None:
    if scene.state.status == "paused":
        raise NotAllowed("The fight is paused already.")
    scene.record(facts.Paused())


def _resume(scene: Scene, command: Command) -> None:
    if scene.state.status != "paused":
        raise NotAllowed("The fight is not paused.")
    scene.record(facts.Resumed())


def _note(scene: Scene, command: Command) -> None:
    if command.about is not None and not 1 <= command.about < scene.position:
        raise Invalid(f"`about` must be the seq of an event, from 1 to {scene.position - 1}.")
    author, reason, correction = command.author, command.reason, command.action == "correct"
    scene.record(facts.Noted(author or "", reason or "", command.about, correction, command.winner))


def _correct(scene: Scene, command: Command) -> None:
    teams = {who.team for who in scene.state.combatants.values()}
    if command.winner is not None and command.winner not in teams:
        raise unknown("winner", command.winner, teams, "team")
    if command.winner is not None and scene.state.status != "ended":
        raise NotAllowed("A fight has no winner until it has ended.")
    personal = bool(command.pools or command.condition)
    if personal != (command.target is not None) or not (personal or command.winner):
        raise Invalid("A correction needs `winner`, or `target` with `pools` or `condition`.")
    _note(scene, command)
    if command.pools:
        who = _subject(scene, command)
        for pool in command.pools:
            if pool not in who.pools:
                raise unknown("pools", pool, who.pools, "pool")
        healing.restore(scene, who, command.pools, "correction")
    if command.condition:
        _set_condition(scene, command, "correction")


_SIGNED = ("author", "reason")

DIRECTIVES = {
    "end_round": Directive(lambda scene, _: turns.end_round(scene)),
    "end": Directive(lambda scene, _: turns.finish(scene, "game_master"), during_prompt=True),
    "damage": Directive(_damage, needs=("target", "amount")),
    "heal": Directive(_heal, needs=("target", "amount"), takes=("pool",)),
    "set_condition": Directive(_set_condition, needs=("target", "condition")),
    "clear_condition": Directive(_clear_condition, needs=("target", "condition")),
    "join": Directive(_join, needs=("combatant",)),
    "pause": Directive(_pause, during_prompt=True),
    "resume": Directive(_resume, during_prompt=True),
    "leave": Directive(_leave, personal=True),
    "surrender": Directive(_surrender, personal=True),
    "standing_orders": Directive(
        _standing_orders, needs=("orders",), during_prompt=True, personal=True
    ),
    "autopilot": Directive(_autopilot, takes=("enabled",), during_prompt=True, personal=True),
    "note": Directive(_note, _SIGNED, ("about",), during_prompt=True, moderators=True),
    "correct": Directive(
        _correct, _SIGNED, ("about", "target", "pools", "condition", "winner"), moderators=True
    ),
}
