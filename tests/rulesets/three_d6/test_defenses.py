import pytest

from tests.rulesets.three_d6.duel import PSYCHIC, Duel

ALL_ROUND = {"parry": 10, "block": 11, "skills": {"acrobatics": 13}}


def level_of(fight, answer, **fields):
    return fight.do("cy", "strike", "bo", answer=answer, **fields).level("bo", "defense")


def guard(ana=(), **sheet):
    """Cy attacks Bo, whose dodge is 9, parry 10 and block 11."""
    return Duel(ana, ALL_ROUND | sheet, cy=(1, 1))


@pytest.mark.parametrize(("roll", "hit"), [(9, False), (10, True)])
def test_a_defence_that_succeeds_stops_the_attack(roll, hit):
    fight = Duel().do("ana", "strike", "bo", answer="dodge", bo_defense=roll)
    assert bool(fight.rolls("ana", "damage")) is hit


@pytest.mark.parametrize(
    ("answer", "level"),
    [
        *{"dodge": 9, "parry": 10, "block": 11, "acrobatic_dodge": 11}.items(),
        *{"retreat_dodge": 12, "retreat_parry": 11, "retreat_block": 12}.items(),
    ],
)
def test_each_defence_has_its_level_and_db_adds_to_all(answer, level):
    assert level_of(guard(), answer) == level
    assert level_of(guard(db=3), answer) == level + 3


@pytest.mark.parametrize(("check", "level"), [(13, 11), (14, 7)])
def test_an_acrobatic_dodge_gains_or_loses_two(check, level):
    assert level_of(guard(), "acrobatic_dodge", bo_check=check) == level


def test_a_block_and_an_acrobatic_dodge_must_be_on_the_sheet():
    offered = Duel().begin("ana", "strike", "bo").offered()
    assert {answer.split()[0] for answer in offered} == {
        *("dodge", "parry", "retreat_dodge", "retreat_parry")
    }


@pytest.mark.parametrize(
    ("skills", "level"), [({}, 9), ({"judo": 15}, 10), ({"sword": 16}, 11), ({"cooking": 18}, 9)]
)
def test_parry_follows_from_the_best_combat_skill(skills, level):
    assert level_of(guard(parry=None, skills=skills), "parry") == level


@pytest.mark.parametrize(
    ("weapon", "level"), [({}, 12), ({"parry": 14}, 14), ({"parry": None}, 10), ({"range": 9}, 10)]
)
def test_a_bare_parry_uses_the_best_weapon_that_can(weapon, level):
    weapons = [{"id": "staff", "damage": "1d", "skill": 18} | weapon]
    assert level_of(guard(weapons=weapons), "parry") == level


@pytest.mark.parametrize(("condition", "level"), [("stunned", 5), ("prone", 6), ("kneeling", 7)])
def test_stun_and_posture_hinder_a_defence(condition, level):
    assert level_of(guard().set("bo", condition), "dodge") == level


@pytest.mark.parametrize(("damage", "dodge"), [(8, 9), (9, 5)])
def test_below_a_third_of_hp_only_dodge_is_halved_and_shock_never_counts(damage, dodge):
    assert level_of(guard(hp=12).hurt("bo", damage), "dodge") == dodge
    assert level_of(guard(hp=12).hurt("bo", damage), "parry") == 10


def test_a_retreat_is_one_step_back_once_a_round():
    fight = Duel(bo={"hp": 50}, cy=(2, 1)).do("ana", "strike", "bo", answer="retreat_dodge")
    assert list(fight.bo["position"]) == [2, 0]
    assert "retreat_dodge" not in fight.begin("cy", "strike", "bo").offered()
    fight.act("bo", "decline")
    assert "retreat_dodge" in fight.next_round().begin("cy", "strike", "bo").offered()


def test_nobody_retreats_into_a_wall():
    assert "retreat_dodge" not in Duel(obstacles=[[2, 0]]).begin("ana", "strike", "bo").offered()


@pytest.mark.parametrize(("answer", "level"), [("parry", 6), ("block", 7), ("retreat_parry", 7)])
def test_a_parry_or_block_must_first_notice_an_invisible_attacker(answer, level):
    def attacked(check):
        fight = Duel(PSYCHIC, ALL_ROUND | {"per": 13})
        return fight.do("ana", "grapple", "bo", using="telekinesis", answer=answer, bo_check=check)

    assert attacked(11).level("bo", "defense") == level
    assert attacked(12).rolls("bo", "defense") == []
    assert "grappled" in attacked(12).bo["conditions"]


@pytest.mark.parametrize(("answer", "level"), [("dodge", 8), ("parry", 8), ("block", 9)])
def test_a_torso_hold_hinders_every_defence_and_two_do_not_stack(answer, level):
    assert level_of(guard().grab(), answer) == level
    fight = guard(PSYCHIC).grab(using="telekinesis").do("cy", "grapple", "bo")
    fight.do("ana", "strike", "bo", answer=answer)
    assert fight.level("bo", "defense") == level


@pytest.mark.parametrize("part", ["left_arm", "left_hand"])
def test_a_held_limb_cannot_parry_or_block_and_the_rest_is_unhindered(part):
    offered = guard().grab(part).begin("cy", "strike", "bo").offered()
    assert offered == {"dodge", "parry right_arm", "parry right_hand", "block right_arm"}
    assert level_of(guard().grab(part), "parry") == 10
    assert level_of(guard().grab(part), "dodge") == 9


@pytest.mark.parametrize(("action", "level"), [("parry", 10), ("retreat_parry", 11)])
@pytest.mark.parametrize("part", ["left_arm", "right_arm", "left_hand", "right_hand"])
def test_a_parry_may_name_either_arm_or_its_hand(action, level, part):
    assert level_of(guard(), {"action": action, "part": part}) == level


def test_a_leg_does_not_parry():
    guard().begin("cy", "strike", "bo").refuses("sound arm", "bo", "parry", part="left_leg")


def test_a_weapon_with_no_skill_of_its_own_parries_as_the_sheet_says():
    assert level_of(guard(parry=7, weapons=[{"id": "rod", "damage": "1d"}]), "parry") == 7


def test_a_refused_parry_names_who_holds_the_arm():
    fight = guard().grab("left_arm").begin("cy", "strike", "bo")
    fight.refuses("left arm: ana is holding it", "bo", "parry", part="left_arm")


@pytest.mark.parametrize(("answer", "level"), [("dodge", 5), ("parry", 6)])
def test_an_arm_lock_is_four_in_place_of_the_grapple_penalty(answer, level):
    fight = guard(PSYCHIC).grab(using="telekinesis").grab("left_arm", "telekinesis")
    assert level_of(fight.do("ana", "arm_lock", "bo"), answer) == level


def test_a_bodily_holder_can_only_dodge():
    assert guard().grab().begin("cy", "strike", "ana").offered() == {"dodge"}


@pytest.mark.parametrize("condition", ["unconscious", "paralyzed", "helpless", "dead"])
def test_the_defenceless_are_not_asked(condition):
    assert not Duel().set("bo", condition).begin("ana", "strike", "bo").offered()


@pytest.mark.parametrize("situation", ["behind", "unaware"])
def test_an_attack_that_is_not_seen_coming_allows_no_defence(situation):
    assert not Duel().begin("ana", "strike", "bo", situation=[situation]).offered()
