"""The steps of `when`, and what statuses do to harm."""

import pytest

from tests.content.arena import data, each_ruleset
from tests.content.stage import BEARS, Stage, spell, trait

pytestmark = each_ruleset
PRICK = [{"damage": 2, "who": "other"}]


@pytest.mark.parametrize(
    ("moment", "bearer", "lost"),
    [
        ("hit", "ana", [0, 5]),
        ("dealt", "ana", [0, 5]),
        ("was_hit", "bo", [2, 3]),
        ("hurt", "bo", [2, 3]),
    ],
)
def test_a_blow_that_lands_sets_off_its_moments_and_a_miss_does_not(ruleset, moment, bearer, lost):
    fight = Stage(ruleset, trait(when={moment: PRICK}), **{bearer: BEARS})
    fight.strike(hits=False)
    assert fight.lost() == [0, 0]
    fight.gm("end_round")
    *_, pricked = data(fight.strike(), "damage")
    assert fight.lost() == lost and (pricked["by"], pricked["cause"]) == (bearer, "trait")


@pytest.mark.parametrize(("moment", "lost"), [("was_hit", 2), ("hurt", 0)])
def test_a_blow_that_takes_nothing_is_a_hit_but_does_not_hurt(ruleset, moment, lost):
    fight = Stage(ruleset, trait(when={moment: PRICK}, takes={"all": 0}), bo=BEARS)
    fight.strike()
    assert fight.lost() == [lost, 0]


@pytest.mark.parametrize("moment", ["was_hit", "hurt"])
def test_dealt_is_what_the_blow_took_whatever_the_steps_deal(ruleset, moment):
    back = {"damage": {"of": "dealt", "times": 0.9}, "who": "other"}
    fight = Stage(ruleset, trait(when={moment: [back, back]}), bo=BEARS)
    fight.strike()
    assert fight.lost() == [2 + 2, 3]


def test_in_one_chain_each_bearer_reacts_once(ruleset):
    fight = Stage(ruleset, trait(when={"hurt": PRICK}), ana=BEARS, bo=BEARS)
    fight.gm("damage", "bo", amount=1, by="ana")
    assert fight.lost() == [2, 1 + 2]


def test_being_seized_is_a_moment(ruleset):
    fight = Stage(ruleset, trait(when={"held": PRICK}), bo=BEARS)
    fight.grab()
    assert fight.lost() == [2, 0]


def test_going_down_comes_once_and_names_who_hurt_last(ruleset):
    fight = Stage(ruleset, trait(when={"down": PRICK}), bo=BEARS)
    fight.gm("damage", "bo", amount=1, by="ana")
    assert fight.lost("ana") == 0
    fight.gm("damage", "bo", amount=400, by="ana")
    fight.gm("damage", "bo", amount=400, by="ana")
    assert fight.lost("ana") == 2


def test_whoever_enters_unconscious_has_not_gone_down(ruleset):
    content = trait(when={"down": [{"damage": 2}]})
    assert (
        Stage(
            ruleset,
            content,
            bo={"has": ["trait"], "carry": {"conditions": ["trait", "unconscious"]}},
        ).lost("bo")
        == 0
    )


@pytest.mark.parametrize("turns", ["ordered", "free"])
def test_the_end_of_a_turn_is_a_moment(ruleset, turns):
    content = trait(when={"turn_end": [{"damage": 1}]})
    fight = Stage(ruleset, content, ana=BEARS, options={"turns": turns})
    assert fight.lost("ana") == 0
    fight.do("pass") if turns == "ordered" else fight.gm("end_round")
    assert fight.lost("ana") == 1


def test_a_status_expires_with_its_source_and_stacks_but_not_when_it_is_cleared(ruleset):
    burst = [{"damage": {"of": "stacks"}}, {"damage": 1, "who": "self"}]
    fight = Stage(ruleset, trait(turns=1, stacks=5, when={"expires": burst}))
    fight.give("trait")
    fight.gm("clear_condition", "bo", condition="trait")
    fight.give("trait", by="ana")
    fight.give("trait", by="ana")
    fight.gm("end_round")
    assert fight.lost() == [1, 2]


def test_doses_stack_up_to_the_limit_and_start_the_time_again(ruleset):
    fight = Stage(ruleset, trait(turns=2, stacks=3, each_turn=[{"damage": {"of": "stacks"}}]))
    fight.give("trait")
    fight.gm("end_round")
    for _ in range(4):
        fight.give("trait")
    for _ in range(3):
        fight.gm("end_round")
    assert fight.lost("bo") == 1 + 3 + 3 and "trait" not in fight.has()


