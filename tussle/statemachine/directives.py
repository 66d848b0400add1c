"""Commands that run the table, as opposed to what combatants do in the fight."""

from collections.abc import Callable
from typing import NamedTuple

from tussle.errors import NotAllowed
from tussle.events import facts
from tussle.events.commands import Command, Order
from tussle.events.validation import unknown
from tussle.projections.state import Combatant
from tussle.statemachine import conditions, corrections, entrants, healing, turns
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


def _set_condition(scene: Scene, command: Command) -> None:
    conditions.impose(scene, _subject(scene, command), command, "game_master")


def _clear_condition(scene: Scene, command: Command) -> None:
    who, condition = _subject(scene, command), command.condition or ""
    conditions.check_has(scene, who, condition, "condition")
    conditions.check_can_end(who, condition)
    conditions.lift(scene, who, condition, "game_master")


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
    scene.record(facts.Delegated(who.id, orders, who.autopilot, who.autopilot_level))


def _autopilot(scene: Scene, command: Command) -> None:
    who = _subject(scene, command)
    level = command.level or who.autopilot_level
    scene.record(facts.Delegated(who.id, who.orders, command.enabled is not False, level))


def _pause(scene: Scene, command: Command) -> None:
    if scene.state.status == "paused":
        raise NotAllowed("The fight is paused already.")
    scene.record(facts.Paused())


def _resume(scene: Scene, command: Command) -> None:
    if scene.state.status != "paused":
        raise NotAllowed("The fight is not paused.")
    scene.record(facts.Resumed())


_SIGNED = ("author", "reason")

DIRECTIVES = {
    "end_round": Directive(lambda scene, _: turns.end_round(scene)),
    "end": Directive(lambda scene, _: turns.finish(scene, "game_master"), during_prompt=True),
    "damage": Directive(_damage, needs=("target", "amount"), takes=("by", "direct")),
    "heal": Directive(_heal, needs=("target", "amount"), takes=("pool",)),
    "set_condition": Directive(_set_condition, ("target", "condition"), ("turns", "rounds", "by")),
    "clear_condition": Directive(_clear_condition, needs=("target", "condition")),
    "join": Directive(entrants.join, needs=("combatant",)),
    "amend": Directive(entrants.amend, ("target",), ("sheet", "supplies", "knows", "meta")),
    "pause": Directive(_pause, during_prompt=True),
    "resume": Directive(_resume, during_prompt=True),
    "leave": Directive(_leave, personal=True),
    "surrender": Directive(_surrender, personal=True),
    "standing_orders": Directive(
        _standing_orders, needs=("orders",), during_prompt=True, personal=True
    ),
    "autopilot": Directive(
        _autopilot, takes=("enabled", "level"), during_prompt=True, personal=True
    ),
    "note": Directive(corrections.note, _SIGNED, ("about",), during_prompt=True, moderators=True),
    "correct": Directive(
        corrections.correct,
        _SIGNED,
        ("about", "target", "pools", "condition", "clear", "winner"),
        moderators=True,
    ),
}
