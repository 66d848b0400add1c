"""What stays true of hands and timers in any fight under `d20` or `opposed`."""

from functools import cache
from random import Random

import pytest

from tests.random_fights import new_fight, steps
from tussle.events.facts import Commanded, ItemMoved, RoundStarted, StatusSet, Transitioned
from tussle.projections.fold import evolve
from tussle.projections.state import Encounter
from tussle.statemachine import registry

each_ruleset = pytest.mark.parametrize("ruleset", ["d20", "opposed"])


@cache
def fights(ruleset):
    """For each fight, every fact with the states before and after it."""
    found = []
    for seed in range(2000, 2016):
        (fight, random), meddler = new_fight(ruleset, seed), Random(seed)
        for state in steps(fight, random, 70, meddling=0.05):
            who = meddler.choice(list(state.combatants.values()))
            if (
                not state.pending
                and who.awareness in ("alert", "stunned")
                and meddler.random() < 0.1
            ):
                condition = "stunned" if who.awareness == "alert" else "unconscious"
                timed = {"condition": condition, "rounds": meddler.randint(1, 3)}
                fight.send({"action": "set_condition", "target": who.id} | timed)
        state, history = Encounter(), []
        for event in fight.record.events:
            history.append((state, event.fact, state := evolve(state, event)))
        found.append(history)
    return found


def changes(ruleset):
    return [change for history in fights(ruleset) for change in history]


@each_ruleset
def test_no_hand_holds_two_people_or_both_holds_someone_and_wields_something(ruleset):
    armed_holders = 0
    for _, _, state in changes(ruleset):
        for who in state.combatants.values():
            assert all(hold.hands for hold in who.grips)
            busy = [hand for hold in who.grips for hand in hold.hands]
            assert len(busy) == len(set(busy))
            for item in who.holding if busy else ():
                armed_holders += 1
                assert who.hands_with(item)
                secured = registry.bind(state).is_secured(state, item)
                assert secured or set(busy).isdisjoint(who.hands_with(item))
    assert armed_holders > 20


@each_ruleset
def test_an_item_changes_hands_only_by_being_moved(ruleset):
    left_in_place = 0
    for before, fact, after in changes(ruleset):
        for id, who in before.combatants.items():
            for item in who.holding:
                if isinstance(fact, ItemMoved) and (fact.item, fact.owner) == (item.id, item.owner):
                    continue
                assert after.who(id).hands_with(item) == who.hands_with(item) != ()
                left_in_place += isinstance(fact, ItemMoved) and fact.source == id
    assert left_in_place


@each_ruleset
def test_nobody_is_alert_before_the_rounds_of_a_stun_or_a_knockout_are_over(ruleset):
    checked = 0
    for history in fights(ruleset):
        last_round = {}
        for before, fact, after in history:
            if isinstance(fact, StatusSet) and fact.unit == "rounds":
                old = before.who(fact.combatant).status_details.get(fact.status)
                if old is None and fact.status in ("stunned", "unconscious"):
                    last_round[fact.combatant, fact.status] = after.round + fact.left - 1
            elif isinstance(fact, Transitioned) and fact.cause == "game_master":
                # The game master may end what is worse than the state that is set.
                for status in {
                    "alert": ("stunned", "unconscious"),
                    "stunned": ("unconscious",),
                }.get(fact.to, ()):
                    last_round.pop((fact.combatant, status), None)
            elif isinstance(fact, Commanded | RoundStarted):
                for (id, status), last in last_round.items():
                    if after.round <= last:
                        checked += 1
                        who = after.who(id)
                        assert not who.conscious or who.awareness == status
    assert checked > 50
