"""Commands that run the table, as opposed to what combatants do in the fight."""

from collections.abc import Callable
from typing import NamedTuple

from tussle.errors import NotAllowed
from tussle.events import facts
from tussle.events.commands import Command, Order
from tussle.events.validation import unknown
from tussle.messages import Why
from tussle.projections.state import Combatant
from tussle.statemachine.deciding import corrections, departures, entrants, undoing
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import conditions, healing, turns


class Directive(NamedTuple):
    run: Callable[[Scene, Command], None]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    at_once: bool = False
    """It does not wait for an open exchange to end."""
    moderators: bool = False
    """A moderator may send it too, also after the end."""
    personal: bool = False
    """It is about one combatant, named as `actor` or `target`, whose player may send it too."""
    description: str = ""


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
        raise NotAllowed(conditions.DEAD(who=who))
    healing.heal(scene, who, pool, command.amount or 0)


def _set_condition(scene: Scene, command: Command) -> None:
    conditions.impose(scene, _subject(scene, command), command, "game_master")


def _clear_condition(scene: Scene, command: Command) -> None:
    who, condition = _subject(scene, command), command.condition or ""
    conditions.check_has(scene, who, condition, "condition")
    conditions.check_can_end(who, condition)
    conditions.lift(scene, who, condition, "game_master")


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
    delegate(scene, facts.Delegated(who.id, orders, who.autopilot, who.autopilot_level))


def _autopilot(scene: Scene, command: Command) -> None:
    who = _subject(scene, command)
    level = command.level or who.autopilot_level
    delegate(scene, facts.Delegated(who.id, who.orders, command.enabled is not False, level))


@rule
def delegate(scene: Scene, instructions: facts.Delegated) -> None:
    if instructions != undoing.instructions_of(scene.state.who(instructions.combatant)):
        scene.record(instructions)


_NO_BEAT = Why("no_beat", "No beat of simultaneous turns is waiting for a choice.")


def _end_beat(scene: Scene, command: Command) -> None:
    if not scene.state.waiting_for and (scene.state.choices or not scene.state.beat):
        raise NotAllowed(_NO_BEAT())
    turns.end_beat(scene)


_PAUSED_ALREADY = Why("paused_already", "The fight is paused already.")
_NOT_PAUSED = Why("not_paused", "The fight is not paused.")


def _pause(scene: Scene, command: Command) -> None:
    if scene.state.status == "paused":
        raise NotAllowed(_PAUSED_ALREADY())
    scene.record(facts.Paused())


def _resume(scene: Scene, command: Command) -> None:
    if scene.state.status != "paused":
        raise NotAllowed(_NOT_PAUSED())
    scene.record(facts.Resumed())


_SIGNED = ("author", "reason")

DIRECTIVES = {
    "end_round": Directive(
        lambda scene, _: turns.end_round(scene),
        description="Gives up the rest of the round, with any choices that have not been played. "
        "Per-turn effects still happen.",
    ),
    "end_beat": Directive(
        _end_beat,
        description="With simultaneous turns, plays the choices that have been made. Whoever has "
        "not chosen passes the round.",
    ),
    "end": Directive(
        corrections.end,
        takes=("winner", "cause"),
        at_once=True,
        description="Ends the fight, cancels any open prompt, and reveals the seed. `winner` is a "
        "team, by default the last one standing. `cause` is your own word, such as `decision`.",
    ),
    "undo": Directive(
        undoing.undo,
        at_once=True,
        description="Takes back the last action, edit or beat that a person sent, with its answers "
        "and all that followed by itself. Notes, a pause, standing orders and the autopilot's "
        "switch stay. It never passes a `leave` or the end.",
    ),
    "damage": Directive(
        _damage,
        needs=("target", "amount"),
        takes=("by", "direct"),
        description="Deals damage by the rules, in the name of `by`. Armour and S.D.C. apply "
        "unless it is `direct`.",
    ),
    "heal": Directive(
        _heal,
        needs=("target", "amount"),
        takes=("pool",),
        description="Restores a pool, which is `hp` by default, up to its full value.",
    ),
    "set_condition": Directive(
        _set_condition,
        needs=("target", "condition"),
        takes=("turns", "rounds", "by"),
        description="Gives a condition, perhaps for a time, if its state machine allows that "
        "change. One with a time never ends a worse or a longer one. It cannot make a hold.",
    ),
    "clear_condition": Directive(
        _clear_condition,
        needs=("target", "condition"),
        description="Ends a condition, or the holds that cause it.",
    ),
    "join": Directive(
        entrants.join,
        needs=("combatant",),
        description="Adds a combatant, who goes last in this round and by initiative from the "
        "next. Someone who left comes back as they left, spent actions included, unless a `carry` "
        "is given. Another sheet is then taken as by `amend`.",
    ),
    "amend": Directive(
        entrants.amend,
        needs=("target",),
        takes=("sheet", "supplies", "knows", "meta"),
        description="Replaces the fields that are given, and sets the supplies that it names. Each "
        "pool stays as far below its full value as it was, and conditions and holds stay. A new "
        "weapon is put away if no hand is free. One that is no longer on the sheet leaves the "
        "fight.",
    ),
    "pause": Directive(
        _pause,
        at_once=True,
        description="Stops actions, answers and the clock. The commands in this table still work.",
    ),
    "resume": Directive(
        _resume,
        at_once=True,
        description="Ends the pause.",
    ),
    "leave": Directive(
        lambda scene, command: departures.leave(scene, _subject(scene, command)),
        personal=True,
        description="Takes a combatant out of the fight. Every hold by or on it ends, it takes no "
        "more turns, and it cannot be a target. The `left` event has its `carry`.",
    ),
    "surrender": Directive(
        lambda scene, command: departures.surrender(scene, _subject(scene, command)),
        personal=True,
        description="Every hold by or on the combatant ends. It takes no more turns, and cannot be "
        "attacked unless the fight has `no_quarter`.",
    ),
    "standing_orders": Directive(
        _standing_orders,
        needs=("orders",),
        at_once=True,
        personal=True,
        description="Replaces the combatant's standing orders. `[]` withdraws them.",
    ),
    "autopilot": Directive(
        _autopilot,
        takes=("enabled", "level"),
        at_once=True,
        personal=True,
        description="Turns the combatant's autopilot on, or off with `enabled: false`.",
    ),
    "note": Directive(
        corrections.note,
        needs=_SIGNED,
        takes=("about", "public"),
        at_once=True,
        moderators=True,
        description="Records a remark. `about` is the `seq` of the event that it concerns. No "
        "player or spectator gets its `author` and `reason`, unless it is `public`.",
    ),
    "correct": Directive(
        corrections.correct,
        needs=_SIGNED,
        takes=("about", "target", "pools", "condition", "clear", "winner", "void", "public"),
        moderators=True,
        description="Sets a target's `pools` or gives it a `condition`. `clear` lists conditions "
        "to lift, such as a hold or a death that was a mistake. After the end, it can name another "
        "team as the `winner`, or `void` the fight, and it revises the result. One that would "
        "change nothing is refused.",
    ),
}

RESERVED = DIRECTIVES.keys() - {"undo", "end_beat"}
"""No content can have these names. A fight that was stored before the other two may have them."""


def directive_of(command: Command) -> Directive | None:
    """None for an action or an answer."""
    is_an_action = command.actor is not None and command.action not in RESERVED
    return None if is_an_action else DIRECTIVES.get(command.action)
