"""The move that brings someone to blows soonest, and the one that gets them out of harm."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of

_ESCAPE = 5
_LOOKED_AT = 12
"""The most squares to which it tries a move that is not on offer."""


class Approach:
    """For one decision. `moves` are those on offer that the ruleset has nothing against."""

    def __init__(self, decision: Decision, enemy: Combatant, moves: Sequence[Command]) -> None:
        state, who, terrain = decision.state, decision.who, decision.terrain
        self._state, self._who, self._enemy, self._terrain = state, who, enemy, terrain
        self._random = decision.random
        self._paces = list({(move.action, move.pace): move for move in moves}.values())
        self._hazards = terrain.hazards
        self._way = self._way_round(self._hazards)
        if self._hazards and not self._way:
            self._hazards = terrain.deadly
            self._way = self._way_round(self._hazards)
        self._gap = len(self._way) if self._way else grid.apart(who, enemy)
        self._moves = [move for move in moves if terrain.is_safe(move, self._hazards)]
        if terrain.hazards and self._way:
            squares = self._way[: min(len(self._way) - 1, _LOOKED_AT)][::-1]
            self._moves += self._first_allowed(squares, self._hazards)

    def _way_round(self, hazards: frozenset[Square]) -> list[Square] | None:
        """With no hazards, it is the way that the moves on offer are sampled from."""
        state, ends = self._state, (self._who.position, self._enemy.position)
        if not (state.obstacles or self._terrain.hazards):
            return None
        closed = state.obstacles | hazards.difference(ends) if hazards else state.obstacles
        return grid.detour(replace(state, obstacles=closed), *ends)

    def _first_allowed(
        self, squares: Sequence[Square], hazards: frozenset[Square]
    ) -> Iterator[Command]:
        """At each pace, the move to the first of those squares that it can safely reach."""
        for pace in self._paces:
            moves = (replace(pace, to=square) for square in squares)
            yield from islice((move for move in moves if self._is_allowed(move, hazards)), 1)

    def _is_allowed(self, move: Command, hazards: frozenset[Square]) -> bool:
        action = rules_of(self._state).by_name[move.action]
        legal = not objection(self._state, self._who, action, move)
        return legal and self._terrain.is_safe(move, hazards)

    def gained(self, move: Command) -> int:
        """The squares that it saves. Beside the enemy is near enough."""
        to = move.to or self._who.position
        if self._way:
            # Off the way, a square that looks nearer may be a dead end.
            gained = self._way.index(to) + 1 if to in self._way else 0
        else:
            gained = self._gap - grid.distance(to, self._enemy.position)
        return min(gained, self._gap - 1)

    def for_free(self) -> Command | None:
        """One that arrives with the action still to spend."""
        free = (move for move in self._moves if not self._cost(move))
        return self._best([move for move in free if self.gained(move) == self._gap - 1])

    def at_a_price(self) -> Command | None:
        """A free move that falls short comes last, since it may be the turn's only one."""
        paid = [move for move in self._moves if self._cost(move)]
        if best := self._best(paid) or self._best(self._moves):
            return self._heading_off(best) or best
        lost = self._state.obstacles and not self._way and self._gap > 1
        # With no way in sight, wandering may find one.
        return self._random.choice(paid) if lost and paid else None

    def out_of_harm(self) -> Command | None:
        """To the nearest ground that is safe, and of that to the nearest to the enemy."""
        (x, y), steps, terrain = self._who.position, range(-_ESCAPE, _ESCAPE + 1), self._terrain
        safe = [
            at for dx in steps for dy in steps if (at := (x + dx, y + dy)) not in terrain.hazards
        ]
        safe.sort(
            key=lambda at: (grid.distance(at, (x, y)), grid.distance(at, self._enemy.position))
        )
        # Any other deadly zone is still to be kept out of.
        here = (zone.squares for zone in self._state.zones if (x, y) in zone.squares)
        moves = self._first_allowed(safe[:_LOOKED_AT], terrain.deadly.difference(*here))
        return min(moves, key=self._cost, default=None)

    def _best(self, moves: Sequence[Command]) -> Command | None:
        def merit(move: Command) -> tuple[int, bool]:
            return self.gained(move), move.to != self._enemy.position

        return max((move for move in moves if self.gained(move) > 0), key=merit, default=None)

    def _heading_off(self, move: Command) -> Command | None:
        """Whoever follows a runner round an arena is always a move behind. The middle is nearer."""
        state, who, enemy = self._state, self._who, self._enemy
        if state.terms.bounds is None or self._way or enemy.stride < 2:
            return None
        (left, top), (right, bottom) = state.terms.bounds
        middle = (left + right) // 2, (top + bottom) // 2
        # The cheapest way to move is taken for the one that can come with an attack.
        lunge = self._squares(min(self._paces, key=lambda m: (self._cost(m), -self._squares(m))))
        goal = grid.towards(enemy.position, middle, lunge + 1)
        cut = replace(move, to=grid.towards(who.position, goal, self._squares(move)))
        return cut if self.gained(cut) > 0 and self._is_allowed(cut, self._hazards) else None

    def _cost(self, move: Command) -> int:
        return rules_of(self._state).by_name[move.action].cost_of(move)

    def _squares(self, move: Command) -> int:
        span = rules_of(self._state).by_name[move.action].span
        allowed = span(self._state, self._who, move) if span else {}
        return int(allowed.get("to", {}).get("squares", 0))
