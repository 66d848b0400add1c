"""Squares. A diagonal step counts as one, and only obstacles block the way."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate, islice, pairwise

from tussle import limits
from tussle.events.facts import Square, Zoned
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.overlay import rule

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_SMALL_ROOM = 400
_SHORT_WALK = 50  # No search for so few steps reaches `limits.ROUTE_SQUARES`.
_LONGEST_WAY = limits.KNOCKBACK_YARDS  # Among zones, where each square must be looked at.
_EVERYWHERE = ((-limits.COORDINATE,) * 2, (limits.COORDINATE,) * 2)
# After a step, only these lead to squares that were not beside the square before.
_ONWARD = {
    (x, y): [(dx, dy) for dx, dy in DIRECTIONS if 2 in (abs(x + dx), abs(y + dy))]
    for x, y in DIRECTIONS
}

Bounds = tuple[Square, Square] | None


def distance(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def apart(a: Combatant, b: Combatant) -> int:
    return distance(a.position, b.position)


def near(state: Encounter, who: Combatant, reach: int) -> list[Combatant]:
    """The others who are present within `reach` squares."""
    x, y = who.position
    return [
        state.combatants[other.id]
        for other in state.at_a_glance()
        if -reach <= other.position[0] - x <= reach
        and -reach <= other.position[1] - y <= reach
        and other.id != who.id
        and other.present
    ]


def is_open(state: Encounter, square: Square) -> bool:
    return square not in state.obstacles and is_within(state.terms.bounds, square)


@rule
def has_solid_corners(state: Encounter) -> bool:
    """Whether nothing passes between two obstacles that touch at a corner."""
    return True


def _is_pinched(obstacles: frozenset[Square], a: Square, b: Square) -> bool:
    return a[0] != b[0] and a[1] != b[1] and (a[0], b[1]) in obstacles and (b[0], a[1]) in obstacles


def can_step(state: Encounter, start: Square, to: Square) -> bool:
    """To a square beside `start`."""
    pinched = _is_pinched(state.obstacles, start, to) and has_solid_corners(state)
    return not pinched and is_open(state, to)


def is_within(bounds: Bounds, square: Square) -> bool:
    """`bounds` has the least corner, then the greatest."""
    (left, top), (right, bottom) = bounds or _EVERYWHERE
    return left <= square[0] <= right and top <= square[1] <= bottom


def away(start: Square, origin: Square) -> Iterator[Square]:
    """The squares past `start` on the line from `origin`. From one square, that is along x."""
    dx, dy = (start[0] - origin[0], start[1] - origin[1]) if start != origin else (1, 0)
    length = max(abs(dx), abs(dy))
    step = 0
    while True:
        step += 1
        yield start[0] + _nearest(dx * step, length), start[1] + _nearest(dy * step, length)


def _nearest(numerator: int, denominator: int) -> int:
    rounded = (2 * abs(numerator) + denominator) // (2 * denominator)
    return rounded if numerator >= 0 else -rounded


def pushed(state: Encounter, start: Square, origin: Square, steps: int) -> Square:
    """Where `steps` straight away from `origin` end, stopping before an obstacle."""
    return _as_far_as_possible(state, start, islice(away(start, origin), max(steps, 0)))


def pulled(state: Encounter, start: Square, goal: Square, steps: int) -> Square:
    """Where `steps` straight towards `goal` end, at the nearest beside it."""
    steps = max(min(steps, distance(start, goal) - 1), 0)
    return _as_far_as_possible(state, start, islice(line(start, goal), steps))


def _as_far_as_possible(state: Encounter, end: Square, squares: Iterable[Square]) -> Square:
    for square in squares:
        if not can_step(state, end, square):
            break
        end = square
        if state.zones and stops(state, end):
            break
    return end


def line(start: Square, goal: Square) -> Iterator[Square]:
    """The squares after `start`, up to `goal`."""
    (x, y), dx, dy, length = start, goal[0] - start[0], goal[1] - start[1], distance(start, goal)
    steps = range(1, length + 1)
    return ((x + _nearest(dx * n, length), y + _nearest(dy * n, length)) for n in steps)


def way(state: Encounter, start: Square, goal: Square) -> list[Square]:
    """The squares that a move touches: straight or round obstacles, as far as zones let it go."""
    squares = list(line(start, goal))
    if state.obstacles and not all(can_step(state, *step) for step in pairwise((start, *squares))):
        squares = detour(state, start, goal) or route(state, start, goal, _LONGEST_WAY) or [goal]
    stop = next((n for n, square in enumerate(squares) if stops(state, square)), len(squares))
    return squares[: stop + 1]


def stops(state: Encounter, square: Square) -> bool:
    return any(zone.laid.stops and square in zone.squares for zone in state.zones)


def zones_on(state: Encounter, squares: Collection[Square]) -> list[Zoned]:
    """One of each name: the latest."""
    touched = (zone.laid for zone in state.zones if not zone.squares.isdisjoint(squares))
    return list({laid.zone: laid for laid in touched}.values())


def _affordable(state: Encounter, start: Square, goal: Square, steps: int) -> tuple[Square, bool]:
    """The furthest square of the way that so many steps pay for, and whether it is the last.

    A single step is always allowed, so that nobody is stuck for ever.
    """
    squares, dear = way(state, start, goal), [zone for zone in state.zones if zone.laid.costs > 1]
    costs = (max((z.laid.costs for z in dear if at in z.squares), default=1) for at in squares)
    paid = max(sum(total <= steps for total in accumulate(costs)), 1)
    return squares[paid - 1], paid == len(squares)


def wall_between(state: Encounter, a: Square, b: Square) -> bool:
    """Whether an obstacle is on the line between two squares, the same seen from either."""
    if not (state.obstacles and (length := distance(a, b))):
        return False
    a, b = sorted((a, b))
    steps: Iterable[int] = range(1, length + 1)
    if length > len(state.obstacles):
        near = (distance(a, at) + more for at in state.obstacles for more in (0, 1))
        steps = {step for step in near if 0 < step <= length}
    dx, dy = b[0] - a[0], b[1] - a[1]

    def square(n: int) -> Square:
        return a[0] + _nearest(dx * n, length), a[1] + _nearest(dy * n, length)

    solid = has_solid_corners(state)
    return any(
        (n < length and square(n) in state.obstacles)
        or (solid and _is_pinched(state.obstacles, square(n - 1), square(n)))
        for n in steps
    )


def towards(start: Square, goal: Square, steps: int) -> Square:
    """The square that is up to `steps` nearer to `goal`, whatever lies between."""
    dx, dy = (max(-steps, min(steps, b - a)) for a, b in zip(start, goal, strict=True))
    return start[0] + dx, start[1] + dy


def route(state: Encounter, start: Square, goal: Square, steps: int) -> list[Square] | None:
    """A shortest way around obstacles, without `start`, if one is no longer than `steps`."""
    solid = has_solid_corners(state)
    way = _search(state.obstacles, state.terms.bounds, start, goal, steps, solid)
    return None if way is None else list(way)


# Listing options, choosing one and checking it all ask for the same way.
@lru_cache(maxsize=16)
def _search(
    obstacles: frozenset[Square],
    bounds: Bounds,
    start: Square,
    goal: Square,
    steps: int,
    solid: bool,
) -> tuple[Square, ...] | None:
    """A*. Stored fights depend on which way it takes among equals, and on when it gives up."""
    (left, top), (right, bottom) = bounds or _EVERYWHERE
    goal_x, goal_y = goal
    looked_at_goal, too_far = False, steps + 1
    came_from, walked = {start: start}, {start: 0}
    frontier = [(gap := distance(start, goal), gap, start, list(DIRECTIONS))]
    while frontier and len(walked) < limits.ROUTE_SQUARES:
        estimate, rest, here, directions = heappop(frontier)
        if here == goal:
            way = []
            while here != start:
                way.append(here)
                here = came_from[here]
            return tuple(way[::-1])
        if not looked_at_goal and len(walked) > _SMALL_ROOM:
            if _shut_off(obstacles, goal, start):
                return None
            looked_at_goal = True
        length = estimate - rest + 1
        for step in directions:
            x, y = square = here[0] + step[0], here[1] + step[1]
            if length < walked.get(square, too_far) and square not in obstacles:
                if solid and _is_pinched(obstacles, here, square):
                    continue
                rest = max(abs(x - goal_x), abs(y - goal_y))
                if length + rest <= steps and left <= x <= right and top <= y <= bottom:
                    came_from[square], walked[square] = here, length
                    heappush(frontier, (length + rest, rest, square, _ONWARD[step]))
    return None


def _shut_off(obstacles: frozenset[Square], goal: Square, start: Square) -> bool:
    """Whether `goal` lies in a small room without `start`, which is slow to learn from outside."""
    room, edge = {goal}, [goal]
    while edge and len(room) < _SMALL_ROOM:
        x, y = edge.pop()
        beside = {(x + dx, y + dy) for dx, dy in DIRECTIONS} - obstacles - room
        room |= beside
        edge += beside
    return not edge and start not in room


def detour(state: Encounter, start: Square, goal: Square) -> list[Square] | None:
    """A shortest way that may take several moves, if it does not lead too far round."""
    return route(state, start, goal, 4 * distance(start, goal) + 32)


_THERE_ALREADY = Why("there_already", "{who} is on that square already.")
_OUT_OF_BOUNDS = Why("out_of_bounds", "{square} is out of bounds.")
_BLOCKED = Why("square_blocked", "{square} is blocked.")
_TOO_FAR = Why(
    "too_far_to_move", "{who} can move {steps} squares, and {square} is {distance} away."
)
_NO_WAY_ROUND = Why(
    "no_way_round", "{who} can move {steps} squares: too few to get around the obstacles."
)


_HEAVY_GOING = Why(
    "heavy_going", "{who} can move {steps} squares, and on this ground that is only to {square}."
)


def walk_objection(
    state: Encounter, who: Combatant, to: Square | None, steps: int
) -> Reason | None:
    """Why `who` cannot get to that square in so many steps."""
    if to is None or to == who.position:
        return _THERE_ALREADY(who=who)
    if not is_within(state.terms.bounds, to):
        return _OUT_OF_BOUNDS(square=to)
    if not is_open(state, to):
        return _BLOCKED(square=to)
    steps = min(steps, _LONGEST_WAY) if state.zones else steps
    if (length := distance(who.position, to)) > steps:
        return _TOO_FAR(who=who, steps=steps, square=to, distance=length)
    is_direct = not state.obstacles or _is_clear(state, who.position, to, length)
    if not is_direct and route(state, who.position, to, steps) is None:
        return _NO_WAY_ROUND(who=who, steps=steps)
    if state.zones and not (paid := _affordable(state, who.position, to, steps))[1]:
        return _HEAVY_GOING(who=who, steps=steps, square=paid[0])
    return None


def _is_clear(state: Encounter, start: Square, goal: Square, length: int) -> bool:
    """Whether a short walk can go straight for its goal, so that no search is needed."""
    for _ in range(length if length <= _SHORT_WALK else 0):
        if not can_step(state, start, start := towards(start, goal, 1)):
            return False
    return start == goal


def destinations(state: Encounter, who: Combatant, steps: int) -> list[Square]:
    """A sample of squares to move to: towards the nearest enemy, away, and one step each way."""
    here = who.position
    sample = []
    enemies = [other for other in state.others(who) if other.team != who.team and other.fighting]
    if enemies and steps:
        goal = min(enemies, key=lambda enemy: distance(here, enemy.position)).position
        gap = distance(here, goal)
        if state.obstacles and (path := detour(state, here, goal)):
            sample += [path[min(steps, len(path)) - 1], path[max(min(steps, len(path) - 1), 1) - 1]]
        elif gap:
            sample += [towards(here, goal, min(steps, gap - 1)), towards(here, goal, steps)]
        sample.append(pushed(state, here, goal, min(steps, 100)))
    if state.zones:
        near_enough = (to for to in sample if 0 < distance(here, to) <= _LONGEST_WAY)
        sample = [_affordable(state, here, to, steps)[0] for to in near_enough]
    neighbours = [(here[0] + dx, here[1] + dy) for dx, dy in DIRECTIONS]
    sample += [square for square in neighbours if can_step(state, here, square)][:4]
    return [square for square in dict.fromkeys(sample) if square != here]
