"""The paces, the one move that each attack allows, and what moving does for a defence."""

from dataclasses import dataclass, replace

from tussle.rules import (
    Action,
    Combatant,
    Encounter,
    Listener,
    Modifier,
    Modifiers,
    Pace,
    Phrase,
    Reason,
    Remark,
    Roll,
    RuleRecord,
    Scene,
    Square,
    Why,
    glossary,
    grid,
    moments,
    move_action,
    rules_of,
)
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import unknown_to
from tussle.rulesets.d20.body.means import LONG_MELEE, MELEE
from tussle.rulesets.d20.body.sheet import sheet_of

FEET_PER_SQUARE = 5
MOVED = "combat_move"


_MOVED_ALREADY = Why("moved_already", "{who} has moved already, and each attack allows one move.")
_DOWN = Why("can_only_shuffle", "{who} is {posture}, and can only shuffle. Stand first.")


@dataclass(frozen=True)
class Move(RuleRecord):
    """Its name is the cause of its events, and the name of its modifier."""

    feet_per_spd: int = 0
    """Over a whole round: each of the round's attacks has its share."""
    squares: int = 0
    cost: int = 1
    guard: int = 0
    """Added to defences until the next turn."""
    crawls: bool = False

    def phrases(self) -> tuple[Phrase, ...]:
        return glossary(self.name)

    def pace(self, name: str | None = None) -> Pace:
        samples = 7 if self.crawls else 3
        return Pace(self.steps, self.hindrance, self._arrive, name, self.name, self.cost, samples)

    def action(self, entry: str, description: str) -> Action:
        """For a move that is an entry of its own."""
        pace = self.pace()
        known = replace(
            pace, hindrance=lambda state, who: unknown_to(who, entry) or pace.hindrance(state, who)
        )
        return move_action(known, name=entry, description=description)

    def records(self) -> tuple["Move", Remark]:
        """For a move that has a `guard`."""
        return self, Remark(
            self.name,
            "{who} defends at {value:+} until their next turn.",
            ends="{who}'s move no longer helps their defence.",
        )

    def steps(self, state: Encounter, who: Combatant) -> int:
        sheet = sheet_of(who)
        return self.squares or -(
            -sheet.spd * self.feet_per_spd // (sheet.attacks * FEET_PER_SQUARE)
        )

    def hindrance(self, state: Encounter, who: Combatant) -> Reason | None:
        """Unless turns are ordered, a pace that costs an attack is a turn, with its own move."""
        if MOVED in who.marks and not (self.cost and state.terms.turns != "ordered"):
            return _MOVED_ALREADY(who=who)
        return self.cannot_travel(state, who)

    def cannot_travel(self, state: Encounter, who: Combatant) -> Reason | None:
        if reason := holds.rooted(state, who):
            return reason
        if who.posture != "standing" and not self.crawls:
            return _DOWN(who=who, posture=who.posture)
        return None

    def _arrive(self, scene: Scene, who: Combatant, to: Square, cause: str) -> None:
        if not self.cost:
            drop_guard(scene, who)
            scene.mark(who, MOVED, 1)
        scene.move(who, to, cause)
        if self.guard:
            scene.mark(who, self.name, self.guard)


COMBAT = Move("combat_move", 5, cost=0)
COMBAT_PACE = COMBAT.pace("combat")


def _guard(state: Encounter, who: Combatant, roll: Roll | None = None) -> Modifiers:
    moves = rules_of(state).all(Move)
    return {mark: n for mark, n in who.marks.items() if mark in moves and moves[mark].guard}


def drop_guard(scene: Scene, who: Combatant) -> None:
    for mark in _guard(scene.state, who):
        scene.mark(who, mark, 0)


def _begin_turn(scene: Scene, begun: moments.TurnBegun) -> None:
    if begun.who.marks:
        drop_guard(scene, begun.who)
        scene.mark(begun.who, MOVED, 0)


def _lower_guard(scene: Scene, begun: moments.ActionBegun) -> None:
    if begun.who.marks:
        drop_guard(scene, begun.who)


def _count_moves(scene: Scene, begun: moments.ActionBegun) -> None:
    """An attack was spent on one's own turn, so the next one has a combat move of its own."""
    who, command = begun.who, begun.command
    owed = who.marks.get(MOVED) if command.to else None
    if who.actions_left:
        scene.mark(who, MOVED, 0)
    elif command.to or command.then_to:
        scene.mark(who, MOVED, 1)
    if owed:
        # The combat move that came before was not this attack's, so it is the next one's.
        scene.mark(who, MOVED, owed)


def melee_square(state: Encounter, start: Square, target: Square) -> Square | None:
    """Where a cartwheel or a leap comes down: at melee range, a step at most from `start`."""
    if (gap := grid.distance(start, target)) == MELEE:
        return start
    if gap > LONG_MELEE:
        return None
    around = [(start[0] - dx, start[1] - dy) for dx, dy in grid.DIRECTIONS]
    for square in (grid.towards(start, target, 1), *around):
        beside = grid.distance(square, target) == MELEE and grid.can_step(state, start, square)
        if beside and not grid.wall_between(state, square, target):
            return square
    return None


RECORDS = (
    COMBAT,
    Listener("fresh_move", moments.TurnBegun, _begin_turn, at_once=True),
    Listener("guard", moments.ActionBegun, _lower_guard, at_once=True),
    Modifier("guard", ("defense",), _guard),
    Remark(
        MOVED,
        "{who} has made the one move that an attack allows.",
        ends="{who} may move with an attack again.",
    ),
)
COUNT_MOVES = Listener("moves", moments.ActionBegun, _count_moves, at_once=True)
