"""What version 2 corrects and adds. The cases in tests/scenarios/3d6/ show more of it."""

import pytest

from tests.rulesets.three_d6.duel import PLAIN, PSYCHIC, Duel
from tussle.events.validation import parse
from tussle.rulesets.three_d6 import RULESET, Sheet

SWORD = {"id": "sword", "damage": "1d", "type": "cutting"}
KNIFE = {"id": "knife", "damage": "1d"}
STAFF = {"id": "staff", "damage": "1d", "material": "wood"}
SHIELD = {"id": "shield", "damage": "1d", "parry": None, "db": 2, "block": 11}
ARMLESS = {"missing_parts": ["left_arm", "right_arm"]}


def story(fight):
    return " ".join(line["text"] for line in fight.timeline())


def harm(fight, cause):
    events = [event["data"] for event in fight.last if event["type"] == "damage"]
    return [(each["combatant"], each.get("by")) for each in events if each["cause"] == cause]


# Hands.


def test_a_crippled_arm_drops_only_what_is_in_it():
    fight = Duel(bo={"weapons": [SWORD, KNIFE]}).do("bo", "drop", item="sword")
    assert fight.hurt("bo", 6, part="right_arm").bo["holding"] == ["knife"]


def test_a_third_arm_keeps_its_weapon_and_fights_while_the_others_hold():
    fight = Duel({"arms": 3, "weapons": [SWORD]}).grab()
    assert (
        fight.do("ana", "strike", "bo", weapon="sword", ana_attack=17).level("ana", "attack") == 12
    )
    fight.refuses("move while in a hold with bo", "ana", "move", to=[5, 0])
    assert fight.begin("bo", "strike", "ana").offered() == {
        "dodge",
        "parry right_arm",
        "parry right_hand",
    }


def test_a_bare_extra_arm_parries_and_only_the_hold_of_a_crippled_arm_ends():
    fight = Duel({"arms": 4}, cy=(0, 1)).grab()
    assert fight.do("bo", "strike", "ana", answer="parry").level("ana", "defense") == 9
    fight.do("ana", "grapple", "cy").hurt("ana", 6, part="left_arm")
    assert [hold["held"] for hold in fight.state["holds"]] == ["cy"]


def test_a_constrictor_holds_one_victim_with_no_arms():
    Duel(ARMLESS).refuses("both hands", "ana", "grapple", "bo")
    fight = Duel(ARMLESS | {"traits": ["constrictor"]}, cy=(1, 1)).grab()
    fight.refuses("coiled", "ana", "grapple", "cy")
    fight.refuses("move while in a hold with bo", "ana", "move", to=[5, 0])


def test_a_shield_blocks_with_its_own_arm():
    fight = Duel(bo={"weapons": [SWORD, SHIELD]})
    assert fight.do("ana", "strike", "bo", answer="block").level("bo", "defense") == 13
    fight.grab("left_arm").begin("ana", "strike", "bo", attack="kick")
    assert not any("block" in answer for answer in fight.offered())


# Steps.


@pytest.mark.parametrize("action", ["strike", "grapple", "shove"])
@pytest.mark.parametrize(
    ("dx", "yards", "level"), [(16, 1, 16), (12, 2, 8), (13, 6, 9), (14, 2, 9)]
)
def test_a_step_is_free_and_a_charge_is_at_minus_four_and_nine_at_most(action, dx, yards, level):
    fight = Duel({"dx": dx}, at=(yards + 1, 0))
    offered = [option["command"] for option in fight.options("ana")]
    assert any(c["action"] == action and c.get("to") == [yards, 0] for c in offered)
    assert fight.do("ana", action, "bo", to=[yards, 0]).level("ana", "attack") == level


def test_a_step_must_be_a_legal_move_that_ends_within_reach():
    Duel(at=(8, 0)).refuses("can move 6", "ana", "strike", "bo", to=[7, 0])
    Duel(at=(8, 0)).refuses("2 squares away", "ana", "strike", "bo", to=[6, 0])
    Duel(cy=(-2, 0)).do("bo", "grapple", "ana").refuses("held", "ana", "strike", "cy", to=[-1, 0])


