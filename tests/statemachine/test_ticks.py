"""What a scenario cannot show of ticks and carries: a crowd, a reload, and the next fight."""

import pytest

from tests.content.arena import SHEETS, Arena, data, each_ruleset
from tussle import Fight, limits
from tussle.events.codec import decode
from tussle.projections import snapshots
from tussle.projections.fold import fold
from tussle.statemachine import registry


@pytest.mark.parametrize(
    ("ruleset", "turns"), [("3d6", "free"), ("d20", "ordered"), ("opposed", "ordered")]
)
def test_no_tick_is_skipped_in_the_largest_crowd(ruleset, turns):
    statuses = {name: {"each_turn": [{"damage": 1, "direct": True}]} for name in "xyz"}
    crowd = [{"id": f"c{n}", "sheet": SHEETS[ruleset]} for n in range(limits.COMBATANTS)]
    for who in crowd[1:]:
        who["carry"] = {"conditions": list(statuses)}
    order = [who["id"] for who in crowd]
    setup = {"ruleset": ruleset, "combatants": crowd, "content": {"statuses": statuses}}
    fight = Fight(setup | {"options": {"turns": turns, "order": order}})
    fight.send({"action": "end_round"})
    assert [fight.record.state.who(id).pools["hp"] for id in order[1:]] == [37] * len(order[1:])


def test_the_order_of_the_content_outlives_storage():
    fight = Arena("opposed", {name: {"each_turn": [{"damage": 1}]} for name in "bca"})
    folded = fold(map(decode, fight.record.payloads))
    for state in folded, snapshots.unpack(snapshots.pack(folded, b""))[0]:
        assert list(registry.bind(state).ticking) == list("bca")


@pytest.mark.parametrize("timed_first", [True, False])
@pytest.mark.parametrize("dose", ["burning", "ablaze"])
def test_a_real_fire_stays_its_lighters_whatever_timed_fire_comes_with_it(dose, timed_first):
    fight = Arena("3d6")
    lightings = [
        lambda: fight.gm("damage", "bo", amount=3, type="burning", by="ana"),
        lambda: fight.give(dose, rounds=1, by="bo"),
    ]
    for light in lightings[:: -1 if timed_first else 1]:
        light()
    assert [each["by"] for each in data(fight.gm("end_round"), "damage")] == ["ana"]


@each_ruleset
def test_a_result_has_a_condition_twice_if_it_has_two_ends(ruleset):
    fight = Arena(ruleset)
    fight.give("helpless")
    fight.give("helpless", rounds=2)
    fight.gm("end")
    conditions = fight.result()["combatants"]["bo"]["carry"]["conditions"]
    assert conditions == ["helpless", {"name": "helpless", "rounds": 2}]


def test_a_result_can_be_carried_when_a_timer_has_left_someone_on_the_ground():
    carry = {"conditions": ["glued", "kneeling", {"name": "prone", "rounds": 1}]}
    glued = {"glued": {"forbids": ["stand"]}}
    fight = Arena("opposed", glued, bo={"carry": carry})
    fight.gm("end_round")
    fight.gm("end")
    carry = fight.result()["combatants"]["bo"]["carry"]
    assert Arena("opposed", glued, bo={"carry": carry}).has() == ["glued", "prone"]


def test_the_time_for_which_a_death_blow_cannot_be_regenerated_is_carried():
    troll = {"sheet": {"regeneration": 5}}
    ana = {"sheet": {"level": 8, "actions": {"death_blow": 1}}}
    fight = Arena("d20", ana=ana, bo=troll, rounds_per_hour=1)
    rolls = {"ana.attack": 20, "ana.damage": 4, "ana.duration": 3}
    fight.do("strike", target="bo", declare="death_blow", rolls=rolls)
    fight.gm("end_round")
    fight.gm("end")
    later = Arena("d20", bo=troll | {"carry": fight.result()["combatants"]["bo"]["carry"]})
    hit_points = []
    for _ in range(3):
        later.gm("end_round")
        hit_points.append(later.of("bo")["hp"])
    assert hit_points == [28, 28, 33]
