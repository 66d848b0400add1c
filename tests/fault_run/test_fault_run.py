from copy import deepcopy
from dataclasses import replace

import pytest

from tests.fault_run.faults import FAILOVER, FAULTS
from tests.fault_run.run import Plan, run
from tests.random_fights import RULESETS

FIGHT, SIMULTANEOUS = "fight-1", "fight-2"


@pytest.fixture(scope="module")
def evidence():
    return run(Plan(fights=12, commands=12, faults=len(FAULTS), clients=6, hang_up=0.1))


def test_every_promise_holds_through_kills_and_cuts(evidence):
    assert evidence.problems() == {}
    counts = evidence.counts()
    assert counts["fights"] == 12
    assert counts["commands acknowledged"] >= 9 * 13
    happened = [*FAULTS, "retries", "replies thrown away", "defaults at deadlines"]
    happened += ["choices played", "undos"]
    assert all(counts.get(name) for name in [*happened, *(f"fights under {r}" for r in RULESETS)])


@pytest.mark.parametrize("cluster", [False, True])
def test_every_promise_holds_through_a_failover_to_a_lagging_replica(cluster):
    plan = Plan(fights=8, commands=12, faults=1, clients=4, cluster=cluster)
    evidence = run(replace(plan, failovers=True))
    assert evidence.problems() == {}
    counts = evidence.counts()
    assert counts["commands acknowledged"] >= 6 * 13
    assert counts[FAILOVER] and counts["events from followers"]


def test_the_same_failover_is_caught_losing_commands_if_no_replica_is_waited_for():
    plan = Plan(fights=8, commands=24, faults=1, clients=4, services=1, failovers=True)
    problems = run(replace(plan, confirmed=False)).problems()
    assert any("was acknowledged and is lost" in each for each in problems["exactly_once"])
    assert "nothing_shown_vanished" in problems


def lose_a_command(evidence):
    del evidence.streams[FIGHT][evidence.acknowledged[FIGHT]["last"]["events"][0]["seq"] - 1 :]


def double_a_command(evidence):
    evidence.streams[FIGHT] += evidence.acknowledged[FIGHT]["n0"]["events"]


def _a_played_choice(evidence):
    stream = evidence.streams[SIMULTANEOUS]
    return stream, next(n for n, e in enumerate(stream) if e["data"].get("sender") == "choice")


def play_a_choice_twice(evidence):
    stream, place = _a_played_choice(evidence)
    stream.insert(place, stream[place])


def lose_a_choice(evidence):
    stream, place = _a_played_choice(evidence)
    del stream[place]


def change_a_reply(evidence):
    events = evidence.acknowledged[FIGHT]["n0"]["events"]
    events[-1] = events[-1] | {"at": 0}


def follow_another_history(evidence):
    evidence.followed.append(evidence.streams[FIGHT][3] | {"at": 0})


def leave_a_gap(evidence):
    del evidence.streams[FIGHT][1]


def swap_a_bundle(evidence):
    evidence.bundles[FIGHT] = evidence.bundles["fight-2"]


def skip_in_the_feed(evidence):
    del evidence.feed[len(evidence.feed) // 2]


def repeat_in_the_feed(evidence):
    evidence.feed.append(evidence.feed[0])


def skip_in_the_group(evidence):
    evidence.group = [event for event in evidence.group if event != evidence.streams[FIGHT][3]]


def reorder_the_group(evidence):
    evidence.group.insert(0, evidence.streams[FIGHT][3])


def change_a_projection(evidence):
    evidence.rebuilt["encounters", FIGHT]["notes"] += 1


def test_each_check_notices_what_it_is_for(evidence):
    """One test, so that parallel test processes do not each make a run of their own."""
    for spoil, check in [
        (lose_a_command, "exactly_once"),
        (double_a_command, "exactly_once"),
        (change_a_reply, "exactly_once"),
        (play_a_choice_twice, "choices_played_once"),
        (lose_a_choice, "choices_played_once"),
        (lose_a_command, "no_seed_of_a_running_fight"),
        (follow_another_history, "nothing_shown_vanished"),
        (leave_a_gap, "gapless"),
        (swap_a_bundle, "verified"),
        (skip_in_the_feed, "feed_complete"),
        (repeat_in_the_feed, "feed_complete"),
        (skip_in_the_group, "group_complete"),
        (reorder_the_group, "group_complete"),
        (change_a_projection, "projections_equal"),
    ]:
        spoiled = deepcopy(evidence)
        spoil(spoiled)
        assert check in spoiled.problems(), spoil.__name__


def test_retries_without_idempotency_keys_are_caught_doubling_commands():
    # Most repeats are refused as out of turn, so it takes many to be sure of a doubled one.
    plan = Plan(fights=24, commands=20, faults=0, services=1, followers=0, hang_up=1, keys=False)
    assert any("2 times" in problem for problem in run(plan).problems()["exactly_once"])
