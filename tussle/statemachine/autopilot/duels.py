"""A picture of two on a line, where a square counts only by its distance."""

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.picture import Roles, picture
from tussle.statemachine.kernel import facing, grid
from tussle.statemachine.kernel.overlay import rules_of


def duel_of(
    state: Encounter,
    who: Combatant,
    other: Combatant,
    seen: Command | None = None,
    farthest: int | None = None,
) -> Encounter:
    """`seen` is what the other has just done, as it is `on_the_line`.

    If they are farther apart than `farthest`, they are pictured at that distance.
    """
    # Only a game's own actions heal, and only then does it count how hurt one is.
    grain = 2 if rules_of(state).content_actions else 0
    duel = picture(state, (who, other), (grain, 1), seen)
    line_up(duel, farthest)
    return duel


def line_up(duel: Encounter, farthest: int | None = None) -> None:
    """Keeps only how far apart the two are, who is behind whom, and the items at their feet."""
    first, second, *_ = duel.combatants.values()
    gap = grid.apart(first, second)
    places = ((first.position, (0, 0)), (second.position, (min(gap, farthest or gap), 0)))
    ground = []
    for item, square in duel.ground:
        near = [new for old, new in places if grid.distance(old, square) <= 1]
        ground += [(item, place) for place in near[:1]]
    duel.ground = tuple(ground)
    turned = facing.is_behind(duel, second, first), facing.is_behind(duel, first, second)
    for who, forward, away in zip((first, second), (1, -1), turned, strict=True):
        who.facing = who.facing and (-forward if away else forward, 0)
        who.turn_began_at = None
    first.position, second.position = (new for _, new in places)


def on_the_line(command: Command, first: Combatant, second: Combatant) -> Command:
    """The command as it is in the duel of those two."""
    gap = grid.apart(first, second)

    def place(square: Square | None) -> Square | None:
        if square is None:
            return None
        if command.actor == first.id:
            return gap - grid.distance(square, second.position), 0
        return grid.distance(square, first.position), 0

    recast = Roles(first, second).command(command)
    return replace(recast, to=place(command.to), then_to=place(command.then_to))
