import pytest

from tests.rulesets.three_d6.duel import Duel

FIREPROOF = {"armor": [{"dr": 50, "kind": "natural"}]}


def lit(damage, **bo):
    return Duel(bo=FIREPROOF | bo).hurt("bo", damage, type="burning")


@pytest.mark.parametrize(
    ("clothed", "damage", "conditions"),
    [
        (True, 2, []),
        (True, 3, ["burning"]),
        (True, 9, ["burning"]),
        (True, 10, ["ablaze"]),
        (False, 29, []),
        (False, 30, ["ablaze"]),
    ],
)
def test_one_hit_sets_alight_by_its_damage_before_dr(clothed, damage, conditions):
    assert lit(damage, clothed=clothed).bo["conditions"] == conditions


def test_a_small_hit_neither_adds_up_nor_calms_a_blaze():
    assert lit(2).hurt("bo", 2, type="burning").bo["conditions"] == []
    assert lit(10).hurt("bo", 3, type="burning").bo["conditions"] == ["ablaze"]


@pytest.mark.parametrize(
    ("fire", "roll", "dr", "lost"),
    [("burning", 1, 0, 1), ("burning", 1, 1, 0), ("ablaze", 6, 0, 5), ("ablaze", 6, 2, 3)],
)
def test_fire_does_at_least_one_before_dr_each_turn(fire, roll, dr, lost):
    fight = Duel(bo={"armor": [{"dr": dr}]}).set("bo", fire).next_round(bo_damage=roll)
    assert fight.bo["hp"] == 10 - lost


@pytest.mark.parametrize(("damage", "level"), [(3, 10), (10, 9)])
def test_fire_distracts(damage, level):
    assert lit(damage).do("bo", "strike", "ana").level("bo", "attack") == level


@pytest.mark.parametrize(("check", "conditions"), [(10, []), (11, ["burning"])])
def test_burning_clothes_take_one_ready_and_a_roll(check, conditions):
    assert lit(3).do("bo", "extinguish", bo_check=check).bo["conditions"] == conditions


def test_a_failure_starts_the_count_of_readies_again():
    fight = lit(10)
    rolled = [
        bool(fight.do("bo", "extinguish", bo_check=10).rolls("bo", "check")) for _ in range(6)
    ]
    assert (rolled, fight.bo["conditions"]) == ([False, False, True] * 2, ["ablaze"])


def test_readies_do_not_carry_over_to_another_fire():
    fight = lit(10).do("bo", "extinguish").do("bo", "extinguish").set("bo", "clear")
    fight.refuses("not on fire", "bo", "extinguish")
    assert fight.set("bo", "ablaze").do("bo", "extinguish").rolls("bo", "check") == []


@pytest.mark.parametrize("material", ["wood", "rope", "leather", "metal"])
@pytest.mark.parametrize("damage", [9, 10])
def test_held_items_other_than_metal_catch_at_ten(material, damage):
    fight = lit(damage, weapons=[{"id": "thing", "damage": "1d", "material": material}])
    assert fight.bo["holding"] == ["thing"]
    assert bool(fight.next_round().bo["holding"]) is (material == "metal" or damage == 9)


def test_the_unconscious_go_on_burning():
    fight = Duel(turns="ordered").set("bo", "unconscious").set("bo", "ablaze")
    assert fight.do("ana", "pass", bo_damage=4).bo["hp"] == 7