def test_a_charge_that_is_offered_goes_round_a_wall():
    fight = Duel(at=(3, 0), obstacles=[[1, 0], [2, 0]])
    charges = [o["command"] for o in fight.options("ana") if o["command"]["action"] == "shove"]
    assert [command["to"] for command in charges] in ([[2, 1]], [[2, -1]])


def test_without_legs_a_move_is_a_yard_unless_the_sheet_gives_one():
    legless = {"missing_parts": ["left_leg", "right_leg"]}
    Duel(legless).do("ana", "move", to=[0, 1]).refuses("can move 1", "ana", "move", to=[0, 3])
    assert Duel(legless | {"move": 4}).do("ana", "move", to=[0, 4]).ana["position"] == [0, 4]


# The helpless and the stunned.


@pytest.mark.parametrize("condition", ["unconscious", "dead", "paralyzed", "helpless"])
def test_the_helpless_are_grappled_felled_and_pinned_with_no_roll(condition):
    fight = Duel(bo={"st": 30}).set("bo", condition)
    for action in ("grapple", "takedown", "pin"):
        assert "roll" not in [event["type"] for event in fight.do("ana", action, "bo").last]
    assert {"pinned", "prone"} <= set(fight.bo["conditions"])


@pytest.mark.parametrize(("condition", "level"), [("stunned", 30), ("paralyzed", 12)])
@pytest.mark.parametrize("action", ["choke", "neck_snap"])
def test_the_helpless_resist_with_ht_alone(action, condition, level):
    fight = Duel(bo={"st": 30}).grab("neck").set("bo", condition)
    assert fight.do("ana", action, "bo").level("bo", "contest") == level


def test_the_paralysed_cannot_keep_their_balance():
    fight = Duel().set("bo", "paralyzed").do("ana", "shove", "bo", ana_damage=6)
    assert ("prone" in fight.bo["conditions"], fight.rolls("bo", "balance")) == (True, [])


def test_the_stunned_neither_retreat_nor_tumble():
    fight = (
        Duel(bo={"skills": {"acrobatics": 14}}).set("bo", "stunned").begin("ana", "strike", "bo")
    )
    assert {answer.split()[0] for answer in fight.offered()} == {"dodge", "parry"}


# Waking.


@pytest.mark.parametrize(("injury", "wakes"), [(9, True), (10, False)])
def test_someone_knocked_out_wakes_in_time_if_above_zero(injury, wakes):
    fight = Duel(knockout_rounds=2).hurt("bo", injury, bo_knockdown=17)
    assert "unconscious" in fight.next_round().bo["conditions"]
    assert ("unconscious" not in fight.next_round().bo["conditions"]) is wakes


def test_a_knockout_after_the_victims_turn_still_costs_a_turn():
    fight = Duel(cy=(5, 5), turns="ordered", order=["bo", "ana", "cy"], knockout_rounds=1)
    fight.do("bo", "pass").hurt("bo", 6, bo_knockdown=17)
    assert "unconscious" in fight.next_round().bo["conditions"]
    assert "unconscious" not in fight.next_round().bo["conditions"]


def test_nobody_comes_round_while_being_choked():
    fight = Duel(knockout_rounds=1).grab("neck").do("ana", "choke", "bo", bo_contest=11)
    fight.set("bo", "unconscious").next_round().do(None, "heal", "bo", amount=10)
    assert "unconscious" in fight.bo["conditions"]
    assert fight.do("ana", "release", "bo").next_round().bo["conditions"] == ["prone"]


@pytest.mark.parametrize(("hp", "dead"), [(-49, False), (-50, True)])
def test_a_correction_kills_only_where_death_is_certain(hp, dead):
    fight = Duel().do(None, "correct", "bo", author="a", reason="r", pools={"hp": hp})
    assert ("dead" in fight.bo["conditions"]) is dead


# Fire.


