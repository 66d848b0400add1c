import pytest

from tests.rulesets.three_d6.duel import PSYCHIC, Duel

KNIFE = {"weapons": [{"id": "knife", "damage": "1d"}]}


def in_mind_grip(part="torso", **bo):
    return Duel(PSYCHIC, bo).grab(part, "telekinesis")


@pytest.mark.parametrize(
    ("part", "level"),
    [("torso", 14), ("neck", 11), ("left_arm", 13), ("right_leg", 13), ("left_foot", 12)],
)
def test_a_grab_uses_the_best_grappling_skill_at_half_the_penalty(part, level):
    fight = Duel({"skills": {"wrestling": 13, "judo": 14, "karate": 18}}).grab(part)
    assert fight.level("ana", "attack") == level


def test_telekinesis_moves_nobody_and_leaves_its_user_free():
    fight = in_mind_grip()
    assert (list(fight.ana["position"]), fight.ana["conditions"]) == ([0, 0], ["grappling"])
    assert "retreat_parry left_arm" in fight.begin("bo", "strike", "ana").offered()


@pytest.mark.parametrize(("x", "holds"), [(-9, 1), (-10, 0)])
def test_a_telekinetic_hold_ends_beyond_its_range(x, holds):
    fight = Duel(PSYCHIC | {"move": 20}).grab(using="telekinesis").do("ana", "move", to=[x, 0])
    assert len(fight.state["holds"]) == holds


def test_a_bodily_grapple_takes_both_hands():
    Duel({"missing_parts": ["left_hand"]}).refuses("both hands", "ana", "grapple", "bo")
    fight = Duel(cy=(1, 1)).grab()
    for action in ("grapple", "strike", "shove"):
        fight.refuses("both hands", "ana", action, "cy")
    fight.refuses("move while in a hold with bo", "ana", "move", to=[0, 0])
    assert fight.do("ana", "strike", "cy", attack="kick").rolls("ana", "attack")


@pytest.mark.parametrize(("attack", "holding"), [(12, []), (13, ["knife"])])
def test_a_bodily_grapple_that_lands_drops_what_is_in_hand(attack, holding):
    assert Duel(KNIFE).do("ana", "grapple", "bo", ana_attack=attack).ana["holding"] == holding


def test_a_telekinetic_grapple_drops_nothing():
    assert Duel(KNIFE | PSYCHIC).grab(using="telekinesis").ana["holding"] == ["knife"]


def test_a_part_that_is_missing_cannot_be_attacked():
    fight = Duel(bo={"missing_parts": ["neck", "left_arm"]})
    fight.refuses("no neck", "ana", "grapple", "bo", part="neck")
    fight.refuses("no left hand", "ana", "strike", "bo", part="left_hand")
    fight.refuses("no neck", None, "damage", "bo", amount=1, part="neck")


@pytest.mark.parametrize(
    ("part", "fields", "level"),
    [
        ("torso", {"attack": "punch"}, 8),
        ("neck", {"attack": "punch"}, 12),
        ("right_arm", {"attack": "punch"}, 12),
        ("right_arm", {"weapon": "knife"}, 8),
        ("left_arm", {"weapon": "knife"}, 12),
    ],
)
def test_the_dx_penalty_is_for_the_held_part_unless_that_is_the_torso(part, fields, level):
    fight = in_mind_grip(part, **KNIFE).do("bo", "strike", "ana", **fields)
    assert fight.level("bo", "attack") == level


def test_the_held_may_come_closer_but_not_move_away():
    fight = Duel(PSYCHIC, at=(3, 0), cy=(4, 0)).grab("left_hand", "telekinesis")
    fight.refuses("move away", "bo", "move", to=[4, 0])
    assert list(fight.do("bo", "move", to=[2, 0]).bo["position"]) == [2, 0]


