from collections import Counter
from fractions import Fraction
from math import sqrt

import msgspec
import pytest

from tests.random_fights import RULESETS
from tests.statemachine.drill import drill, prompted
from tests.statemachine.situations import situations
from tussle import Fight
from tussle.events.commands import Command, Stamp
from tussle.events.facts import Contested, Prompted, Rolled, TurnStarted
from tussle.events.validation import parse
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.deciding.decide import decide
from tussle.statemachine.questions.options import option_documents

pytestmark = pytest.mark.usefixtures("drills")

TRIALS = [Seed(n.to_bytes(4)) for n in range(300)]


def fractions(options):
    return {o["command"]["action"]: o["odds"] and o["odds"]["fraction"] for o in options}


def wrestlers(brawn):
    sheets = {"ana": {"brawn": "1d6"}, "bo": {"brawn": brawn}}
    combatants = [{"id": id, "sheet": {"health": 9, "skills": s}} for id, s in sheets.items()]
    return Fight({"ruleset": "opposed", "combatants": combatants, "options": {"turns": "free"}})


def test_odds_come_on_request_and_are_null_without_a_roll():
    fight = drill()
    assert all("odds" not in option for option in fight.options())
    assert fractions(fight.options(odds=True)) == {"jab": "5/6", "grab": None, "pass": None}
    assert fight.options(odds=True)[0]["odds"]["chance"] == 5 / 6


def test_answers_have_odds_and_declining_has_none():
    options = prompted().options(odds=True)
    assert fractions(options) == {"dodge": "1/2", "parry": "1/2", "decline": None}


def test_a_tied_contest_is_not_a_success():
    # Of the 24 throws of 1d6 against 1d4, 0 + 1 + 2 + 3 + 4 + 4 are higher.
    assert fractions(wrestlers("1d4").options("ana", odds=True))["grapple"] == "7/12"


def test_dice_that_are_too_many_to_count_have_no_odds():
    assert fractions(wrestlers("1000d1000").options("ana", odds=True))["grapple"] is None


def test_a_contest_has_odds_only_for_whoever_knows_both_sheets():
    def grapple(*teams):
        state = wrestlers("1d4").record.state
        return fractions(option_documents(state, "ana", odds=True, viewpoint=frozenset(teams)))[
            "grapple"
        ]

    assert (grapple("ana"), grapple("ana", "bo")) == (None, "7/12")


def deciding_fact(facts, actor):
    """The actor's contest or roll for success. A `check` decides only if nothing follows it."""
    check = None
    for fact in facts:
        if isinstance(fact, Prompted | TurnStarted):
            break
        if isinstance(fact, Contested):
            return check or fact
        if isinstance(fact, Rolled) and fact.success is not None:
            if fact.combatant != actor or (check and fact.purpose not in ("attack", "defense")):
                break
            if fact.purpose != "check":
                return fact
            check = fact
    return check


def with_free_turns(state):
    """Where a leap's blows fall at once, and not two turns later."""
    return msgspec.structs.replace(state, terms=msgspec.structs.replace(state.terms, turns="free"))


def succeeds(state, command, seed):
    fact = deciding_fact(decide(state, command, seed, Stamp(0)), command.actor)
    return fact.winner == command.actor if isinstance(fact, Contested) else fact.success


@pytest.mark.parametrize("ruleset", RULESETS)
def test_odds_match_simulated_frequencies(ruleset):
    tried, seen = Counter(), set()
    for state in situations(ruleset)[::3]:
        for option in option_documents(state, odds=True):
            command = parse(Command, option["command"])
            chance = option["odds"] and Fraction(option["odds"]["fraction"])
            if chance is None or tried[command.action] == 2 or (command.action, chance) in seen:
                continue
            played = with_free_turns(state) if command.action == "leap_attack" else state
            if deciding_fact(decide(played, command, TRIALS[0], Stamp(0)), command.actor) is None:
                assert chance in (0, 1), option
                continue
            tried[command.action] += 1
            seen.add((command.action, chance))
            wins = sum(succeeds(played, command, seed) for seed in TRIALS)
            expected = len(TRIALS) * chance
            assert abs(wins - expected) <= 4 * sqrt(expected * (1 - chance)), (option, wins)
    assert len(tried) >= 5


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_player_has_the_true_odds_unless_another_teams_sheet_is_rolled_against(ruleset):
    withheld = 0
    for state in situations(ruleset)[::12]:
        viewpoint = frozenset({"t0"})
        ours = option_documents(state, odds=True, viewpoint=viewpoint)
        everything = option_documents(state, odds=True)
        true = [o for o in everything if state.who(o["command"]["actor"]).team == "t0"]
        for shown, option in zip(ours, true, strict=True):
            command = parse(Command, option["command"])
            fact = deciding_fact(decide(state, command, TRIALS[0], Stamp(0)), command.actor)
            # A defence that still stands meets a total that everyone has been shown.
            rolled_against = isinstance(fact, Contested) and state.pending is None
            if rolled_against and state.who(fact.opponent).team != "t0":
                assert shown["odds"] is None
                withheld += 1
            else:
                assert shown == option
    assert withheld
