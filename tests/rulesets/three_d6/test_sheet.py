from random import Random

import pytest

from tests.random_fights import steps
from tests.rulesets.three_d6.duel import Duel
from tussle.errors import Invalid
from tussle.events.validation import parse
from tussle.rulesets.three_d6.body.sheet import Sheet

AXE = {"id": "axe", "damage": "1d"}


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (0, "1d6-6", "1d6-5"),
        (10, "1d6-2", "1d6"),
        (13, "1d6", "2d6-1"),
        (30, "3d6", "5d6+2"),
        (109, "11d6", "13d6"),
        (110, "12d6", "14d6"),
        (1_000_000, "1000d6", "1000d6"),
    ],
)
def test_damage_follows_from_st(st, thrust, swing):
    sheet = parse(Sheet, {"st": st, "dx": 10, "ht": 10})
    assert (str(sheet.thrust_dice), str(sheet.swing_dice)) == (thrust, swing)


def test_hp_is_st_and_fp_is_ht_unless_the_sheet_says_otherwise():
    fight = Duel({"st": 14, "ht": 11}, {"st": 0, "fp": None})
    assert (fight.ana["hp"], fight.ana["fp"], fight.bo["hp"]) == (14, 11, 1)
    assert "fp" not in fight.bo


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ({"st": None}, "needs `hp`"),
        ({"hp": 0}, "hp"),
        ({"dx": -1}, "dx"),
        ({"thrust": "lots"}, "not dice"),
        ({"missing_parts": ["torso"]}, "torso"),
        ({"armor": [{"dr": 1, "parts": ["tail"]}]}, "tail"),
        ({"weapons": [AXE, AXE | {"natural": True}]}, "Two weapons"),
        ({"weapons": [AXE | {"skill": "axe"}]}, "in `skills`"),
        ({"telekinesis": {"grapple": 9, "shove": 9, "st": 9, "snap_damage": "9999d"}}, "1000 dice"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(sheet, named):
    with pytest.raises(Invalid, match=named):
        Duel(sheet)


def extreme(n):
    numbers = ["st", "dx", "ht", "iq", "fp", "move", "dodge", "parry", "block", "db"]
    power = dict.fromkeys(["grapple", "shove", "st", "range"], n)
    return dict.fromkeys(numbers, n) | {"attacks": 1, "telekinesis": power}


@pytest.mark.parametrize("ana", [0, 1, 1_000_000])
@pytest.mark.parametrize("bo", [0, 1_000_000])
def test_the_tiniest_and_the_hugest_can_fight(ana, bo):
    fight = Duel(extreme(ana), extreme(bo), turns="ordered", obstacles=[[5, 0]])
    assert len(list(steps(fight, Random(1), 40))) == 40
