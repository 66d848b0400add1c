import pytest

from tests.rulesets.three_d6.duel import PSYCHIC, Duel

SWORD = {"id": "sword", "damage": "1d+2", "type": "cutting", "skill": 14}
BOW = {"id": "bow", "damage": "1d", "type": "impaling", "skill": 15, "range": 200}


def hit(fight):
    return bool(fight.rolls("ana", "damage"))


@pytest.mark.parametrize(
    ("dx", "roll", "hits"),
    [(12, 12, True), (12, 13, False), (1, 4, True), (1, 5, False), (20, 16, True), (20, 17, False)],
)
def test_a_roll_succeeds_at_or_under_its_level_but_for_the_extremes(dx, roll, hits):
    assert hit(Duel({"dx": dx}).do("ana", "strike", "bo", ana_attack=roll)) is hits


@pytest.mark.parametrize(("dx", "highest"), [(10, 4), (14, 4), (15, 5), (16, 6), (25, 6)])
def test_a_critical_hit_allows_no_defence(dx, highest):
    assert not Duel({"dx": dx}).begin("ana", "strike", "bo", ana_attack=highest).offered()
    assert Duel({"dx": dx}).begin("ana", "strike", "bo", ana_attack=highest + 1).offered()


def test_a_critical_hit_goes_by_the_level_after_penalties():
    assert Duel({"dx": 16}).begin("ana", "grapple", "bo", part="neck", ana_attack=5).offered()


def test_a_table_can_do_without_critical_hits():
    assert Duel(critical_hits=False).begin("ana", "strike", "bo", ana_attack=3).offered()


@pytest.mark.parametrize(("ht", "first"), [(12, "ana"), (13, "bo")])
def test_the_highest_dx_plus_ht_goes_first(ht, first):
    assert Duel(bo={"ht": ht}, turns="ordered").state["turn"] == first


@pytest.mark.parametrize(("posture", "level"), [("kneeling", 10), ("prone", 8)])
def test_posture_hinders_an_attack(posture, level):
    assert Duel().set("ana", posture).do("ana", "strike", "bo").level("ana", "attack") == level


@pytest.mark.parametrize(
    ("part", "level"), [("torso", 12), ("neck", 7), ("left_leg", 10), ("right_hand", 8)]
)
def test_a_strike_at_a_part_has_its_whole_penalty(part, level):
    assert Duel().do("ana", "strike", "bo", part=part).level("ana", "attack") == level


@pytest.mark.parametrize(("attack", "level", "dice"), [(None, 15, "1d6-3"), ("kick", 11, "1d6-2")])
def test_a_punch_is_thrust_less_one_and_a_kick_is_thrust_at_a_penalty(attack, level, dice):
    fight = Duel({"skills": {"boxing": 15, "karate": 13}}).do("ana", "strike", "bo", attack=attack)
    assert (fight.level("ana", "attack"), fight.dice("ana")) == (level, dice)


@pytest.mark.parametrize(("skill", "level"), [(14, 14), ("Two-Handed Sword", 17), (None, 12)])
def test_a_weapon_is_used_at_its_level_or_its_skill_or_dx(skill, level):
    fight = Duel({"weapons": [SWORD | {"skill": skill}], "skills": {"two_handed_sword": 17}})
    assert fight.do("ana", "strike", "bo", weapon="sword").level("ana", "attack") == level


def test_a_weapon_reaches_as_far_as_its_sheet_says():
    spear = {"weapons": [SWORD | {"reach": 2}]}
    assert hit(Duel(spear, at=(2, 0)).do("ana", "strike", "bo", weapon="sword"))
    Duel(spear, at=(3, 0)).refuses("reaches 2", "ana", "strike", "bo", weapon="sword")
    Duel(spear, at=(2, 0)).refuses("reaches 1", "ana", "strike", "bo", attack="punch")


@pytest.mark.parametrize(
    ("yards", "level"), [(2, 15), (3, 14), (4, 13), (10, 11), (11, 10), (20, 9), (21, 8), (200, 3)]
)
def test_a_shot_is_harder_from_afar(yards, level):
    fight = Duel({"weapons": [BOW]}, at=(yards, 0)).do("ana", "strike", "bo", weapon="bow")
    assert fight.level("ana", "attack") == level