def test_an_aura_is_for_the_others_of_that_side_in_the_bearers_name(ruleset):
    aura = trait(each_turn=[{"damage": 1, "who": {"within": 1, "side": "enemies"}}])
    cast = {"cy": {"team": "ana"}, "di": {"at": [2, 0]}, "ed": {"at": [0, 1]}}
    fight = Stage(ruleset, aura, ana=BEARS, **cast)
    fight.gm("surrender", "ed")
    assert [each["by"] for each in data(fight.gm("end_round"), "damage")] == ["ana"]
    assert fight.lost() == [0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("takes", "lost"),
    [
        ({"frost": 0}, 0),
        ({"frost": 0.5}, 2),
        ({"frost": 2, "all": 0}, 10),
        ({"all": 0.5}, 2),
        ({"acid": 0}, 5),
    ],
)
def test_damage_is_multiplied_by_its_type_and_rounded_down(ruleset, takes, lost):
    fight = Stage(ruleset, trait(takes=takes) | spell({"damage": 5, "type": "frost"}), bo=BEARS)
    fight.do("cast", target="bo")
    assert fight.lost("bo") == lost


def test_what_is_dealt_and_what_is_taken_are_rounded_once(ruleset):
    content = {"statuses": {"weak": {"deals": {"all": 0.5}}, "frail": {"takes": {"all": 2}}}}
    fight = Stage(ruleset, content, ana={"has": ["weak"]}, bo={"has": ["frail"]})
    fight.gm("damage", "bo", amount=5, by="ana")
    fight.gm("damage", "ana", amount=4, by="bo")
    assert fight.lost() == [4, 5]


@pytest.mark.parametrize(("healed", "regained"), [(0, 0), (0.5, 2), (2, 10)])
def test_healing_of_hit_points_alone_is_multiplied_and_the_timeline_says_why(
    ruleset, healed, regained
):
    content = trait(healed=healed) | spell({"heal": 5}, {"heal": 3, "pool": "mana"})
    bo = BEARS | {"carry": {"pools": {"hp": 20, "mana": 0}}}
    fight = Stage(ruleset, content | {"pools": {"mana": 9}}, bo=bo)
    fight.do("cast", target="bo")
    assert (fight.lost("bo"), fight.of("bo")["pools"]["mana"]) == (20 - regained, 3)
    assert f"Bo is trait, so the healing comes to {regained}." in fight.told()


def test_a_factor_below_zero_heals(ruleset):
    bo = BEARS | {"carry": {"pools": {"hp": 30}}}
    fight = Stage(ruleset, trait(takes={"frost": -1}), bo=bo)
    fight.gm("damage", "bo", amount=4, type="frost")
    assert fight.lost("bo") == 6


def test_a_blow_has_the_type_of_what_it_is_made_with(ruleset):
    kind = {"3d6": "crushing", "d20": "blunt", "opposed": "lethal"}[ruleset]
    content = trait(takes={kind: 2}, when={"hurt": [PRICK[0] | {"if": {"type": kind}}]})
    fight = Stage(ruleset, content, bo=BEARS)
    fight.strike()
    assert fight.lost() == [2, 6]


def test_a_ward_absorbs_what_is_left_after_the_factor_and_a_dose_fills_it(ruleset):
    fight = Stage(ruleset, trait(absorbs=5, takes={"all": 0.5}), bo=BEARS)
    fight.gm("damage", "bo", amount=8)
    fight.give("trait")
    fight.gm("damage", "bo", amount=8)
    assert (fight.lost("bo"), fight.has()) == (0, ["trait"])
    fight.gm("damage", "bo", amount=6)
    assert fight.lost("bo") == 2 and "trait" not in fight.has()


def test_immunity_is_to_steps_and_not_to_the_game_master(ruleset):
    content = trait(immune=["marked", "prone"]) | spell({"apply": "marked"}, {"apply": "prone"})
    fight = Stage(ruleset, content, bo=BEARS)
    fight.do("cast", target="bo")
    assert fight.has() == ["trait"] and "Bo cannot be made prone." in fight.told()
    fight.give("marked")
    assert "marked" in fight.has()


KEPT_UP = trait(**{"while": "marked"}) | spell(
    {"apply": "trait"}, {"apply": "marked", "who": "self"}
)


@pytest.mark.parametrize("how", ["clear_condition", "leave"])
def test_a_status_ends_once_its_source_does_not_keep_it_up(ruleset, how):
    fight = Stage(ruleset, KEPT_UP)
    fight.turn("cast", target="bo")
    assert fight.has() == ["trait"]
    fight.gm(how, "ana", **({"condition": "marked"} if how != "leave" else {}))
    assert fight.has() == []


def test_a_status_can_last_as_long_as_a_hold(ruleset):
    fight = Stage(ruleset, trait(**{"while": "hold"}))
    fight.give("trait", by="ana")
    assert fight.has() == []
    fight.grab()
    fight.give("trait", by="ana")
    assert "trait" in fight.has()
    fight.gm("clear_condition", "bo", condition="grappled")
    assert fight.has() == []
