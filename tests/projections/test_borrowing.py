"""In a crowd, a copy of the state shares the combatants that nothing asks for."""

import pytest
from msgspec import msgpack

from tests.random_fights import RULESETS, new_fight, steps


def stored(state):
    return msgpack.encode(state.combatants)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_command_changes_an_earlier_state_of_a_crowd(ruleset):
    fight, random = new_fight(ruleset, 1, size=40)
    history = [(state, stored(state)) for state in steps(fight, random, 50, meddling=0.2)]
    sheet = fight.record.state.who("c0").sheet.fields
    if fight.state["pending"] is None:
        fight.send({"action": "join", "combatant": {"id": "late", "sheet": sheet}})
    assert len({then for _, then in history}) > 20
    assert [stored(state) for state, _ in history] == [then for _, then in history]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_crowd_plays_as_it_would_if_everyone_were_copied(ruleset, monkeypatch):
    def played():
        fight, random = new_fight(ruleset, 2, size=40)
        return list(map(stored, steps(fight, random, 40, meddling=0.2)))

    shared = played()
    monkeypatch.setattr("tussle.projections.state._CROWD", 1000)
    assert played() == shared


def test_a_copy_of_a_copy_keeps_what_it_had_when_it_was_made():
    first = new_fight("opposed", 1, size=40)[0].record.state.copy()
    who = first.who("c3")
    who.actions_left = 7
    second = first.copy()
    who.actions_left = 8
    assert (first.who("c3").actions_left, second.who("c3").actions_left) == (8, 7)
