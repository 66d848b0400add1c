import pytest

from tests.rulesets.three_d6.duel import PSYCHIC, Duel


def shoved(force, fight=None, **rolls):
    """A telekinetic shove is twice 3d+3."""
    fight = fight or Duel(PSYCHIC)
    return fight.do("ana", "shove", "bo", using="telekinesis", ana_damage=force // 2 - 3, **rolls)


@pytest.mark.parametrize(
    ("bo", "force", "yards"),
    [
        ({"st": 15}, 12, 0),
        ({"st": 14}, 12, 1),
        ({"st": 4}, 12, 6),
        ({"st": 3}, 12, 12),
        ({"st": 0}, 12, 12),
        ({"st": None, "hp": 8}, 12, 2),
        ({"st": None, "hp": 1}, 12, 12),
        ({"st": 14, "armor": [{"dr": 50}]}, 24, 2),
    ],
)
def test_knockback_is_a_yard_for_each_full_st_less_two(bo, force, yards):
    fight = shoved(force, Duel(PSYCHIC, bo))
    assert list(fight.bo["position"]) == [1 + yards, 0]
    assert bool(fight.rolls("bo", "balance")) is bool(yards)


@pytest.mark.parametrize(
    ("skills", "level"), [({}, 10), ({"judo": 14}, 12), ({"acrobatics": 15, "wrestling": 18}, 13)]
)
def test_balance_is_the_best_of_three_traits_less_the_extra_yards_and_never_shock(skills, level):
    fight = Duel(PSYCHIC, {"skills": skills}).hurt("bo", 3)
    assert shoved(24, fight).level("bo", "balance") == level


def test_knockback_goes_straight_away_from_the_attacker():
    assert list(shoved(16, Duel(PSYCHIC, at=(-2, 2))).bo["position"]) == [-4, 4]


def test_a_bodily_shove_is_double_thrust_and_does_not_wound():
    fight = Duel({"st": 13}).do("ana", "shove", "bo", ana_damage=4)
    assert (list(fight.bo["position"]), fight.bo["hp"], fight.dice("ana")) == ([2, 0], 10, "1d6")


def test_knockback_breaks_bodily_holds_but_not_telekinetic_ones():
    fight = Duel(PSYCHIC, cy=(1, 1)).grab(using="telekinesis").do("cy", "grapple", "bo")
    assert [hold["holder"] for hold in shoved(12, fight).state["holds"]] == ["ana"]


@pytest.mark.parametrize(
    ("hp", "dice"),
    [
        *{12: "1d6-3", 13: "1d6-2", 25: "1d6-2", 26: "1d6-1", 49: "1d6-1"}.items(),
        *{50: "1d6", 74: "1d6", 75: "2d6"}.items(),
    ],
)
def test_an_obstacle_hurts_by_twice_hp_times_yards(hp, dice):
    fight = shoved(12, Duel(PSYCHIC, {"hp": hp}, obstacles=[[2, 0]]))
    assert (list(fight.bo["position"]), fight.dice("bo")) == ([1, 0], dice)


def test_an_obstacle_just_past_the_last_yard_is_not_met():
    assert shoved(12, Duel(PSYCHIC, obstacles=[[3, 0]])).rolls("bo", "damage") == []


def test_meeting_a_combatant_hurts_both_without_the_doubling():
    fight = shoved(16, Duel(PSYCHIC, {"hp": 20}, cy=(3, 0)), bo_damage=5, cy_damage=4)
    assert (fight.dice("bo"), fight.dice("cy")) == ("1d6-2", "1d6-2")
    assert (list(fight.bo["position"]), fight.bo["hp"]) == ([2, 0], 17)
    assert fight.state["combatants"]["cy"]["hp"] == 8


@pytest.mark.parametrize(
    ("kind", "damage", "options", "x"),
    [
        ("crushing", 8, {}, 2),
        ("crushing", 7, {}, 1),
        ("cutting", 8, {}, 1),
        ("crushing", 8, {"strike_knockback": False}, 1),
    ],
)
def test_a_crushing_strike_has_single_knockback(kind, damage, options, x):
    fight = Duel({"weapons": [{"id": "maul", "damage": "2d", "type": kind}]}, **options)
    assert fight.do("ana", "strike", "bo", weapon="maul", ana_damage=damage).bo["position"][0] == x


def test_a_giant_sends_a_mite_no_further_than_the_limit():
    fight = Duel({"st": 1_000_000}, {"st": 1}).do("ana", "shove", "bo")
    assert list(fight.bo["position"]) == [1001, 0]
