"""Walking, and the move that may come before a strike, a trip or a grapple."""

from collections.abc import Iterator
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
    common,
    grid,
    reasons,
)
from tussle.rulesets.opposed.contests import REACH
from tussle.rulesets.opposed.sheet import house_rules

_CLOSED_ON = 3


def _steps(state: Encounter, who: Combatant) -> int:
    return house_rules(state).move_squares if who.posture == "standing" else 1


def _hindrance(state: Encounter, who: Combatant) -> Reason | None:
    for hold in common.binding(who):
        other = state.who(common.other_party(hold, who))
        return reasons.CANNOT_MOVE_IN_HOLD(who=who, other=other)
    return None


WALK = Pace(_steps, _hindrance)


def _approaches(state: Encounter, who: Combatant) -> Iterator[tuple[Combatant, Square]]:
    """The nearest enemies whom only a move brings within reach, each with where it ends."""
    steps = _steps(state, who)
    beyond = [
        other
        for other in grid.near(state, who, steps + REACH)
        if other.team != who.team and other.fighting and grid.apart(who, other) > REACH
    ]
    for other in nsmallest(_CLOSED_ON, beyond, key=lambda other: grid.apart(who, other)):
        if way := grid.route(state, who.position, other.position, steps + REACH):
            yield other, way[-1 - REACH]


def after_a_move(action: Action) -> Action:
    """The action, which now also takes `to`."""

    def run(scene: Scene, who: Combatant, command: Command) -> None:
        scene.move(who, command.to or who.position, WALK.cause)
        action.run(scene, who, command)

    def candidates(state: Encounter, who: Combatant) -> Iterator[Command]:
        yield from action.candidates(state, who)
        for other, to in () if who.grappling else _approaches(state, who):
            there = action.candidates(state, structs.replace(who, position=to))
            yield from (structs.replace(each, to=to) for each in there if each.target == other.id)

    return replace(WALK.before(action), run=run, candidates=candidates)
