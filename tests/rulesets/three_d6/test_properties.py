"""What stays true after every event of seeded random fights."""

from functools import cache
from itertools import pairwise
from random import Random

from tests.random_fights import new_fight, steps
from tussle.events import facts
from tussle.projections.fold import evolve
from tussle.projections.state import Encounter

FIGHTS = 30
HOUSE_RULES = {"repeat_parry_penalty": 4, "knockout_rounds": 2, "blunt_trauma": True}


@cache
def histories():
    """For each fight, every event with the state before and after it."""
    found = []
    for seed in range(FIGHTS):
        fight, random = new_fight("3d6", f"properties {seed}", 4, **HOUSE_RULES)
        for _ in steps(fight, random, 60, meddling=0.15):
            pass
        states = [Encounter()]
        for event in fight.record.events:
            states.append(evolve(states[-1], event))
        found += zip(fight.record.events, pairwise(states), strict=True)
        assert not any("marked" in line["text"] for line in fight.timeline())
    return found


def test_no_hand_both_holds_someone_and_wields_something():
    armed_holders = 0
    for _, (_, state) in histories():
        for who in state.combatants.values():
            taken = [hand for hold in who.grips for hand in hold.hands]
            assert len(taken) == len(set(taken))
            assert not any(map(who.items_in, taken))
            armed_holders += bool(taken and who.holding)
    assert armed_holders


def test_an_item_never_changes_hands_by_itself():
    beside_a_dropped_one = 0
    for event, (before, after) in histories():
        moved = event.fact.item if isinstance(event.fact, facts.ItemMoved) else None
        for id, who in before.combatants.items():
            for item in who.holding:
                if item.id != moved:
                    assert after.combatants[id].hands_with(item) == who.hands_with(item)
                    beside_a_dropped_one += moved is not None and event.fact.source == id
    assert beside_a_dropped_one


def test_no_timer_ends_early():
    checked = 0
    for seed in range(FIGHTS):
        fight, random = new_fight("3d6", f"timers {seed}", 3, **HOUSE_RULES)
        condition = Random(seed).choice(["stunned", "prone", "burning", "unconscious"])
        fight.send({"action": "set_condition", "target": "c0", "condition": condition, "rounds": 3})
        if fight.state["status"] != "ended" and condition == "stunned":
            fight.send(
                {"action": "set_condition", "target": "c0", "condition": "unconscious", "rounds": 1}
            )
        for state in steps(fight, random, 25):
            who = state.combatants["c0"]
            if state.round <= 3 and who.pools["hp"] > -who.full["hp"]:
                worse = {"stunned": "unconscious", "burning": "ablaze"}.get(condition, condition)
                assert who.has(condition) or who.has(worse)
                checked += 1
    assert checked > 100
