"""Where an action that is like no other can be aimed: at someone, onto a square, or `to` one."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Any

from msgspec.structs import replace

from tussle import limits
from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.messages import SQUARE, Reason, Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics import reasons
from tussle.statemachine.content import parts
from tussle.statemachine.content.selectors import WRONG_SIDE, Area, is_on
from tussle.statemachine.content.shapes import ContentAction
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.timers import rooted
from tussle.statemachine.toolkit import common

_SAMPLED = 3

_NO_AIM = Why("needs_aim", "`{action:text}` needs a `target`, or a square in `onto`.")
_TOO_FAR = Why(
    "square_out_of_range", "{square} is {distance} squares away, and the range is {range}."
)
_SHUT = Why("square_not_open", "{square} is blocked or out of bounds.")


class Aim:
    def __init__(self, name: str, action: ContentAction) -> None:
        steps = [step for step, _ in parts.steps_of(action)]
        self._name, self._action = name, action
        self.lays_a_zone = any(step.zone for step in steps)
        self.size = 0 if action.area is None and self.lays_a_zone else action.area
        self.reach = (
            action.area if action.range is None and action.shape != "burst" else action.range
        )
        self._leap = next((step.teleport for step in steps if step.teleport), None)
        if self._leap is True:
            self._leap = 2 * limits.COORDINATE if action.range is None else action.range
        self._teleported = [step.who for step in steps if step.teleport]
        self.alone = bool(self._leap) and all(
            step.teleport or step.who != "target" for step in steps
        )
        """Its `range` may be only that of its teleport, so it can do without a target."""
        self._only_alone = self.alone and all(step.who == "self" for step in steps)
        self.on_self = action.side in ("allies", "any")
        aimed = self.reach is not None and not action.answers
        optional = self.size is not None or self.alone
        self.needs = ("target",) * (aimed and not optional) + ("to",) * bool(self._leap)
        self.takes = ("target",) * (aimed and optional) + ("onto",) * (
            aimed and self.size is not None
        )

    def area(self, state: Encounter, who: Combatant, command: Command) -> Area | None:
        if self.size is None:
            return None
        aim = command.onto or state.who(command.target or who.id).position
        return Area(who.position, aim, self.size, self._action.shape)

    def touched(self, state: Encounter, who: Combatant, area: Area) -> list[Combatant]:
        """What spreads from the actor spares the actor, unless it is for allies."""
        side, inside = self._action.side, area.touches(state, who, self._action.side)
        spared = side != "allies" and (
            area.shape != "burst" or not (self._action.like or self.takes)
        )
        return [other for other in inside if not (spared and other.id == who.id)]

    def candidates(self, state: Encounter, who: Combatant) -> Iterator[Command]:
        for aimed in self._aims(state, who):
            if self._leap:
                squares = grid.destinations(state, who, min(self._leap, limits.AREA))
                yield from (replace(aimed, to=to) for to in squares)
            else:
                yield aimed

    def _aims(self, state: Encounter, who: Combatant) -> Iterator[Command]:
        name, reach = self._name, self.reach
        if reach is None or self._action.answers or self.alone:
            yield Command(name)
        if reach is None or self._action.answers or self._only_alone:
            return
        near = grid.near(state, who, reach)
        yield from (Command(name, target=other.id) for other in near)
        if self.on_self:
            yield Command(name, target=who.id)
        if self.size is not None and self._action.shape == "burst":
            yield from (Command(name, onto=at) for at in self._squares(state, who, reach))

    def _squares(self, state: Encounter, who: Combatant, reach: int) -> list[Square]:
        """A sample: short of the nearest enemies, and as far beyond as still touches them."""
        size, here = self.size or 0, who.position
        enemies = (
            o for o in grid.near(state, who, reach + size) if o.team != who.team and o.fighting
        )
        found = []
        for other in nsmallest(_SAMPLED, enemies, key=lambda other: grid.apart(who, other)):
            found.append(grid.towards(here, other.position, min(reach, grid.apart(who, other) - 1)))
            found.append(grid.pushed(state, other.position, here, size))
        return [square for square in dict.fromkeys(found) if square != here]

    def objection(self, state: Encounter, who: Combatant, command: Command) -> Reason | None:
        if command.target and command.onto:
            return reasons.CONFLICTING_FIELDS(action=self._name, fields=("target", "onto"))
        if "onto" in self.takes and not (command.target or command.onto):
            return _NO_AIM(action=self._name)
        if command.to and (reason := _cannot_reach(state, who, command.to, self._leap or 0)):
            return reason
        actor = ("self", "target", "other") if command.target in (None, who.id) else ("self",)
        if any(each in actor for each in self._teleported) and (reason := rooted(state, who)):
            return reason
        if self.reach is None:
            return None
        if (onto := command.onto) and grid.wall_between(state, who.position, onto):
            return reasons.OBSTACLE_BETWEEN(who=who, target=SQUARE(x=onto[0], y=onto[1]))
        if onto:
            return _cannot_reach(state, who, onto, self.reach)
        return common.out_of_reach(who, state.who(command.target or who.id), self.reach)

    def span(self, state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
        ranges = {"to": command.to and self._leap, "onto": command.onto and self.reach}
        start = list(who.position)
        return {field: {"from": start, "squares": most} for field, most in ranges.items() if most}


def _cannot_reach(state: Encounter, who: Combatant, square: Square, most: int) -> Reason | None:
    if (gap := grid.distance(who.position, square)) > most:
        return _TOO_FAR(square=square, distance=gap, range=most)
    return None if grid.is_open(state, square) else _SHUT(square=square)


def wrong_side(action: ContentAction, who: Combatant, target: Combatant) -> Reason | None:
    side = action.side
    return WRONG_SIDE[side](target=target) if side and not is_on(side, target, who) else None
