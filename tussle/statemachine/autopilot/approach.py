"""The move that brings someone to blows soonest."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of


class Approach:
    """For one decision. `moves` are those on offer that the ruleset has nothing against."""

    def __init__(
        self, state: Encounter, who: Combatant, enemy: Combatant, moves: Sequence[Command]
    ) -> None:
        self._state, self._who, self._enemy, self._moves = state, who, enemy, moves
        # The same way that the moves on offer are sampled from.
        self._way = grid.detour(state, who.position, enemy.position) if state.obstacles else None
        self._gap = len(self._way) if self._way else grid.apart(who, enemy)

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

    def at_a_price(self, random: Random) -> Command | None:
        """A free move that falls short comes last, since it may be the turn's only one."""
        paid = [move for move in self._moves if self._cost(move)]
        if best := self._best(paid) or self._best(self._moves):
            return self.heading_off(best) or best
        lost = self._state.obstacles and not self._way and self._gap > 1
        # With no way in sight, wandering may find one.
        return random.choice(paid) if lost and paid else None

    def _best(self, moves: Sequence[Command]) -> Command | None:
        useful = (move for move in moves if self.gained(move) > 0)
        return max(
            useful, key=lambda m: (self.gained(m), m.to != self._enemy.position), default=None
        )

    def heading_off(self, move: Command) -> Command | None:
        """Whoever follows a runner round an arena is always a move behind. The middle is nearer."""
        state, who, enemy = self._state, self._who, self._enemy
        if state.terms.bounds is None or self._way or enemy.stride < 2:
            return None
        (left, top), (right, bottom) = state.terms.bounds
        middle = (left + right) // 2, (top + bottom) // 2
        # The cheapest way to move is taken for the one that can come with an attack.
        lunge = self._squares(min(self._moves, key=lambda m: (self._cost(m), -self._squares(m))))
        goal: Square = grid.towards(enemy.position, middle, lunge + 1)
        cut = replace(move, to=grid.towards(who.position, goal, self._squares(move)))
        action = rules_of(state).by_name[move.action]
        return cut if self.gained(cut) > 0 and not objection(state, who, action, cut) else None

    def _cost(self, move: Command) -> int:
        return rules_of(self._state).by_name[move.action].cost_of(move)

    def _squares(self, move: Command) -> int:
        span = rules_of(self._state).by_name[move.action].span
        allowed = span(self._state, self._who, move) if span else {}
        return int(allowed.get("to", {}).get("squares", 0))
