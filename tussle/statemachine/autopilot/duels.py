"""A picture of two on a line, where a square counts only by its distance."""

from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter, Zone
from tussle.statemachine.autopilot.picture import Roles, picture
from tussle.statemachine.kernel import facing, grid
from tussle.statemachine.kernel.overlay import rules_of

PUSHED = 4
"""How many squares behind each of the two a duel knows the zones of."""


def enemies_of(state: Encounter, who: Combatant) -> list[Combatant]:
    return [other for other in state.at_a_glance() if other.team != who.team and other.fighting]


def opponent_of(state: Encounter, who: Combatant) -> Combatant | None:
    return min(enemies_of(state, who), key=lambda enemy: grid.apart(who, enemy), default=None)


def duel_of(
    state: Encounter,
    who: Combatant,
    other: Combatant,
    seen: Command | None = None,
    *,
    close: bool = False,
    has_secrets: bool = True,
) -> Encounter:
    """`seen` is what the other has just done, as it is `on_the_line`.

    With `close`, they are pictured as they would usually trade blows: within a square of each
    other, unhurt, and with no counts such as a cooldown.
    """
    # Only a game's content heals, and only then does it count how hurt one is.
    grains = (0, 0) if close else (2 if rules_of(state).content else 0, 1)
    duel = picture(state, (who, other), grains, seen, has_secrets=has_secrets)
    for each in duel.combatants.values() if close else ():
        each.marks = {}
    line_up(duel, close=close)
    return duel


def line_up(duel: Encounter, *, close: bool = False) -> None:
    """Keeps how far apart they are, who is behind whom, the items at their feet and some zones."""
    first, second, *_ = duel.combatants.values()
    gap = min(grid.apart(first, second), 1) if close else grid.apart(first, second)
    places = ((first.position, (0, 0)), (second.position, (gap, 0)))
    ground = []
    for item, square in duel.ground:
        near = [new for old, new in places if grid.distance(old, square) <= 1]
        ground += [(item, place) for place in near[:1]]
    duel.ground = tuple(ground)
    if duel.zones:
        duel.zones = tuple(_zones_on(duel, dict(_line(duel, first.position, second.position, gap))))
    if duel.obstacles or duel.terms.bounds:
        duel.obstacles, duel.terms = frozenset(), replace(duel.terms, bounds=None)
    turned = facing.is_behind(duel, second, first), facing.is_behind(duel, first, second)
    for who, forward, away in zip((first, second), (1, -1), turned, strict=True):
        who.facing = who.facing and (-forward if away else forward, 0)
        who.turn_began_at = None
    first.position, second.position = (new for _, new in places)


def _line(duel: Encounter, ours: Square, theirs: Square, gap: int) -> Iterator[tuple[int, Square]]:
    """The real square of each place on the line that a push, a pull or a step can lead to."""

    def behind(start: Square, origin: Square) -> Iterator[tuple[int, Square]]:
        squares = islice(grid.away(start, origin), PUSHED)
        return enumerate(takewhile(lambda square: grid.is_open(duel, square), squares), 1)

    yield from enumerate(islice(grid.line(ours, theirs), min(gap, PUSHED)), 1)
    yield from ((0, ours), (gap, theirs))
    yield from ((gap + n, square) for n, square in behind(theirs, ours))
    if gap:
        yield from ((-n, square) for n, square in behind(ours, theirs))


def _zones_on(duel: Encounter, line: dict[int, Square]) -> Iterator[Zone]:
    kept = 0
    for zone in duel.zones:
        squares = frozenset((x, 0) for x, square in line.items() if square in zone.squares)
        if squares and not zone.laid.blocks:
            kept += 1
            yield Zone(replace(zone.laid, id=kept, squares=(), until=None), squares)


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
