import pytest

from tests.rulesets.three_d6.duel import Duel

ARMED = {"weapons": [{"id": "sword", "damage": "1d"}, {"id": "knife", "damage": "1d"}]}


@pytest.mark.parametrize(
    ("kind", "part", "injury"),
    [
        ("crushing", "torso", 5),
        ("crushing", "neck", 7),
        ("burning", "neck", 5),
        ("cutting", "torso", 7),
        ("cutting", "neck", 10),
        ("impaling", "torso", 10),
        ("impaling", "left_arm", 5),
        ("piercing", "torso", 5),
    ],
)
def test_injury_is_damage_less_dr_times_the_multiplier_rounded_down(kind, part, injury):
    fight = Duel(bo={"hp": 50, "armor": [{"dr": 2, "kind": "flexible"}]})
    assert fight.hurt("bo", 7, type=kind, part=part).bo["hp"] == 50 - injury


@pytest.mark.parametrize(("part", "hp"), [("torso", 10), ("left_leg", 7)])
def test_armour_covers_only_its_parts(part, hp):
    fight = Duel(bo={"armor": [{"dr": 4, "kind": "rigid", "parts": ["torso"]}]})
    assert fight.hurt("bo", 3, part=part).bo["hp"] == hp


@pytest.mark.parametrize(
    ("part", "damage", "injury", "cripples"),
    [
        ("left_arm", 6, 6, False),
        ("left_arm", 7, 7, True),
        ("right_leg", 99, 7, True),
        ("left_hand", 4, 4, False),
        ("left_foot", 99, 5, True),
    ],
)
def test_a_crippling_is_a_major_wound_and_the_rest_is_lost(part, damage, injury, cripples):
    fight = Duel(bo={"hp": 12}).hurt("bo", damage, part=part)
    assert (fight.bo["hp"], bool(fight.rolls("bo", "knockdown"))) == (12 - injury, cripples)


@pytest.mark.parametrize(("part", "kept"), [("right_hand", "knife"), ("left_arm", "sword")])
def test_a_crippled_arm_drops_its_item_and_takes_no_other(part, kept):
    fight = Duel(bo=ARMED).hurt("bo", 6, part=part)
    assert fight.bo["holding"] == [kept]
    fight.refuses("no hand", "bo", "pick_up", item="knife" if kept == "sword" else "sword")


def test_a_crippled_arm_lets_go_and_neither_grapples_nor_parries():
    fight = Duel().grab().hurt("ana", 6, part="left_arm")
    assert fight.state["holds"] == []
    fight.refuses("both hands", "ana", "grapple", "bo")
    assert {o for o in fight.begin("bo", "strike", "ana").offered() if "arm" in o} == {
        *("parry right_arm", "retreat_parry right_arm")
    }


def test_a_crippled_leg_fells_and_bears_no_weight_until_all_is_healed():
    fight = Duel().hurt("bo", 4, part="left_foot")
    assert fight.bo["conditions"] == ["crippled_left_foot", "prone", "shock"]
    fight.do("bo", "stand").refuses("crippled", "bo", "stand")
    fight.refuses("sound legs", "bo", "strike", "ana", attack="kick")
    fight.do(None, "heal", "bo", amount=3).refuses("crippled", "bo", "stand")
    assert fight.do(None, "heal", "bo", amount=1).do("bo", "stand").bo["conditions"] == ["shock"]


def attack_level(fight):
    return fight.do("bo", "shove", "ana", bo_attack=18).level("bo", "attack")


@pytest.mark.parametrize(("wounds", "level"), [([1], 11), ([2, 1], 9), ([4], 8), ([3, 2], 8)])
def test_shock_is_one_a_point_up_to_four_for_one_turn(wounds, level):
    fight = Duel({"attacks": 1}, {"hp": 30, "attacks": 2}, turns="ordered")
    for amount in wounds:
        fight.hurt("bo", amount)
    fight.do("ana", "pass")
    assert [attack_level(fight), attack_level(fight)] == [level, level]
    assert attack_level(fight.do("ana", "pass")) == 12


def test_shock_in_mid_turn_waits_for_the_next():
    fight = Duel(bo={"attacks": 2}, turns="ordered", order=["bo", "ana"])
    attack_level(fight)
    assert attack_level(fight.hurt("bo", 2)) == 12
    assert attack_level(fight.do("ana", "pass")) == 10


def test_with_free_turns_shock_falls_on_this_round_or_else_the_next():
    fight = Duel().hurt("bo", 2)
    assert [attack_level(fight), attack_level(fight.next_round())] == [10, 12]
    assert attack_level(Duel().hurt("bo", 2).next_round()) == 10
    assert attack_level(Duel().hurt("bo", 2).next_round().next_round()) == 12


def test_with_free_turns_a_new_wound_does_not_keep_old_shock_alive():
    assert attack_level(Duel().hurt("bo", 2).next_round().hurt("bo", 1).next_round()) == 11


def test_with_free_turns_the_shock_of_flames_is_for_the_round_that_they_start():
    fight = Duel().set("bo", "burning").next_round(bo_damage=6).next_round(bo_damage=5)
    assert attack_level(fight) == 12 - 2 - 1


@pytest.mark.parametrize(
    ("roll", "conditions"),
    [
        (12, ["shock"]),
        (13, ["prone", "shock", "stunned"]),
        (16, ["prone", "shock", "stunned"]),
        (17, ["prone", "unconscious"]),
    ],
)
def test_a_failed_knockdown_roll_stuns_fells_and_disarms_and_by_five_knocks_out(roll, conditions):
    fight = Duel(bo=ARMED).hurt("bo", 6, bo_knockdown=roll)
    assert (fight.bo["conditions"], bool(fight.bo["holding"])) == (conditions, roll == 12)


@pytest.mark.parametrize(("roll", "stunned"), [(12, False), (13, True)])
def test_the_stunned_lose_a_turn_and_roll_to_recover_as_it_ends(roll, stunned):
    fight = Duel(turns="ordered").set("bo", "stunned").do("ana", "pass", bo_recovery=roll)
    assert (fight.state["turn"], "stunned" in fight.bo["conditions"]) == ("ana", stunned)


@pytest.mark.parametrize(
    ("hp", "levels"), [(1, []), (0, [12]), (-9, [12]), (-10, [11]), (-30, [9])]
)
def test_consciousness_is_harder_for_each_full_multiple_below_zero(hp, levels):
    fight = Duel().hurt("bo", 10 - hp).next_round()
    assert [roll["level"] for roll in fight.rolls("bo", "consciousness")] == levels


@pytest.mark.parametrize(("amount", "awake"), [(2, False), (3, True)])
def test_healing_above_zero_wakes(amount, awake):
    fight = Duel().hurt("bo", 12, bo_knockdown=18).do(None, "heal", "bo", amount=amount)
    assert ("unconscious" not in fight.bo["conditions"]) is awake
