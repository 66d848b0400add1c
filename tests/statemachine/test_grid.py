from itertools import islice, pairwise, product
from random import Random

import pytest

from tussle import limits
from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.kernel import grid


def ground(*obstacles):
    state = Encounter(ruleset="opposed", ruleset_version=2, obstacles=frozenset(obstacles))
    registry.bind(state)
    return state


def test_a_diagonal_step_counts_as_one():
    assert [grid.distance((0, 0), to) for to in [(0, 0), (1, 1), (3, -2), (-1, 4)]] == [0, 1, 3, 4]


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ((1, 0), [(2, 0), (3, 0), (4, 0)]),
        ((-2, -2), [(-3, -3), (-4, -4), (-5, -5)]),
        ((3, 1), [(4, 1), (5, 2), (6, 2)]),
        ((-3, -1), [(-4, -1), (-5, -2), (-6, -2)]),
        ((0, 0), [(1, 0), (2, 0), (3, 0)]),
    ],
)
def test_away_goes_on_along_the_line_from_the_origin(start, line):
    assert list(islice(grid.away(start, (0, 0)), 3)) == line


def test_a_push_stops_before_an_obstacle_and_at_the_edge():
    assert grid.pushed(ground(), (1, 0), (0, 0), 4) == (5, 0)
    assert grid.pushed(ground((4, 0)), (1, 0), (0, 0), 4) == (3, 0)
    assert grid.pushed(ground(), (limits.COORDINATE - 1, 0), (0, 0), 4) == (limits.COORDINATE, 0)


def test_a_route_around_a_wall_needs_the_longer_way():
    wall = ground(*((1, y) for y in range(-2, 3)))
    assert grid.route(wall, (0, 0), (2, 0), 5) is None
    assert len(grid.route(wall, (0, 0), (2, 0), 6)) == 6


def test_the_search_for_a_walled_in_square_gives_up():
    assert grid.route(ground(*grid.DIRECTIONS), (5, 5), (0, 0), limits.COORDINATE) is None


def flood(obstacles, steps):
    """The squares within so many steps of the origin, each with its fewest steps."""
    reached = {(0, 0): 0}
    for step in range(1, steps + 1):
        for (x, y), dx, dy in product(list(reached), (-1, 0, 1), (-1, 0, 1)):
            if (x + dx, y + dy) not in obstacles:
                reached.setdefault((x + dx, y + dy), step)
    return reached


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_a_shortest_way_through_open_squares(seed):
    squares = [square for square in product(range(-5, 6), repeat=2) if square != (0, 0)]
    state = ground(*Random(seed).sample(squares, 55))
    fewest = flood(state.obstacles, 6)
    for goal in squares:
        way = grid.route(state, (0, 0), goal, 6)
        assert (way and len(way)) == fewest.get(goal)
        if way:
            assert way[-1] == goal and state.obstacles.isdisjoint(way)
            assert all(grid.distance(a, b) == 1 for a, b in pairwise([(0, 0), *way]))