def test_the_held_grab_without_a_step_that_would_take_them_away():
    fight = Duel(PSYCHIC, at=(3, 0), cy=(4, 0)).grab(using="telekinesis").do("bo", "grapple", "cy")
    assert (fight.level("bo", "attack"), list(fight.bo["position"])) == (8, [3, 0])
    assert fight.state["combatants"]["cy"]["conditions"] == ["grappled"]


def test_a_failed_retreat_does_not_drag_a_held_attacker_along():
    fight = Duel(cy=(1, 0)).grab()
    fight.do("bo", "grapple", "cy", answer="retreat_dodge", bo_attack=7, cy_defense=16)
    assert {tuple(who["position"]) for who in fight.state["combatants"].values()} == {(1, 0)}
    assert len(fight.state["holds"]) == 2


@pytest.mark.parametrize(
    ("bo", "level"),
    [({}, 10), ({"dx": 15}, 11), ({"skills": {"wrestling": 18}}, 14), ({"st": None, "hp": 9}, 8)],
)
def test_a_takedown_is_resisted_by_the_best_trait_after_penalties(bo, level):
    assert in_mind_grip(**bo).do("ana", "takedown", "bo").level("bo", "contest") == level


@pytest.mark.parametrize(("roll", "ana", "bo"), [(8, False, True), (9, False, False), (10, 1, 0)])
def test_the_loser_of_a_bodily_takedown_falls(roll, ana, bo):
    fight = Duel().grab().do("ana", "takedown", "bo", ana_contest=roll, bo_contest=7)
    assert ("prone" in fight.ana["conditions"], "prone" in fight.bo["conditions"]) == (ana, bo)


def test_a_takedown_of_the_prone_can_still_be_lost():
    fight = Duel().grab().set("bo", "prone").do("ana", "takedown", "bo", ana_contest=10)
    assert "prone" in fight.ana["conditions"]


@pytest.mark.parametrize("skill", ["sumo", "Sumo Wrestling", "grappling"])
def test_a_grappling_skill_may_go_by_its_everyday_name(skill):
    assert Duel({"skills": {skill: 15}}).grab().level("ana", "attack") == 15


def test_a_telekinetic_takedown_risks_nothing():
    fight = in_mind_grip(st=50).do("ana", "takedown", "bo")
    assert (fight.ana["conditions"], fight.bo["conditions"]) == (["grappling"], ["grappled"])


@pytest.mark.parametrize("action", ["choke", "neck_snap", "wrench_limb", "arm_lock"])
def test_a_follow_up_needs_a_hold_on_its_part(action):
    in_mind_grip().refuses("needs a hold", "ana", action, "bo")


def test_a_wrench_needs_the_very_limb_that_it_names():
    in_mind_grip("left_arm").refuses("needs a hold", "ana", "wrench_limb", "bo", part="right_arm")


def test_a_bodily_neck_snap_is_st_less_four_for_swing_damage():
    fight = Duel({"st": 20}, {"hp": 40}).grab("neck").do("ana", "neck_snap", "bo", ana_damage=9)
    assert (fight.level("ana", "contest"), fight.level("bo", "contest")) == (16, 12)
    assert (fight.dice("ana"), fight.bo["hp"]) == ("3d6+2", 40 - 16)


def test_a_snap_that_ties_does_nothing():
    assert in_mind_grip("neck", st=26).do("ana", "neck_snap", "bo").bo["hp"] == 26


@pytest.mark.parametrize(
    ("kind", "lost"), [("natural", 24), ("rigid", 24), ("force_field", 24), ("flexible", 30)]
)
def test_all_armour_but_the_flexible_protects_from_a_snap(kind, lost):
    fight = in_mind_grip("neck", hp=90, armor=[{"dr": 4, "kind": kind}])
    assert fight.do("ana", "neck_snap", "bo", ana_damage=18).bo["hp"] == 90 - lost


def choked(**bo):
    """By a margin of 2, for 3 HP."""
    return in_mind_grip("neck", st=30, **bo).do("ana", "choke", "bo")