def test_a_shot_goes_no_further_than_its_range():
    Duel({"weapons": [BOW]}, at=(201, 0)).refuses("200", "ana", "strike", "bo", weapon="bow")


def test_a_shot_can_only_be_dodged_or_blocked():
    fight = Duel({"weapons": [BOW]}, {"block": 9}).begin("ana", "strike", "bo", weapon="bow")
    assert fight.offered() == {"dodge", "block left_arm", "block right_arm"}


def test_a_weapon_that_is_put_away_must_be_picked_up_first():
    fight = Duel({"weapons": [SWORD | {"in_hand": False}]})
    fight.refuses("not holding", "ana", "strike", "bo", weapon="sword")
    assert hit(fight.do("ana", "pick_up", item="sword").do("ana", "strike", "bo", weapon="sword"))


def test_a_strangers_weapon_is_used_at_dx_less_four():
    fight = Duel({"weapons": [SWORD]}).do("ana", "drop", item="sword")
    fight.do("bo", "pick_up", item="sword").do("bo", "strike", "ana", weapon="sword")
    assert (fight.level("bo", "attack"), fight.dice("bo")) == (8, "1d6+2")


def test_a_natural_weapon_is_an_attack_and_no_item():
    bite = SWORD | {"id": "bite", "natural": True}
    fight = Duel({"weapons": [bite], "missing_parts": ["left_arm", "right_arm"]})
    assert fight.ana["holding"] == []
    assert fight.do("ana", "strike", "bo", attack="bite").dice("ana") == "1d6+2"
    fight.refuses("no arm", "ana", "strike", "bo")
    fight.refuses("no attack called", "ana", "strike", "bo", attack="claw")


@pytest.mark.parametrize(("kind", "hp"), [("crushing", 10), ("piercing", 9)])
def test_only_a_crushing_strike_can_do_no_damage(kind, hp):
    fight = Duel({"weapons": [SWORD | {"damage": "1d-3", "type": kind}]})
    assert fight.do("ana", "strike", "bo", weapon="sword", ana_damage=1).bo["hp"] == hp


@pytest.mark.parametrize(("posture", "move"), [("standing", 6), ("kneeling", 2), ("prone", 1)])
def test_a_move_is_as_long_as_the_posture_allows(posture, move):
    fight = Duel().set("ana", posture)
    fight.refuses(f"can move {move} ", "ana", "move", to=[0, move + 1])
    assert list(fight.do("ana", "move", to=[0, move]).ana["position"]) == [0, move]


@pytest.mark.parametrize(("damage", "move"), [(8, 5), (9, 3)])
def test_below_a_third_of_hp_move_is_halved_rounding_up(damage, move):
    fight = Duel({"hp": 12, "move": 5}).hurt("ana", damage)
    fight.refuses(f"can move {move} ", "ana", "move", to=[0, move + 1])


def test_standing_up_takes_two_actions():
    fight = Duel().set("ana", "prone")
    assert fight.do("ana", "stand").ana["conditions"] == ["kneeling"]
    assert fight.do("ana", "stand").ana["conditions"] == []
    assert fight.ana["actions_left"] == 18


def test_telekinesis_needs_the_power_and_the_range():
    Duel().refuses("no telekinesis", "ana", "shove", "bo", using="telekinesis")
    Duel(PSYCHIC, at=(11, 0)).refuses(
        "11 squares away, and ana reaches 10", "ana", "shove", "bo", using="telekinesis"
    )
    assert hit(Duel(PSYCHIC, at=(10, 0)).do("ana", "shove", "bo", using="telekinesis"))


def test_a_strike_that_names_nothing_uses_the_first_item_in_hand_or_else_a_fist():
    fight = Duel({"weapons": [{"id": "club", "damage": "1d+1"}]}, {"hp": 50})
    assert fight.do("ana", "strike", "bo").dice("ana") == "1d6+1"
    assert fight.do("ana", "strike", "bo", attack="punch").dice("ana") == "1d6-3"
    assert fight.do("ana", "drop", item="club").do("ana", "strike", "bo").dice("ana") == "1d6-3"
