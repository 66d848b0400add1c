"""The bounds on what content can do in one command, and what a fight without any pays."""

import sys
from copy import deepcopy

import pytest

from tests.content.arena import SHEETS, data, each_ruleset
from tests.content.stage import BEARS, Stage, spell, staged, trait
from tests.random_fights import new_fight, steps
from tussle import Fight, limits
from tussle.errors import Invalid
from tussle.events.codec import decode
from tussle.projections.fold import fold
from tussle.statemachine import registry

TICKS = trait(each_turn=[{"heal": 1}] * 30)


@pytest.fixture
def little_room(monkeypatch):
    """For some 150 events in a round: four bearers of those ticks, and one list more."""
    monkeypatch.setattr(limits, "CONTENT_EVENT_BYTES", 25_000)


def crowd(size, **each):
    return dict.fromkeys(["ana", "bo", *(f"c{n}" for n in range(size - 2))], each)


@each_ruleset
def test_no_fight_is_created_or_joined_past_the_limit(ruleset, little_room):
    with pytest.raises(Invalid, match="could write more than"):
        Stage(ruleset, TICKS, **crowd(5, **BEARS))
    fight = Stage(ruleset, TICKS, **crowd(4, **BEARS))
    newcomer = {"id": "new", "sheet": SHEETS[ruleset]}
    with pytest.raises(Invalid, match="could write more than"):
        fight.gm("join", combatant=newcomer | {"carry": {"conditions": ["trait"]}})
    fight.gm("join", combatant=newcomer)
    with pytest.raises(Invalid, match="could write more than"):
        fight.give("trait", "new")


def test_a_newcomer_counts_for_every_area_and_aura(little_room):
    fight = Stage("opposed", spell(*[{"heal": 1}] * 30, area=1), **crowd(5))
    with pytest.raises(Invalid, match="With 6 combatants"):
        fight.gm("join", combatant={"id": "new", "sheet": SHEETS["opposed"]})


def test_a_step_gives_no_status_that_there_is_no_room_for_and_no_tick_is_skipped(little_room):
    fight = Stage("opposed", TICKS | spell({"apply": "trait"}, area=9), **crowd(6))
    refusals = [each["remark"] for each in data(fight.do("cast", target="bo"), "remark")]
    assert refusals == ["no_room_for_status"] * 2
    assert len(data(fight.gm("end_round"), "restored")) == 4 * 30


def test_a_cascade_stops_at_the_limit_and_the_fight_goes_on(little_room):
    echo = trait(when={"hurt": [{"damage": 1, "who": {"within": 9}}]})
    fight = Stage("opposed", echo, **crowd(30, **BEARS))
    before = len(fight.record.payloads)
    events = fight.gm("damage", "bo", amount=1)
    assert [each["remark"] for each in data(events, "remark")] == ["too_much_at_once"]
    assert sum(map(len, fight.record.payloads[before:])) < limits.CONTENT_EVENT_BYTES
    assert fight.gm("end_round")


def test_unattended_play_stops_for_the_events_that_it_has_written(monkeypatch):
    monkeypatch.setattr(limits, "UNATTENDED_EVENTS", 300)
    cast = crowd(2, autopilot=True, sheet={"health": 10_000}, **BEARS)
    options = {"turns": "ordered", "turn_seconds": 60}
    fight = Stage("opposed", TICKS, options=options, **cast)
    assert 300 + 2 * 100 <= fight.state["version"] < 600
    assert (fight.state["status"], fight.state["deadline"]) == ("active", None)


def test_fights_with_the_same_content_share_it_also_when_they_are_loaded():
    setup = staged("3d6", TICKS)
    first, second = (Fight(deepcopy(setup)).record for _ in range(2))
    loaded = fold(map(decode, second.payloads))
    assert registry.bind(loaded) is registry.bind(first.state)
    assert loaded.content is first.state.content is second.state.content


@each_ruleset
def test_a_fight_with_no_content_runs_none_of_its_code(ruleset):
    (fight, random), files = new_fight(ruleset, 0, 2), set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        assert list(steps(fight, random, 15))
    finally:
        sys.setprofile(None)
    assert [file for file in files if "statemachine/kernel/" in file]
    assert not [file for file in files if "statemachine/content/" in file]
