"""What the timeline and the options tell of a blow."""

import pytest

from tests.rulesets.d20.test_play import SWORD, duel, odds


def story(fight):
    return [line["text"] for line in fight.timeline()]


@pytest.mark.parametrize(
    ("entry", "declare", "natural", "told"),
    [
        ("critical_strike", None, 20, ["ana lands a critical strike on bo."]),
        ("critical_strike", None, 19, []),
        ("death_blow", "death_blow", 20, ["ana lands a death blow on bo."]),
        ("death_blow", "death_blow", 19, ["ana hits bo, but it is no death blow."]),
        ("knockout", "knockout", 19, ["ana hits bo, but it is no knockout blow."]),
        ("pull_punch", "pull_punch", 11, ["ana holds back, and does bo only half the harm."]),
        ("pull_punch", "pull_punch", 10, ["ana fails to hold back, and bo takes the full force."]),
    ],
)
def test_a_rider_is_named_when_it_works_and_when_it_was_declared_in_vain(
    entry, declare, natural, told
):
    fight = duel({"level": 10, "actions": {entry: 1}})
    fight.act("ana", "strike", target="bo", declare=declare, rolls={"ana.attack": natural})
    fight.act("bo", "decline")
    assert [line["text"] for line in fight.timeline() if line["type"] == "remark"] == told


def test_the_timeline_says_why_no_defence_was_asked_for():
    fight = duel({"actions": {"hold": 1, "joint_lock": 1}})
    hit = {"target": "bo", "rolls": {"ana.attack": 12, "ana.damage": 1}}
    fight.act("ana", "joint_lock", situation=["unaware"], **hit)
    assert "bo does not see ana's attack coming, and cannot defend." in story(fight)
    fight.act("ana", "strike", **hit)
    assert "bo cannot defend during the wrist lock." in story(fight)
    fight.send({"action": "set_condition", "target": "bo", "condition": "unconscious"})
    fight.act("ana", "strike", **hit)
    assert "bo is unconscious, and cannot defend." in story(fight)
    fight.send({"action": "set_condition", "target": "bo", "condition": "apparently_dead"})
    fight.act("ana", "strike", **hit)
    assert "bo is dead, and cannot defend." in story(fight)


def test_someone_who_can_borrow_no_more_is_said_to_have_no_attack_left():
    fight = duel({"weapons": [SWORD]}, {"attacks": 1})
    for _ in range(2):
        fight.act("ana", "strike", target="bo", rolls={"ana.attack": 12})
        fight.act("bo", "dodge", rolls={"bo.defense": 20})
    fight.act("ana", "strike", target="bo", rolls={"ana.attack": 12})
    assert "bo has no attack left to pay for a defence." in story(fight)


def test_a_standing_dodge_is_free_has_certain_odds_and_shows_its_totals():
    fight = duel(bo={"actions": {"multiple_dodge": 1}, "bonuses": {"multiple_dodge": 2}})
    told = []
    for attack in (10, 14, 15):
        fight.act("ana", "strike", target="bo", rolls={"ana.attack": attack})
        [option] = (o for o in fight.options("bo") if o["command"]["action"] == "multiple_dodge")
        told.append((option["cost"], odds(fight, "bo", action="multiple_dodge")))
        fight.act("bo", "multiple_dodge", rolls={"bo.defense": 13})
    assert told == [(1, "3/5"), (0, "1/1"), (0, "0/1")]
    assert "bo's multiple dodge still stands, for 15 against 14." in story(fight)


def test_the_odds_of_a_leap_that_lands_later_are_those_of_its_blow():
    rolls = {"ana.initiative": 20, "bo.initiative": 1}
    fight = duel({"actions": {"leap_attack": 1}}, rolls=rolls, turns="ordered")
    assert odds(fight, "ana", action="leap_attack") == "4/5"


def test_a_roll_for_a_duration_says_what_it_counts():
    fight = duel({"level": 10, "actions": {"knockout": 1}})
    rolls = {"ana.attack": 20, "bo.pain": 1, "ana.duration": 3}
    fight.act("ana", "strike", target="bo", declare="knockout", rolls=rolls)
    fight.act("bo", "decline")
    assert "ana rolls for how many rounds it lasts (knockout): scripted 3 on 1d6." in story(fight)
