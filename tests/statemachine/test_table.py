from itertools import product

import pytest
from transitions import MachineError

from tests.random_fights import RULESETS, random_fight
from tussle.events.facts import Transitioned
from tussle.rules import Row
from tussle.statemachine import registry
from tussle.statemachine.basics.machines import AWARENESS, MACHINES
from tussle.statemachine.basics.table import Table


def table_of(name):
    return registry.find(name).holds if name in RULESETS else {t.name: t for t in MACHINES}[name]


def test_the_four_machines_have_these_states_and_rest_at_the_first():
    assert {table.name: (table.resting, set(table.states[1:])) for table in MACHINES} == {
        "posture": ("standing", {"kneeling", "prone"}),
        "awareness": ("alert", {"stunned", "unconscious", "apparently_dead", "dead"}),
        "mobility": ("free", {"paralyzed", "helpless"}),
        "fire": ("clear", {"burning", "ablaze"}),
    }


@pytest.mark.parametrize("name", [*(table.name for table in MACHINES), *RULESETS])
def test_the_library_takes_each_row_of_a_table_and_refuses_every_other_move(name):
    table = table_of(name)
    assert {source for source, _ in table.moves} == set(table.states)
    for move in product(table.states, {trigger for _, trigger in table.moves}):
        assert table.allows(*move) == (move in table.moves)
        if move in table.moves:
            assert table.fire(*move) == table.moves[move]
        else:
            with pytest.raises(MachineError):
                table.fire(*move)


def test_no_trigger_belongs_to_two_machines():
    assert all(
        registry.find("opposed").by_trigger[trigger] is table
        for table in MACHINES
        for _, trigger in table.moves
    )


def test_only_undoing_a_mistake_leads_out_of_death():
    assert {
        trigger: to for (source, trigger), to in AWARENESS.moves.items() if source == "dead"
    } == {"die": "dead", "undo_death": "alert"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_hold_can_be_released(ruleset):
    holds = table_of(ruleset)
    assert holds.resting == "free"
    assert {holds.fire(state, "release") for state in holds.states[1:]} == {"free"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_change_in_a_fight_came_from_its_machine_and_starts_where_the_last_ended(
    ruleset, monkeypatch
):
    fired, fire = set(), Table.fire

    def watched(table, state, trigger):
        to = fire(table, state, trigger)
        fired.add((table.name, state, trigger, to))
        return to

    monkeypatch.setattr(Table, "fire", watched)
    rules = registry.find(ruleset)
    tables = {table.name: table for table in (*rules.machines, rules.holds)}
    for seed in range(5):
        states = {}
        for event in random_fight(ruleset, seed, meddling=0.2).record.events:
            if isinstance(fact := event.fact, Transitioned):
                table = tables[fact.machine]
                key = (fact.machine, fact.combatant, fact.holder, fact.holder and fact.part)
                assert fact.source == states.get(key, table.resting)
                assert (fact.machine, fact.source, fact.trigger, fact.to) in fired
                states[key] = fact.to
    assert len(fired) > 5


def test_a_table_answers_what_its_machine_says():
    table = Table("door", Row("open", "shut", "ajar"), Row("shut", "ajar", "shut"), resting="shut")
    table.machine.remove_transition("open")
    table.machine.add_transition("kick", "shut", "ajar")
    assert not table.allows("shut", "open")
    assert table.trigger_between("shut", "ajar") == "kick"
    assert table.moves == {("shut", "kick"): "ajar", ("ajar", "shut"): "shut"}
