"""Moving, getting up, and picking things up."""

from typing import Any

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import common, grid
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.three_d6 import holds, limbs
from tussle.statemachine.rulesets.three_d6.rolls import reeling
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.scene import Scene


def _yards(who: Combatant) -> int:
    move = reeling(who, sheet_of(who).full_move)
    if who.posture == "prone" or limbs.is_lame(who):
        return min(move, 1)
    return move if who.posture == "standing" else min(move, max(move // 3, 1))


def _move(scene: Scene, who: Combatant, command: Command) -> None:
    holds.relocate(scene, who, command.to or who.position, "move")


def _moves(state: Encounter, who: Combatant) -> list[Command]:
    yards = _yards(who)
    squares = grid.destinations(state, who, yards)
    if who.held_by:
        x, y = who.position
        squares += [(x + dx, y + dy) for dx, dy in grid.DIRECTIONS]
    return [Command("move", to=square) for square in dict.fromkeys(squares)]


def _cannot_move(state: Encounter, who: Combatant, command: Command) -> str | None:
    if holds.hands_are_busy(who):
        return f"{who.name} cannot move while holding someone. Release the hold first."
    return (
        holds.cannot_use_body(who)
        or holds.cannot_go(state, who, command.to or who.position)
        or grid.walk_objection(state, who, command.to, _yards(who))
    )


def _move_span(state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
    span: dict[str, Any] = {"from": list(who.position), "squares": _yards(who)}
    if who.held_by:
        span["not_away_from"] = list(dict.fromkeys(hold.holder for hold in who.held_by))
    return {"to": span}


def _stand(scene: Scene, who: Combatant, command: Command) -> None:
    scene.change(who, "kneel" if who.posture == "prone" else "stand", "stand")


def _cannot_stand(state: Encounter, who: Combatant, command: Command) -> str | None:
    if who.posture == "standing":
        return f"{who.name} is standing already."
    if who.posture == "kneeling" and limbs.is_lame(who):
        return f"{who.name} cannot stand on a crippled leg."
    return holds.cannot_use_body(who)


def _no_hand_to_spare(state: Encounter, who: Combatant, command: Command) -> str | None:
    if len(who.holding) >= len(limbs.usable_arms(who)):
        return f"{who.name} has no hand to spare."
    return holds.cannot_use_hands(who)


MOVE = Action("move", _move, _moves, _cannot_move, needs=("to",), span=_move_span)
STAND = Action("stand", _stand, common.just("stand"), _cannot_stand)
PICK_UP = common.PICK_UP.unless(_no_hand_to_spare)