def test_a_neighbour_within_a_yard_shares_the_work_of_putting_out_a_blaze():
    fight = Duel(cy=(3, 0)).set("bo", "ablaze")
    fight.refuses("2 squares away", "cy", "extinguish", "bo")
    fight.do("ana", "extinguish", "bo").do("bo", "extinguish").do("ana", "extinguish", "bo")
    assert (fight.level("ana", "check"), fight.bo["conditions"]) == (12, [])


def test_a_burning_staff_serves_for_one_more_turn():
    fight = Duel(bo={"hp": 40, "weapons": [STAFF]}, turns="ordered", order=["ana", "bo"])
    assert fight.hurt("bo", 10, type="burning").do("ana", "pass").bo["holding"] == ["staff"]
    assert (fight.do("bo", "pass").bo["holding"], fight.state["ground"]) == ([], [])


def test_a_burning_staff_burns_up_on_the_ground_and_does_not_light_the_next_item():
    club = STAFF | {"id": "club", "in_hand": False}
    fight = Duel(bo={"hp": 40, "weapons": [STAFF, club]}).hurt("bo", 10, type="burning")
    fight.do("bo", "drop", item="staff").do("bo", "pick_up", item="club").next_round()
    assert (fight.bo["holding"], len(fight.state["ground"])) == (["club"], 0)


# The sheet.


@pytest.mark.parametrize(("speed", "first"), [(6, "ana"), (6.25, "bo")])
def test_speed_sets_the_order(speed, first):
    assert Duel(bo={"speed": speed}, turns="ordered").state["turn"] == first


@pytest.mark.parametrize("action", ["strike", "grapple", "shove"])
def test_size_is_added_to_rolls_to_hit(action):
    assert Duel(bo={"size": -4}).do("ana", action, "bo").level("ana", "attack") == 8


@pytest.mark.parametrize(("roll", "conditions"), [(15, []), (16, ["prone", "stunned"])])
def test_a_high_pain_threshold_feels_no_shock_and_adds_three_to_knockdown(roll, conditions):
    fight = Duel(bo={"traits": ["high_pain_threshold"]}).hurt("bo", 6, bo_knockdown=roll)
    assert fight.bo["conditions"] == conditions


def test_what_does_not_breathe_is_hurt_by_a_choke_but_never_suffocates():
    fight = Duel(bo={"traits": ["no_breath"]}).grab("neck").do("ana", "choke", "bo", bo_contest=11)
    assert (fight.next_round().bo["hp"], fight.bo["fp"]) == (7, 12)


def test_an_attack_that_does_not_wound_still_knocks_back():
    fight = Duel({"weapons": [{"id": "gust", "damage": "1dx4", "wounds": False}]})
    fight.do("ana", "strike", "bo", ana_damage=4)
    assert (fight.bo["hp"], fight.bo["position"]) == (10, [3, 0])


def test_a_punch_keeps_the_multiplier_of_thrust():
    assert Duel({"thrust": "1dx2"}).do("ana", "strike", "bo", ana_damage=3).bo["hp"] == 5


@pytest.mark.parametrize(
    ("more", "warned"),
    [({}, True), ({"traits": ["constrictor"]}, False), ({"weapons": [KNIFE]}, False)],
)
def test_a_fighter_with_no_attack_is_warned_of(more, warned):
    limbless = {"missing_parts": ["left_arm", "right_arm", "left_leg", "right_leg"]}
    assert bool(RULESET.warnings(parse(Sheet, PLAIN | limbless | more))) is warned


# House rules.


@pytest.mark.parametrize(
    ("hp", "injury", "shock"), [(19, 3, 3), (20, 3, 1), (60, 11, 1), (60, 12, 2)]
)
def test_scaled_shock_goes_by_tenths_of_hp_from_twenty_up(hp, injury, shock):
    assert Duel(bo={"hp": hp}, scaled_shock=True).hurt("bo", injury).bo["marks"]["shock"] == shock


