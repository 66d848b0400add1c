import pytest

from tests.statemachine.drill import Clock, become, data, drill, gm, prompted
from tussle import limits
from tussle.errors import OutOfTurn

pytestmark = pytest.mark.usefixtures("drills")


@pytest.fixture
def clock():
    return Clock()


def left(fight, clock):
    deadline = fight.state["deadline"]
    return deadline and deadline - clock.now


def last_command(fight):
    command = data(fight.events(), "command")[-1]
    return command["command"].get("actor"), command["command"]["action"], command["sender"]


def test_without_a_time_limit_nothing_runs_out(clock):
    fight = prompted(clock=clock)
    clock.now += 10**12
    assert (fight.tick(), fight.state["deadline"]) == (False, None)


def test_a_prompt_is_declined_once_when_its_time_is_up_and_not_before(clock):
    fight = prompted(clock=clock, prompt_seconds=2.5)
    assert fight.state["pending"]["deadline"] == clock.now + 2500
    clock.now += 2499
    assert not fight.tick()
    clock.now += 1
    assert [fight.tick(), fight.tick()] == [True, False]
    assert last_command(fight) == ("bo", "decline", "deadline")
    assert (fight.state["pending"], fight.state["deadline"]) == (None, None)


def test_a_turn_that_runs_out_is_passed_and_the_next_has_its_full_time(clock):
    fight = drill(clock=clock, turn_seconds=10)
    clock.now += 99_000
    with pytest.raises(OutOfTurn):
        fight.act("ana", "grab", target="bo")
    assert last_command(fight) == ("ana", "pass", "deadline")
    assert (fight.state["turn"], left(fight, clock)) == ("bo", 10_000)


def test_neither_an_action_nor_an_aside_buys_time_within_a_turn(clock):
    fight = drill(ana={"actions": 2}, clock=clock, turn_seconds=10)
    clock.now += 4000
    fight.act("ana", "grab", target="bo")
    fight.act("ana", "release", target="bo")
    fight.act("ana", "standing_orders", orders=[])
    assert left(fight, clock) == 6000


@pytest.mark.parametrize(("seconds", "to_answer"), [(3, 3000), (None, None)])
def test_a_turn_is_not_charged_for_somebody_elses_prompt(clock, seconds, to_answer):
    fight = prompted(ana={"actions": 2}, clock=clock, turn_seconds=10, prompt_seconds=seconds)
    assert left(fight, clock) == to_answer
    clock.now += 2000
    fight.act("bo", "dodge")
    assert (fight.state["turn"], left(fight, clock)) == ("ana", 10_000)


def test_a_pause_stops_the_clock_and_resume_gives_back_what_was_left(clock):
    fight = prompted(clock=clock, prompt_seconds=10)
    clock.now += 4000
    gm(fight, "pause")
    clock.now += 10**9
    assert (fight.tick(), left(fight, clock)) == (False, None)
    gm(fight, "note", author="mod", reason="Back soon")
    gm(fight, "resume")
    assert left(fight, clock) == 6000


def test_a_turn_that_begins_during_a_pause_has_its_full_time(clock):
    fight = drill(clock=clock, turn_seconds=10)
    clock.now += 4000
    gm(fight, "pause")
    become(fight, "ana", "stunned")
    assert left(fight, clock) is None
    gm(fight, "resume")
    assert (fight.state["turn"], left(fight, clock)) == ("bo", 10_000)


def test_with_free_turns_it_is_the_round_that_runs_out(clock):
    fight = drill(clock=clock, turns="free", turn_seconds=10)
    clock.now += 10_000
    fight.tick()
    assert (last_command(fight), fight.state["round"]) == ((None, "end_round", "deadline"), 2)


def test_an_ended_fight_has_no_deadline(clock):
    fight = drill(clock=clock, turn_seconds=10)
    gm(fight, "end")
    gm(fight, "note", author="mod", reason="Fine")
    assert fight.state["deadline"] is None


def test_the_clock_of_an_abandoned_fight_stops_until_somebody_comes_back(clock, monkeypatch):
    monkeypatch.setattr(limits, "UNATTENDED_COMMANDS", 3)
    fight, ticks = drill(clock=clock, turn_seconds=1), []
    for _ in range(5):
        clock.now += 1000
        ticks.append(fight.tick())
    assert ticks == [True, True, True, False, False]
    fight.act("bo", "pass")
    assert left(fight, clock) == 1000


def test_a_fights_time_never_runs_back(clock):
    fight, began = drill(clock=clock), clock.now
    clock.now -= 5000
    assert {event["at"] for event in fight.act("ana", "pass")} == {began}
