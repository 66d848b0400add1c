import pytest

from tests.statemachine.drill import data, drill, of, prompted
from tussle.errors import Invalid

pytestmark = pytest.mark.usefixtures("drills")


def jab(fight, **rolls):
    rolls = {key.replace("_", "."): totals for key, totals in rolls.items()}
    return fight.act("ana", "jab", target="bo", rolls=rolls)


def test_a_scripted_roll_is_marked_and_the_others_are_random():
    fight = prompted()
    fight.act("bo", "decline")
    attack, damage = data(fight.events(), "roll")
    assert (attack["natural"], attack["scripted"], "faces" in attack) == (6, True, False)
    assert "scripted" not in damage and sum(damage["faces"]) == damage["natural"]


def test_rolls_hold_for_the_whole_exchange_and_a_list_is_used_in_order():
    fight = drill()
    jab(fight, ana_attack=[2, 3], bo_defense=[4, 1], bo_attack=5, ana_defense=6, ana_damage=11)
    for actor in ("bo", "ana", "bo"):
        fight.act(actor, "parry")
    assert [roll["natural"] for roll in data(fight.events(), "roll")] == [2, 4, 5, 6, 3, 1, 11]


def test_one_total_serves_one_roll():
    fight = drill()
    jab(fight, ana_attack=6, bo_defense=6, bo_attack=6, ana_defense=6)
    fight.act("bo", "parry")
    second_attack = data(fight.act("ana", "parry"), "roll")[1]
    assert second_attack["purpose"] == "attack" and "scripted" not in second_attack


def test_an_answers_rolls_replace_the_attacks():
    fight = drill()
    jab(fight, ana_attack=6, ana_damage=2)
    fight.act("bo", "decline", rolls={"ana.damage": 12})
    assert of(fight, "bo")["hp"] == 88


def test_unused_rolls_are_ignored_and_end_with_the_exchange():
    fight = drill(ana={"actions": 2})
    jab(fight, ana_attack=1, ana_damage=99)
    jab(fight, ana_attack=6)
    assert "scripted" not in data(fight.act("bo", "decline"), "roll")[0]


@pytest.mark.parametrize("total", [2, 12])
def test_the_least_and_the_most_that_the_dice_show_can_be_scripted(total):
    fight = drill()
    jab(fight, ana_attack=6, ana_damage=total)
    fight.act("bo", "decline")
    assert of(fight, "bo")["hp"] == 100 - total


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        ({"ana.attack": 7}, "1d6 shows 1 to 6"),
        ({"ana.attack": 0}, "1d6 shows 1 to 6"),
        ({"ana.attack": [6, 7]}, "1d6 shows 1 to 6"),
        ({"ana.attack": 1, "bo.defense": 7}, "1d6 shows 1 to 6"),
        ({"ana.attack": 1, "ana.damage": -1}, "no dice can show"),
        ({"ana.attack": 6, "ana.damage": 1}, "2d6 shows 2 to 12"),
        ({"ana.attack": 6, "ana.damage": 13}, "2d6 shows 2 to 12"),
        ({"attack": 3}, "<combatant>.<purpose>"),
        ({"anna.attack": 3}, 'Unknown combatant "anna"'),
        ({"ana.atack": 3}, 'Did you mean "attack"'),
    ],
)
def test_a_roll_that_cannot_be_is_invalid_even_if_it_comes_after_a_prompt(rolls, cause):
    fight = drill()
    before = fight.state
    with pytest.raises(Invalid, match=cause):
        fight.act("ana", "jab", target="bo", rolls=rolls)
    assert fight.state == before


def test_a_misfit_that_only_an_answer_brings_to_light_is_rolled_instead():
    fight = drill()
    jab(fight, ana_attack=6, bo_defense=6, bo_attack=6, bo_damage=13)
    fight.act("bo", "parry")
    [damage] = data(fight.act("ana", "decline"), "roll")
    assert len(damage["faces"]) == 2


def test_a_combatants_id_may_hold_a_dot():
    fight = drill(turns="free")
    fight.send({"action": "join", "combatant": {"id": "dr.no", "sheet": {}}})
    [roll] = data(fight.act("dr.no", "jab", target="bo", rolls={"dr.no.attack": 1}), "roll")
    assert roll["scripted"]
