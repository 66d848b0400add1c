from tests.simulation.fighters import SHEETS, scenario
from tussle import Fight
from tussle.simulation.recap import Ending, recap_of

WINS = {"ana.contest": 4, "bo.contest": 1}


def duel():
    return Fight(scenario("opposed", order=["ana", "bo"], end_when="last_team"), seed=1)


def recap(fight, rounds=100):
    return recap_of(fight.record.events, fight.record.state, rounds)


def fell(fight):
    damage = SHEETS["opposed"]["health"]
    for _ in range(2):
        if fight.state["turn"] == "bo":
            fight.act("bo", "pass")
        fight.act("ana", "strike", target="bo", weapon="staff", rolls=WINS | {"ana.damage": damage})
    return fight


def test_a_win_has_its_length_its_last_blow_and_the_conditions_that_led_to_it():
    fight = duel()
    fight.act("ana", "trip", target="bo", rolls=WINS)
    prone = frozenset(["prone"])
    expected = ("won", "ana", 3, "ana", Ending("dead", "strike"), {"prone": "bo"}, prone)
    assert recap(fell(fight)) == expected


def test_the_fall_of_someone_who_is_out_decided_nothing():
    fight = fell(duel())
    assert "prone" in fight.state["combatants"]["bo"]["conditions"]
    assert (recap(fight).suffered, recap(fight).final) == ({}, frozenset())


def test_a_condition_that_was_shaken_off_is_suffered_but_not_final():
    fight = duel()
    fight.act("ana", "trip", target="bo", rolls=WINS)
    fight.act("bo", "stand")
    assert recap(fell(fight))[-2:] == ({"prone": "bo"}, frozenset())


def test_neither_shock_nor_the_end_of_a_status_is_a_condition():
    setup = scenario("3d6", turns="free", end_when="last_team")
    fight = Fight(setup | {"content": {"statuses": {"cursed": {"rounds": 1}}}}, seed=1)
    fight.send({"action": "set_condition", "target": "bo", "condition": "cursed"})
    fight.send({"action": "damage", "target": "bo", "amount": 1})
    fight.send({"action": "end_round"})
    fight.send({"action": "damage", "target": "bo", "amount": 100})
    assert recap(fight).suffered == {"cursed": "bo"}


def test_a_fight_that_runs_on_or_ends_past_the_limit_is_unfinished():
    results = [recap(duel()), recap(fell(duel()), rounds=1), recap(fell(duel()), rounds=2)]
    assert [each.result for each in results] == ["unfinished", "unfinished", "won"]


def test_a_fight_that_ends_with_no_winner_is_a_draw():
    fight = duel()
    fight.send({"action": "end"})
    assert recap(fight)[:2] == ("draw", None)


def test_someone_who_is_put_out_loses_by_that_word_and_what_they_came_with_is_not_suffered():
    bo = {"id": "bo", "carry": {"conditions": ["masked"]}}
    setup = scenario("opposed", {"id": "ana"}, bo, order=["ana", "bo"], end_when="last_team")
    toss = {"range": 1, "then": [{"apply": "prone"}, {"out": "ring_out"}]}
    fight = Fight(setup | {"content": {"statuses": {"masked": {}}, "actions": {"toss": toss}}})
    fight.act("ana", "toss", target="bo")
    expected = Ending("out_by_ring_out", "nothing"), {"prone": "bo"}, frozenset(["prone"])
    assert recap(fight)[-3:] == expected