@pytest.mark.parametrize(
    ("fp", "on", "dodge", "move"), [(4, True, 9, 6), (3, True, 5, 3), (3, False, 9, 6)]
)
def test_tiredness_halves_dodge_and_move_below_a_third_of_fp(fp, on, dodge, move):
    fight = Duel(tired_halves=on).do(
        None, "correct", "bo", author="a", reason="r", pools={"fp": fp}
    )
    assert (
        fight.do("ana", "strike", "bo", answer="dodge", ana_damage=1).level("bo", "defense")
        == dodge
    )
    fight.refuses(f"can move {move} ", "bo", "move", to=[9, 0])


@pytest.mark.parametrize(
    ("armor", "kind", "damage", "injury"),
    [
        *(("flexible", "crushing", damage, injury) for damage, injury in ((4, 0), (5, 1), (13, 1))),
        *(("flexible", "impaling", damage, injury) for damage, injury in ((9, 0), (10, 1))),
        ("rigid", "crushing", 10, 0),
    ],
)
def test_blunt_trauma_comes_of_a_blow_that_flexible_armour_stops(armor, kind, damage, injury):
    fight = Duel(bo={"armor": [{"dr": 12, "kind": armor}]}, blunt_trauma=True)
    assert fight.hurt("bo", damage, type=kind).bo["hp"] == 10 - injury


@pytest.mark.parametrize(("dr", "on", "x"), [(8, True, 2), (7, True, 1), (8, False, 1)])
def test_only_a_cut_that_armour_stops_knocks_back(dr, on, x):
    axe = SWORD | {"damage": "2d"}
    fight = Duel({"weapons": [axe]}, {"armor": [{"dr": dr}]}, cutting_knockback=on)
    assert fight.do("ana", "strike", "bo", ana_damage=8).bo["position"] == [x, 0]


def test_repeated_parries_count_for_each_arm_until_the_defenders_turn():
    fight = Duel(repeat_parry_penalty=4)

    def parry():
        return fight.do("ana", "strike", "bo", answer="parry", ana_damage=1).level("bo", "defense")

    assert [parry() for _ in range(5)] == [9, 9, 5, 5, 1]
    fight.next_round()
    assert parry() == 9


# The timeline.


def test_the_timeline_says_why_there_was_no_defence():
    assert "critical hit" in story(Duel().do("ana", "strike", "bo", ana_attack=4))
    assert "critical hit" not in story(Duel().do("ana", "strike", "bo", ana_attack=5))
    assert "does not see" in story(Duel().do("ana", "strike", "bo", situation=["behind"]))
    assert "helpless, and gets no" in story(Duel().set("bo", "helpless").do("ana", "strike", "bo"))


def test_the_timeline_shows_a_shoves_arithmetic_and_what_it_hit():
    told = story(
        Duel(PSYCHIC, cy=(2, 0)).do("ana", "shove", "bo", using="telekinesis", ana_damage=6)
    )
    assert all(
        part in told for part in ("9 makes 18", "each full 8", "makes 2 yards", "thrown into cy")
    )
    assert "an obstacle" in story(Duel(obstacles=[[2, 0]]).do("ana", "shove", "bo", ana_damage=6))
    assert "makes 0 yards" in story(Duel().do("ana", "shove", "bo", ana_damage=5))


def test_suffocation_and_fire_name_who_caused_them():
    torch = {"id": "torch", "damage": "1d", "type": "burning"}
    fight = Duel({"weapons": [torch]}, {"hp": 40}).do("ana", "strike", "bo", ana_damage=3)
    fight.grab("neck").do("ana", "choke", "bo", ana_contest=3, bo_contest=18).next_round()
    assert harm(fight, "suffocation") == harm(fight, "fire") == [("bo", "ana")]
    assert "burning" not in fight.do("bo", "extinguish", bo_check=3).bo["conditions"]


def test_nobody_is_choked_after_dying():
    fight = Duel({"st": 90}).grab("neck").do("ana", "choke", "bo")
    assert fight.bo["conditions"] == ["dead", "grappled", "prone"]
