from random import Random

import pytest

from tests.audit.forgeries import TRIP, duel
from tests.random_fights import random_fight
from tussle.audit.luck import dice_statistics
from tussle.errors import Invalid
from tussle.projections.event_views import event_documents


def roll(who, dice, natural, **more):
    data = {"combatant": who, "purpose": "attack", "rule": "punch", "dice": dice}
    return {"type": "roll", "data": data | {"natural": natural} | more}


def rolls(random, who, count, throw=None):
    """A mix of rolls to be high and rolls to be low. `throw` gives a die's face, high for good."""
    throw = throw or (lambda sides: random.randint(1, sides))
    return [
        roll(who, "1d20", throw(20))
        if n % 2
        else roll(who, "3d6", 21 - throw(6) - throw(6) - throw(6), level=10)
        for n in range(count)
    ]


def test_observed_counts_stand_beside_the_expected_ones():
    luck = dice_statistics([roll("ana", "2d6", 7)] * 30 + [roll("bo", "2d6", 2)] * 6)
    (together,) = luck["dice"]
    by_total = {
        total["total"]: (total["observed"], total["expected"]) for total in together["totals"]
    }
    assert (by_total[2], by_total[7], by_total[11]) == ((6, 1), (30, 6), (0, 2))
    assert [(who["combatant"], who["dice"][0]["mean"]) for who in luck["combatants"]] == [
        ("ana", 7),
        ("bo", 2),
    ]


@pytest.mark.parametrize(("people", "each"), [(1, 10), (1, 40), (5, 12)])
def test_fair_dice_are_called_unusual_one_time_in_twenty(people, each):
    random = Random(f"{people}/{each}")
    chances = [
        dice_statistics([r for who in range(people) for r in rolls(random, str(who), each)])[
            "chance"
        ]
        for _ in range(1000)
    ]
    assert 25 <= sum(chance < 0.05 for chance in chances) <= 70
    assert 450 <= sum(chance < 0.5 for chance in chances) <= 560


@pytest.mark.parametrize(("pick", "verdict"), [(max, "extremely good"), (min, "extremely bad")])
def test_loaded_dice_are_flagged_whichever_way_is_good(pick, verdict):
    random = Random(1)
    loaded = rolls(random, "bo", 60, lambda n: pick(random.randint(1, n), random.randint(1, n)))
    summary = dice_statistics(rolls(random, "ana", 60) + loaded)["summary"]
    assert f"bo's, and it was {verdict}" in summary


def test_one_persons_luck_has_one_verdict_wherever_it_is_given():
    # Bo is 2.1 standard deviations down: 1 in 28 alone, but 1 in 14 for either of two.
    events = [roll("bo", "1d20", n) for n in [7] * 12]
    assert "unusually bad" in dice_statistics(events)["summary"]
    events += [roll("ana", "1d20", n) for n in [10, 11] * 6]
    luck = dice_statistics(events)
    for told in luck, luck["combatants"][0], dice_statistics(events, "bo"):
        assert "was ordinary" in told["summary"] and "1 fight in 1" in told["summary"]


def test_high_damage_is_bad_luck_for_a_victim_who_rolls_it():
    def hit(rule, victim):
        damage = {"type": "damage", "data": {"combatant": victim}}
        return [roll("ana", "1d6", 6, purpose="damage", rule=rule), damage] * 12

    assert "extremely good" in dice_statistics(hit("punch", "bo"))["summary"]
    assert "extremely bad" in dice_statistics(hit("fire", "ana"))["summary"]


def test_a_few_rolls_prove_nothing():
    luck = dice_statistics([roll("ana", "1d20", 1)] * 3)
    assert luck["chance"] is None
    assert "too seldom" in luck["summary"]
    assert "too few" in dice_statistics([])["summary"]


def test_dice_that_cannot_vary_or_have_a_vast_range_are_counted():
    luck = dice_statistics([roll("ana", "1d1", 1), roll("ana", "1000d1000", 500_500)] * 10)
    assert (luck["rolls"], luck["chance"], luck["dice"][1]["totals"]) == (20, 1, [])


def test_scripted_rolls_and_other_combatants_are_left_out():
    fight = duel()
    fight.act("ana", "trip", **TRIP, rolls={"ana.contest": 10})
    assert (
        dice_statistics(fight.events())["rolls"],
        dice_statistics(fight.events())["scripted"],
    ) == (
        1,
        1,
    )
    assert dice_statistics(fight.events(), "ana")["rolls"] == 0
    with pytest.raises(Invalid, match='Did you mean "ana"'):
        dice_statistics(fight.events(), "anna")


def test_a_spectator_counts_the_roll_unders_that_it_sees_the_right_way_round():
    record = random_fight("3d6", 1, 120, size=2, end=False).record
    seen = event_documents(record.events, record.state, frozenset())
    shown = {event["seq"] for event in seen if "natural" in event["data"]}
    whole = event_documents(record.events, record.state)
    same = dice_statistics(e for e in whole if e["type"] != "roll" or e["seq"] in shown)
    luck = dice_statistics(seen)
    assert luck["rolls"]
    assert luck["combatants"] == same["combatants"]
    assert luck["rolls"] + luck["hidden"] == dice_statistics(whole)["rolls"]
