"""The four paces, the two acrobatic moves, and what each does for one's defence."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.d20 import facing, holds
from tussle.statemachine.rulesets.d20.attacks import LONG_MELEE, MELEE
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.sheet import sheet_of
from tussle.statemachine.scene import Scene

FEET_PER_SQUARE = 5
MOVED = "combat_move"


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    name: str
    label: str
    feet_per_spd: int = 0
    """Over a whole round: each of the round's attacks has its share."""
    squares: int = 0
    cost: int = 1
    guard: int = 0
    """Added to defences until the next turn."""
    crawls: bool = False

    def steps(self, who: Combatant) -> int:
        sheet = sheet_of(who)
        return self.squares or -(
            -sheet.spd * self.feet_per_spd // (sheet.attacks * FEET_PER_SQUARE)
        )


SHUFFLE = Move("shuffle", "shuffle", squares=1, guard=5, crawls=True)
COMBAT = Move("combat", "combat_move", 5, cost=0)
CAUTIOUS = Move("cautious", "cautious_move", 15)
RUN = Move("run", "run", 30, guard=-3)
BACK_FLIP = Move("back_flip", "back_flip_move", 15, guard=4)
SOMERSAULT = Move("somersault", "somersault", squares=2)

PACES = {move.name: move for move in (SHUFFLE, COMBAT, CAUTIOUS, RUN)}
_GUARDS = (SHUFFLE.label, RUN.label, BACK_FLIP.label)


def guard(who: Combatant) -> Modifiers:
    return {mark: value for mark, value in who.marks.items() if mark in _GUARDS}


def drop_guard(scene: Scene, who: Combatant) -> None:
    for mark in guard(who):
        scene.mark(who, mark, 0)


def begin_action(scene: Scene, who: Combatant, *, moves: bool = False) -> None:
    """An attack was spent on one's own turn, so the next one has a combat move of its own."""
    if who.marks:
        drop_guard(scene, who)
        facing.turn_round(scene, who)
    if who.actions_left:
        scene.mark(who, MOVED, 0)
    elif moves:
        scene.mark(who, MOVED, 1)


def cannot_travel(state: Encounter, who: Combatant, move: Move, to: Square | None) -> str | None:
    if reason := holds.rooted(state, who):
        return reason
    if who.posture != "standing" and not move.crawls:
        return f"{who.name} is {who.posture}, and can only shuffle. Stand first."
    return grid.walk_objection(state, who, to, move.steps(who))


def has_moved(state: Encounter, who: Combatant, move: Move) -> bool:
    """With free turns, a pace that costs an attack is a turn of its own, with its own move."""
    return MOVED in who.marks and not (move.cost and state.terms.turns == "free")


def cannot_move(state: Encounter, who: Combatant, move: Move, to: Square | None) -> str | None:
    if has_moved(state, who, move):
        return f"{who.name} has moved already, and each attack allows one move."
    return cannot_travel(state, who, move, to)


def melee_square(state: Encounter, start: Square, target: Square) -> Square | None:
    """Where a cartwheel or a leap comes down: at melee range, a step at most from `start`."""
    if (gap := grid.distance(start, target)) == MELEE:
        return start
    if gap > LONG_MELEE:
        return None
    around = [(start[0] - dx, start[1] - dy) for dx, dy in grid.DIRECTIONS]
    for square in (grid.towards(start, target, 1), *around):
        if grid.distance(square, target) == MELEE and grid.is_open(state, square):
            return square
    return None


def span(who: Combatant, move: Move) -> dict[str, Any]:
    return {"from": list(who.position), "squares": move.steps(who)}


def _move_of(command: Command) -> Move:
    if command.action == "move":
        return PACES[command.pace or CAUTIOUS.name]
    return BACK_FLIP if command.action == BACK_FLIP.name else SOMERSAULT


def _go(scene: Scene, who: Combatant, command: Command) -> None:
    move = _move_of(command)
    if move.cost:
        owed = who.marks.get(MOVED, 0)
        begin_action(scene, who, moves=True)
        if owed:
            # The combat move that came before was not this attack's, so it is the next one's.
            scene.mark(who, MOVED, owed)
    else:
        drop_guard(scene, who)
        scene.mark(who, MOVED, 1)
    scene.move(who, command.to or who.position, move.label)
    if move.guard:
        scene.mark(who, move.label, move.guard)


def _moves(action: str, moves: tuple[Move, ...], state: Encounter, who: Combatant) -> list[Command]:
    if action not in sheet_of(who).known or holds.tied(who):
        return []
    return [
        Command(action, to=square, pace=move.name if action == "move" else None)
        for move in moves
        if (move.crawls or who.posture == "standing") and not has_moved(state, who, move)
        for square in grid.destinations(state, who, move.steps(who))[: 7 if move.crawls else 3]
    ]


def _objection(state: Encounter, who: Combatant, command: Command) -> str | None:
    if command.action not in sheet_of(who).known:
        return f"{who.name} does not know {title(command.action)}."
    return cannot_move(state, who, _move_of(command), command.to)


def _action(name: str, *moves: Move) -> Action:
    return Action(
        name,
        _go,
        partial(_moves, name, moves),
        _objection,
        needs=("to",),
        takes=("pace",) if len(moves) > 1 else (),
        cost=lambda command: _move_of(command).cost,
        span=lambda state, who, command: {"to": span(who, _move_of(command))},
    )


MOVES = (
    _action("move", *PACES.values()),
    _action(BACK_FLIP.name, BACK_FLIP),
    _action(SOMERSAULT.name, SOMERSAULT),
)
