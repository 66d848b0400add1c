from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussle import limits
from tussle.statemachine.basics.dice import Check, Dice

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d6", (2, 6, 0)),
        ("3d+3", (3, 6, 3)),
        ("d8-1", (1, 8, -1)),
        (" 2D6 + 1 ", (2, 6, 1)),
        ("2 d 10\t-\N{NO-BREAK SPACE}2", (2, 10, -2)),
        ("1d\N{MINUS SIGN}2", (1, 6, -2)),
        ("1000d1000+1000000", (1000, 1000, 1_000_000)),
    ],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert Dice.parse(text) == Dice(*dice)


@pytest.mark.parametrize(
    "text",
    [
        *("", "6", "0d6", "1d0", "-1d6", "1d6+", "1d6+1d4", "1.5d6", "٢d6", "2d6 1", "1 2d6"),
        *("1001d6", "1d1001", "1d6+1000001", "9" * 5000 + "d6", "1d6+" + "0" * 70 + "x"),
    ],
    ids=lambda text: text[:12],
)
def test_anything_else_is_not_dice(text):
    with pytest.raises(ValueError, match=r"is not dice|must have|at most"):
        Dice.parse(text)


@seeded
@given(st.text("0123456789dD+- x", max_size=12) | st.text(max_size=80))
def test_any_text_is_dice_within_the_limits_or_an_error_that_quotes_it(text):
    try:
        dice = Dice.parse(text)
    except ValueError as error:
        assert f'"{text}"' in str(error)  # noqa: PT017
    else:
        assert 1 <= dice.number <= limits.DICE and 1 <= dice.sides <= limits.DIE_SIDES


@seeded
@given(st.builds(Dice, st.integers(1, 1000), st.integers(1, 1000), st.integers(-100, 100)))
def test_written_dice_read_back_the_same(dice):
    assert Dice.parse(str(dice)) == dice


@pytest.mark.parametrize(("number", "sides"), [(1, 1), (1, 20), (2, 8), (3, 6), (5, 4)])
def test_ways_counts_every_throw(number, sides):
    throws = product(range(1, sides + 1), repeat=number)
    assert Dice(number, sides, 3).ways() == Counter(map(sum, throws))


def test_a_roll_under_succeeds_at_its_level_but_for_sure_and_hopeless_totals():
    def successes(level):
        modifiers = {"skill": level + 3, "neck": -3}
        check = Check("x", Dice(3, 6), modifiers, under=True, sure=(3, 4), hopeless=(17, 18))
        return [total for total in range(3, 19) if check.succeeds(total)]

    assert [successes(level)[-1] for level in (0, 10, 25)] == [4, 10, 16]


def test_a_roll_over_adds_its_modifiers_and_must_reach_what_it_needs():
    check = Check("x", Dice(1, 20, 1), {"bonus": 2}, needs=14)
    assert [check.succeeds(10), check.succeeds(11)] == [False, True]
