from random import Random

import pytest

from tests.random_fights import next_command
from tests.rulesets.three_d6.duel import PSYCHIC, Duel
from tussle.projections.event_views import event_documents
from tussle.projections.views import state_document
from tussle.statemachine.questions.options import legal_commands

TOUGH = {"hard_to_kill": 4}
ANA = frozenset({"ana"})


@pytest.mark.parametrize(("hp", "rolls"), [(-9, 0), (-10, 1), (-19, 1), (-20, 2), (-49, 4)])
def test_each_multiple_of_hp_below_zero_is_a_death_roll(hp, rolls):
    fight = Duel().hurt("bo", 10 - hp)
    assert (len(fight.rolls("bo", "death")), fight.bo["conditions"]) == (rolls, ["shock"])


def test_a_threshold_is_rolled_for_only_as_it_is_crossed():
    fight = Duel().hurt("bo", 20)
    assert [len(fight.hurt("bo", amount).rolls("bo", "death")) for amount in (9, 1)] == [0, 1]


def test_at_five_times_hp_death_is_certain():
    fight = Duel(bo=TOUGH).hurt("bo", 60)
    assert (fight.rolls("bo", "death"), fight.bo["conditions"]) == ([], ["dead", "prone"])


@pytest.mark.parametrize(
    ("rolls", "conditions"),
    [
        ([12, 12], ["shock"]),
        ([12, 13], ["apparently_dead", "prone"]),
        ([16, 12], ["apparently_dead", "prone"]),
        ([17, 12], ["dead", "prone"]),
        ([13, 17], ["dead", "prone"]),
    ],
)
def test_the_worst_death_roll_counts_and_only_the_conscious_roll_knockdown(rolls, conditions):
    fight = Duel(bo=TOUGH).hurt("bo", 30, bo_death=rolls)
    assert (len(fight.rolls("bo", "death")), fight.bo["conditions"]) == (2, conditions)
    assert bool(fight.rolls("bo", "knockdown")) is (conditions == ["shock"])


@pytest.mark.parametrize(("roll", "state"), [(3, "apparently_dead"), (17, "dead")])
def test_the_apparently_dead_can_still_die(roll, state):
    fight = Duel(bo=TOUGH).hurt("bo", 20, bo_death=13).hurt("bo", 10, bo_death=roll)
    assert fight.bo["conditions"] == [state, "prone"]


def test_healing_brings_the_apparently_dead_round():
    fight = Duel(bo=TOUGH).hurt("bo", 20, bo_death=13)
    assert "unconscious" in fight.do(None, "heal", "bo", amount=1).bo["conditions"]
    assert fight.do(None, "heal", "bo", amount=10).bo["conditions"] == ["prone"]


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize(("death", "after"), [(13, ["prone"]), (17, ["dead", "prone"])])
def test_only_the_apparently_dead_come_round_and_nothing_shows_it_sooner(turns, death, after):
    fight, corpse = (
        Duel(bo=TOUGH, turns=turns, apparent_death_rounds=3).hurt("bo", 20, bo_death=roll)
        for roll in (death, 17)
    )
    for _ in range(2):
        assert seen_by_ana(fight.next_round()) == seen_by_ana(corpse.next_round())
    fight.next_round()
    assert seen_by_ana(fight)[1]["combatants"]["bo"]["conditions"] == after
    assert fight.bo["hp"] == -10


def test_whoever_comes_round_must_roll_to_stay_conscious():
    fight = Duel(bo=TOUGH, apparent_death_rounds=1).hurt("bo", 20, bo_death=13)
    assert fight.next_round(bo_consciousness=12).bo["conditions"] == ["prone", "unconscious"]


def test_a_second_collapse_starts_the_wait_again_and_a_later_wound_does_not():
    fight = Duel(bo=TOUGH, apparent_death_rounds=2).hurt("bo", 20, bo_death=13).next_round()
    assert fight.hurt("bo", 10).next_round().bo["conditions"] == ["prone"]
    assert "apparently_dead" in fight.hurt("bo", 10, bo_death=13).next_round().bo["conditions"]


def seen_by_ana(fight):
    state = fight.record.state
    events = event_documents(fight.record.events, state, viewpoint=ANA)
    return events, state_document(state, ANA), legal_commands(state, "ana")


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize("seed", range(8))
def test_apparent_death_looks_like_death_now_and_later(turns, seed):
    bo = TOUGH | {"st": 30, "weapons": [{"id": "axe", "damage": "1d"}]}
    fights = [Duel(PSYCHIC | {"iq": 1, "attacks": 3}, bo, turns=turns) for _ in range(2)]
    for fight, roll in zip(fights, (13, 17), strict=True):
        fight.grab("neck", "telekinesis").do("ana", "choke", "bo").set("bo", "ablaze")
        fight.hurt("bo", 60, bo_death=roll)
    assert ["dead" in fight.bo["conditions"] for fight in fights] == [False, True]
    random = Random(seed)
    for _ in range(30):
        assert seen_by_ana(fights[0]) == seen_by_ana(fights[1])
        command = next_command(fights[0].record.state, random)
        for fight in fights:
            if command.action != "diagnose":
                fight.send(command)
            fight.send({"action": "damage", "target": "bo", "amount": 5})
    assert seen_by_ana(fights[0]) == seen_by_ana(fights[1])
    assert "dead" in fights[0].bo["conditions"]


@pytest.mark.parametrize(("death", "truth"), [(13, "apparently_dead"), (17, "dead")])
@pytest.mark.parametrize(("ana", "level"), [({"skills": {"diagnosis": 12}}, 12), ({"iq": 14}, 8)])
def test_a_diagnosis_that_succeeds_tells_the_team_the_truth(death, truth, ana, level):
    fight = Duel(ana, TOUGH).hurt("bo", 20, bo_death=death)
    for check, seen, last in ((level + 1, "dead", "roll"), (level, truth, "revealed")):
        fight.do("ana", "diagnose", "bo", ana_check=check)
        assert seen_by_ana(fight)[1]["combatants"]["bo"]["conditions"] == [seen, "prone"]
        assert fight.last[-1]["type"] == last


def test_diagnosis_is_for_a_body_within_reach():
    Duel().refuses("alive", "ana", "diagnose", "bo")
    Duel(at=(2, 0)).set("bo", "dead").refuses("closer", "ana", "diagnose", "bo")
