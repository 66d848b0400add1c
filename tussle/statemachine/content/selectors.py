"""Whom a step is for: those nearby, or those in an area."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tussle.events.facts import Square
from tussle.messages import Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.content.shapes import ContentSelector, Side
from tussle.statemachine.deciding.decide import is_spared
from tussle.statemachine.kernel import grid

WRONG_SIDE = {
    "enemies": Why("only_at_enemies", "That is only for enemies, and {target} is none."),
    "allies": Why("only_at_allies", "That is only for allies, and {target} is none."),
}


def is_on(side: Side | None, who: Combatant, of: Combatant) -> bool:
    return side in (None, "any") or (who.team == of.team) == (side == "allies")


def around(state: Encounter, who: Combatant, selector: ContentSelector) -> list[Combatant]:
    inside = Area(who.position, who.position, selector.within).touches(state, who, selector.side)
    return [other for other in inside if other.id != who.id]


class Area(NamedTuple):
    origin: Square
    """The actor's square."""
    aim: Square
    size: int
    shape: str = "burst"

    @property
    def centre(self) -> Square:
        return self.aim if self.shape == "burst" else self.origin

    def touches(self, state: Encounter, actor: Combatant, side: Side | None) -> list[Combatant]:
        """In turn order. Those who have surrendered are spared what an enemy does."""
        (x, y), size = self.centre, self.size
        near = [
            who
            for who in state.at_a_glance()
            if abs(who.position[0] - x) <= size and abs(who.position[1] - y) <= size
            if who.present and not who.looks_dead and is_on(side, who, actor)
            if who.team == actor.team or not is_spared(state, who)
        ]
        covered = set(self._among(state, {who.position for who in near}))
        ids = {who.id for who in near if who.position in covered}
        return [state.who(id) for id in state.order if id in ids] if ids else []

    def squares(self, state: Encounter) -> list[Square]:
        (x, y), steps = self.centre, range(-self.size, self.size + 1)
        block = ((x + dx, y + dy) for dx in steps for dy in steps)
        return [square for square in self._among(state, block) if grid.is_open(state, square)]

    def _among(self, state: Encounter, squares: Iterable[Square]) -> Iterable[Square]:
        """`squares` are near enough to the centre."""
        if self.shape == "line":
            squares = filter(self._line().__contains__, squares)
        elif self.shape == "cone":
            squares = filter(self._is_in_cone, squares)
        return (square for square in squares if not grid.wall_between(state, self.centre, square))

    def _line(self) -> set[Square]:
        beyond = islice(grid.away(self.aim, self.origin), self.size)
        return {self.aim, *grid.line(self.origin, self.aim), *beyond}

    def _is_in_cone(self, square: Square) -> bool:
        (x, y), (a, b) = (
            (p[0] - self.origin[0], p[1] - self.origin[1]) for p in (self.aim, square)
        )
        along, across = x * a + y * b, x * b - y * a
        return square == self.aim or (along > 0 and abs(across) <= along)
