"""What a decision may cost, counted in trials, and what the notebook saves."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.autopilot.asking import each_level, each_ruleset, fight_of, fighter
from tussle import Fight
from tussle.statemachine import autopilot
from tussle.statemachine.autopilot import Notebook, choose, situations, trials
from tussle.statemachine.questions.options import legal_commands


@pytest.fixture
def played(monkeypatch):
    """Has an entry for each trial."""
    made, begin = [], trials.Trial.__init__
    monkeypatch.setattr(trials.Trial, "__init__", lambda *args: made.append(begin(*args)))
    monkeypatch.setattr(autopilot, "_shared", [Notebook()])
    return made


def library(size):
    def action(n):
        aim = {"range": 6} if n % 2 else {"like": "strike"}
        return aim | {"then": [{"damage": "1d4"}, {"apply": f"hex_{n}"}]}

    hexed = {"turns": 3, "modifiers": {"attack": -2, "contest": -2}}
    return {
        "statuses": {f"hex_{n}": hexed for n in range(size)},
        "actions": {f"spell_{n}": action(n) for n in range(size)},
    }


def decide(fight, level, actor="ana"):
    state = fight.record.state
    return choose(state, legal_commands(state, actor), Random(1), level)


@each_ruleset
def test_four_times_the_actions_are_no_more_work(ruleset, played):
    counts = []
    for size in 50, 200:
        played.clear()
        decide(fight_of(ruleset, content=library(size)), "sharp")
        counts.append(len(played))
    assert 0 < counts[1] < 1.2 * counts[0] < 2000


@each_ruleset
def test_habit_plays_no_trial_in_a_fight_with_no_content(ruleset, played):
    both = (fighter(id, (x, 0), autopilot=True) for id, x in (("ana", 0), ("bo", 9)))
    fight = fight_of(ruleset, *both, turns="ordered", end_when="last_team")
    assert (fight.state["status"], played) == ("ended", [])


@each_ruleset
@each_level
def test_what_one_fight_worked_out_serves_another_with_other_names(ruleset, level, played):
    decide(fight_of(ruleset, content=library(3)), level)
    assert played
    played.clear()
    others = fight_of(ruleset, fighter("cy", (5, 5)), fighter("di", (4, 6)), content=library(3))
    assert decide(others, level, "cy").target == "di"
    assert not played


def test_fights_under_other_house_rules_share_nothing(played):
    decide(fight_of("opposed"), "sharp")
    played.clear()
    decide(fight_of("opposed", move_squares=2), "sharp")
    assert played


@each_ruleset
def test_neither_threads_nor_a_notebook_that_keeps_filling_change_a_choice(ruleset, monkeypatch):
    def play(seed):
        both = (
            fighter(id, (x, 0), autopilot=True, autopilot_level=level)
            for id, x, level in (("ana", 0, "sharp"), ("bo", 3, "plain"))
        )
        options = {"turns": "ordered", "end_when": "last_team"}
        fight: Fight = fight_of(ruleset, *both, content=library(1), seed=seed, **options)
        return [event["data"] for event in fight.events() if event["type"] == "command"]

    alone = [play(seed) for seed in range(2)]
    monkeypatch.setattr(situations, "_KEPT", 30)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(play, range(2))) == alone
