"""Thrust and swing damage by ST."""

from bisect import bisect_right

from tussle.rules import Dice, limits

# ST, thrust, swing. A row holds up to the next one. Past the last, each 10 ST add a die.
_DAMAGE = (
    (0, "1d-6", "1d-5"),
    (3, "1d-5", "1d-4"),
    (5, "1d-4", "1d-3"),
    (7, "1d-3", "1d-2"),
    (9, "1d-2", "1d-1"),
    (10, "1d-2", "1d"),
    (11, "1d-1", "1d+1"),
    (12, "1d-1", "1d+2"),
    (13, "1d", "2d-1"),
    (14, "1d", "2d"),
    (15, "1d+1", "2d+1"),
    (16, "1d+1", "2d+2"),
    (17, "1d+2", "3d-1"),
    (18, "1d+2", "3d"),
    (19, "2d-1", "3d+1"),
    (20, "2d-1", "3d+2"),
    (21, "2d", "4d-1"),
    (22, "2d", "4d"),
    (23, "2d+1", "4d+1"),
    (24, "2d+1", "4d+2"),
    (25, "2d+2", "5d-1"),
    (26, "2d+2", "5d"),
    (27, "3d-1", "5d+1"),
    (29, "3d", "5d+2"),
    (31, "3d+1", "6d-1"),
    (33, "3d+2", "6d"),
    (35, "4d-1", "6d+1"),
    (37, "4d", "6d+2"),
    (39, "4d+1", "7d-1"),
    (45, "5d", "7d+1"),
    (50, "5d+2", "8d-1"),
    (55, "6d", "8d+1"),
    (60, "7d-1", "9d"),
    (65, "7d+1", "9d+2"),
    (70, "8d", "10d"),
    (75, "8d+2", "10d+2"),
    (80, "9d", "11d"),
    (85, "9d+2", "11d+2"),
    (90, "10d", "12d"),
    (95, "10d+2", "12d+2"),
    (100, "11d", "13d"),
)


def damage_at(st: int) -> tuple[Dice, Dice]:
    """Thrust and swing."""
    _, thrust, swing = _DAMAGE[bisect_right(_DAMAGE, st, key=lambda row: row[0]) - 1]
    more = max(st - _DAMAGE[-1][0], 0) // 10
    return _with_more(thrust, more), _with_more(swing, more)


def _with_more(text: str, more: int) -> Dice:
    dice = Dice.parse(text)
    return Dice(min(dice.number + more, limits.DICE), dice.sides, dice.plus)