def test_a_bodily_choke_is_plain_st_against_the_better_of_st_and_ht():
    fight = Duel({"st": 15}).grab("neck").do("ana", "choke", "bo")
    assert (fight.bo["hp"], fight.bo["conditions"]) == (6, ["choked", "shock", "suffocating"])


def test_past_zero_fp_suffocation_costs_hp_and_needs_will():
    fight = choked(fp=2, will=14).next_round()
    assert fight.rolls("bo", "consciousness") == []
    fight.next_round(bo_consciousness=14)
    assert (fight.bo["fp"], fight.bo["hp"]) == (0, 27)
    assert "unconscious" not in fight.bo["conditions"]
    fight.next_round(bo_consciousness=15)
    assert (fight.bo["fp"], fight.bo["hp"]) == (-1, 26)
    assert "unconscious" in fight.bo["conditions"]
    assert fight.next_round().bo["hp"] == 25


def test_240_turns_without_air_kill():
    fight = choked(fp=1000)
    for _ in range(239):
        fight.send({"action": "end_round"})
    assert "dead" not in fight.bo["conditions"]
    assert fight.next_round().bo["conditions"] == ["choked", "dead", "prone"]
    assert fight.next_round().bo["fp"] == 760


def test_a_breath_starts_the_count_again():
    fight = Duel(PSYCHIC, {"st": 30}, suffocation_turns=2)
    for _ in range(2):
        fight.grab("neck", "telekinesis").do("ana", "choke", "bo").next_round()
        fight.do(None, "clear_condition", "bo", condition="suffocating")
    assert fight.bo["conditions"] == ["shock"]


def test_a_thing_with_no_fp_is_hurt_by_a_choke_but_does_not_suffocate():
    fight = choked(fp=None).next_round()
    assert (fight.bo["hp"], fight.bo["conditions"]) == (27, ["grappled", "shock"])


def pinned():
    return Duel(cy=(1, 1)).grab().set("bo", "prone").do("ana", "pin", "bo", ana_contest=6)


def test_a_pin_needs_a_prone_victim_and_a_win():
    fight = Duel().grab()
    fight.refuses("prone", "ana", "pin", "bo")
    assert "pinned" not in fight.set("bo", "prone").do("ana", "pin", "bo").bo["conditions"]
    assert "pinned" in pinned().bo["conditions"]


def test_the_pinned_can_only_struggle():
    fight = pinned()
    assert {o["command"]["action"] for o in fight.options("bo")} == {"break_free", "pass"}
    assert not fight.begin("cy", "strike", "bo").offered()


def test_a_pin_ends_when_the_game_master_stands_the_victim_up():
    assert pinned().set("bo", "standing").state["holds"] == []


def test_breaking_free_faces_five_more_ten_for_a_pin_and_plain_telekinetic_st():
    for fight, level in ((Duel().grab(), 15), (pinned(), 20), (in_mind_grip(), 32)):
        fight.do("bo", "break_free", "ana")
        assert (fight.level("ana", "contest"), fight.level("bo", "contest")) == (level, 10)


def test_telekinesis_can_pry_a_hold_open():
    fight = Duel(bo=PSYCHIC).grab().do("bo", "break_free", "ana", using="telekinesis")
    assert (fight.level("bo", "contest"), fight.state["holds"]) == (32, [])


@pytest.mark.parametrize(("defense", "state"), [(9, "grappled"), (10, "locked")])
def test_an_arm_lock_is_an_attack_that_can_be_defended(defense, state):
    fight = Duel().grab("left_arm").do("ana", "arm_lock", "bo", answer="dodge", bo_defense=defense)
    assert fight.bo["conditions"] == [state]


def test_a_locked_arm_cannot_strike():
    fight = Duel(bo=KNIFE).grab("right_arm").do("ana", "arm_lock", "bo")
    fight.refuses("in a lock", "bo", "strike", "ana", weapon="knife")
