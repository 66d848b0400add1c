"""Leaving, coming back, and the ways in which a fight ends."""

import pytest

from tests.statemachine.drill import become, data, gm, of
from tests.statemachine.tables import SIGNED, report_of, seat, table
from tussle.errors import Invalid, NotAllowed, StaleVersion

SWORD = {"weapons": [{"id": "sword", "damage": "1d6"}]}
ANA = {"id": "ana", "sheet": seat("ana", "opposed")["sheet"]}


def robbed(**options):
    """Ana has taken the swords of Bo and Cy."""
    fight = table("opposed", bo=SWORD, cy=SWORD, turns="free", **options)
    for id in ("bo", "cy"):
        fight.act(id, "drop", item="sword")
        fight.act("ana", "pick_up", item="sword")
        gm(fight, "end_round")
    return fight


TAKEN = [{"item": "sword", "from": "bo"}, {"item": "sword", "from": "cy"}]


def test_the_event_of_a_leaver_has_what_the_result_will_say():
    fight = robbed()
    gm(fight, "damage", target="ana", amount=3)
    gm(fight, "set_condition", target="ana", condition="stunned", turns=2)
    [left] = data(fight.act("ana", "leave"), "left")
    assert left["carry"] == {"pools": {"hp": 7}, "conditions": [{"name": "stunned", "turns": 2}]}
    gm(fight, "end")
    departure = fight.result()["combatants"]["ana"]
    assert (departure["carry"], departure["taken"], left["taken"]) == (left["carry"], TAKEN, TAKEN)
    assert departure["gained"] == ["sword", "sword"]


class TestComingBack:
    def gone(self, **options):
        fight = robbed(**options)
        fight.act("ana", "move", to=[0, 2])
        gm(fight, "damage", target="ana", amount=3)
        gm(fight, "set_condition", target="ana", condition="prone")
        self.before = fight.state
        fight.act("ana", "leave")
        return fight

    def test_everything_is_as_it_was_and_it_is_no_edit(self):
        fight = self.gone()
        edits = report_of(fight.record).edit_count
        gm(fight, "join", combatant=ANA)
        assert fight.state == self.before | {"version": fight.state["version"]}
        assert report_of(fight.record).edit_count == edits

    def test_a_later_round_has_its_own_actions(self):
        fight = self.gone()
        gm(fight, "end_round")
        gm(fight, "join", combatant=ANA)
        assert (of(fight, "ana")["hp"], of(fight, "ana")["actions_left"]) == (7, 1)

    def test_a_carry_replaces_it_all_and_is_an_edit(self):
        fight = self.gone()
        edits = report_of(fight.record).edit_count
        gm(fight, "join", combatant=ANA | {"carry": {"pools": {"hp": 9}}})
        assert (of(fight, "ana")["hp"], of(fight, "ana")["conditions"]) == (9, [])
        assert report_of(fight.record).edit_count == edits + 1

    def test_another_sheet_keeps_the_wounds_and_is_an_edit(self):
        fight = self.gone()
        edits = report_of(fight.record).edit_count
        gm(fight, "join", combatant={"id": "ana", "sheet": {"health": 20}, "position": [5, 5]})
        assert (of(fight, "ana")["hp"], of(fight, "ana")["position"]) == (17, [5, 5])
        assert report_of(fight.record).edit_count == edits + 1

    def test_version_2_starts_afresh(self):
        fight = self.gone(version=2)
        gm(fight, "join", combatant=ANA)
        assert of(fight, "ana")["hp"] == 10
        assert data(fight.events(), "left") == [{"combatant": "ana"}]


def test_leaving_and_coming_back_gives_no_second_turn_in_a_round():
    fight = table("opposed")
    fight.act("ana", "leave")
    gm(fight, "join", combatant=ANA)
    fight.act("bo", "pass")
    fight.act("cy", "pass")
    assert (fight.state["round"], fight.state["order"]) == (2, ["ana", "bo", "cy"])


def test_a_decision_gives_one_result_with_its_winner_and_cause():
    fight = table()
    [result] = data(gm(fight, "end", winner="bo", cause="decision"), "result")
    assert (result["revision"], result["winner"], result["cause"]) == (1, "bo", "decision")
    assert report_of(fight.record).edit_count == 1


@pytest.mark.parametrize("fields", [{"winner": "zed"}, {"cause": "last_team"}, {"cause": "rounds"}])
def test_an_end_names_a_real_team_and_no_cause_that_comes_by_itself(fields):
    with pytest.raises(Invalid, match=next(iter(fields))):
        gm(table(), "end", **fields)


def test_a_void_fight_has_no_winner_and_gives_back_what_was_taken():
    fight = robbed()
    with pytest.raises(NotAllowed, match="Send `end` first"):
        gm(fight, "correct", void=True, **SIGNED)
    gm(fight, "end", winner="ana")
    won = fight.result()
    assert won["combatants"]["bo"]["carry"]["lost"] == ["sword"]
    [void] = data(gm(fight, "correct", void=True, **SIGNED), "result")
    assert (void["revision"], void["winner"], void["void"]) == (2, None, True)
    for each in void["combatants"].values():
        assert not (each["gained"] or each.get("taken") or each["carry"].get("lost"))
    with pytest.raises(NotAllowed, match="change nothing"):
        gm(fight, "correct", void=True, **SIGNED)
    with pytest.raises(Invalid, match="either"):
        gm(fight, "correct", void=True, winner="ana", **SIGNED)
    gm(fight, "correct", winner="ana", **SIGNED)
    assert fight.result() == won | {"revision": 3}


def test_a_draw_can_be_voided_too():
    fight = table()
    gm(fight, "end")
    gm(fight, "correct", void=True, **SIGNED)
    assert (fight.result()["revision"], fight.result()["void"]) == (2, True)


@pytest.mark.parametrize("version", [1, 3])
@pytest.mark.parametrize("turns", ["ordered", "free", "simultaneous"])
def test_a_fight_ends_after_its_last_round(turns, version):
    fight = table(turns=turns, max_rounds=2, version=version)
    for _ in range(2):
        assert fight.state["status"] == "active"
        for id in ("ana", "bo", "cy"):
            fight.act(id, "pass")
        if turns == "free":
            gm(fight, "end_round")
    result = fight.result()
    assert (result["cause"], result["rounds"], result["winner"]) == ("rounds", 2, None)


def test_whoever_alone_stands_after_the_last_round_wins():
    fight = table(max_rounds=1)
    become(fight, "bo", "unconscious")
    become(fight, "cy", "unconscious")
    fight.act("ana", "pass")
    assert (fight.result()["cause"], fight.result()["winner"]) == ("rounds", "ana")


def test_the_same_instructions_again_add_no_event():
    fight = table()
    assert fight.act("bo", "autopilot", enabled=False) == []
    assert fight.act("bo", "standing_orders", orders=["dodge"])
    assert fight.act("bo", "standing_orders", orders=[{"action": "dodge"}]) == []


def test_new_instructions_make_only_other_instructions_stale():
    fight = table()
    version = fight.state["version"]
    fight.act("bo", "standing_orders", orders=["dodge"])
    with pytest.raises(StaleVersion):
        fight.act("bo", "standing_orders", orders=[], expected_version=version)
    assert fight.act("ana", "pass", expected_version=version)
