"""How far someone can walk, and the step or charge that may come before an attack."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from heapq import nsmallest

from msgspec import structs

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Pace,
    Reason,
    Scene,
    Square,
    glossary,
    grid,
    reasons,
    rule,
)
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.body.parts import END_OF, LEGS
from tussle.rulesets.three_d6.body.rolls import reeling, weary
from tussle.rulesets.three_d6.body.sheet import sheet_of

_APPROACHED = 2
"""Enemies against whom the options list attacks that begin with a step."""

Ways = Callable[[Encounter, Combatant], Iterable[tuple[Command, int]]]
"""The variants of an attack that are worth a step: each without its target, and its reach."""


@rule
def lacks_a_leg(state: Encounter, who: Combatant) -> bool:
    """A sheet that gives its `move` has some other way to go that far, as a snake does."""
    sheet = sheet_of(who)
    return sheet.move is None and any(END_OF[leg] not in sheet.parts for leg in LEGS)


def _yards(state: Encounter, who: Combatant) -> int:
    move = weary(state, who, reeling(who, sheet_of(who).full_move))
    if who.posture == "prone" or limbs.is_lame(who) or lacks_a_leg(state, who):
        return min(move, 1)
    return move if who.posture == "standing" else min(move, max(move // 3, 1))


def _hindrance(state: Encounter, who: Combatant) -> Reason | None:
    for hold in holds.bodily_grips(state, who) if who.grips else ():
        return reasons.CANNOT_MOVE_IN_HOLD(who=who, other=state.who(hold.held))
    return holds.cannot_use_body(who)


WALK = Pace(_yards, _hindrance, holds.relocate)


_WORDS = glossary("step")


def step_in(scene: Scene, who: Combatant, command: Command) -> bool:
    """Goes to the command's `to`, if it has one. Says whether that was a charge."""
    if command.to is None:
        return False
    charges = grid.distance(who.position, command.to) > 1
    holds.relocate(scene, who, command.to, "charge" if charges else "step")
    return charges


def with_a_step(attack: Action, ways: Ways) -> Action:
    """The attack with the field `to`. Its `run` must begin with `step_in`."""

    def candidates(state: Encounter, who: Combatant) -> Iterator[Command]:
        yield from attack.candidates(state, who)
        enemies = (o for o in state.others(who) if o.team != who.team and o.fighting)
        nearest = nsmallest(_APPROACHED, enemies, key=lambda other: grid.apart(who, other))
        if not (far := [o for o in nearest if grid.apart(who, o) > 1]) or _hindrance(state, who):
            return
        yards = _yards(state, who)
        for command, reach in ways(state, who):
            for other in far:
                if to := _approach(state, who.position, other.position, reach, yards):
                    yield structs.replace(command, target=other.id, to=to)

    return replace(WALK.before(attack), candidates=candidates)


def _approach(
    state: Encounter, start: Square, goal: Square, reach: int, yards: int
) -> Square | None:
    """The first square on the way from which an attack reaches, unless `start` is one."""

    def reaches(square: Square) -> bool:
        return grid.distance(square, goal) <= reach and not grid.wall_between(state, square, goal)

    gap = grid.distance(start, goal)
    if gap > reach + yards or reaches(start):
        return None
    if not state.obstacles:
        return grid.towards(start, goal, gap - reach)
    return next(filter(reaches, (grid.detour(state, start, goal) or [])[:yards]), None)
