"""A timer never shortens a harmful condition, whoever gives it and in whichever fight."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from tests.content.arena import Arena, each_ruleset
from tussle.errors import NotAllowed

MACHINES = (
    ("kneeling", "prone"),
    ("stunned", "unconscious"),
    ("paralyzed", "helpless"),
    ("burning", "ablaze"),
    ("hexed",),
)
TIMES = [{unit: n} for unit in ("turns", "rounds") for n in (1, 2, 3)]
STEPS = [
    step
    for machine in MACHINES
    for name in machine
    for step in ({"clear": name}, {"apply": name}, *({"apply": name} | time for time in TIMES))
]
SEEDS = 12
each_kind_of_turns = pytest.mark.parametrize("turns", ["ordered", "free"])


def name_of(step):
    return "_".join(f"{key}_{value}" for key, value in step.items())


def arena(ruleset, turns, machine=(), carry=None):
    steps = [step for step in STEPS if (step.get("apply") or step["clear"]) in machine]
    actions = {name_of(step): {"range": 1, "cost": 0, "then": [step]} for step in steps}
    bo = {"carry": carry} if carry else {}
    return Arena(ruleset, {"hexed": {}}, actions, bo=bo, turns=turns)


def play(fight, move):
    """Fire does its least, and nobody shakes off a stun, so that only time and steps count."""
    how, step = move
    rolls = {"bo.damage": [1] * 4, "bo.recovery": [18] * 4}
    rolls = {"rolls": rolls} if fight.state["ruleset"] == "3d6" else {}
    if how == "end_round" or (how == "passes" and fight.state["turn"] is None):
        fight.gm("end_round", **rolls)
    elif how == "passes":
        now = fight.state["round"]
        while fight.state["round"] == now:
            fight.do("pass", fight.state["turn"], **rolls)
    elif how == "step":
        with suppress(NotAllowed):  # A free action is refused the fourth time in a turn.
            fight.do(name_of(step), target="bo")
    else:
        fight.give(step["apply"], **{unit: n for unit, n in step.items() if unit != "apply"})


def severity(fight, machine):
    return max((n for n, name in enumerate(machine, 1) if name in fight.has()), default=0)


def a_timed_dose(random, machine):
    how = random.choice(["step", "game_master"])
    return how, {"apply": random.choice(machine)} | random.choice(TIMES)


def a_story(random, machine, length):
    return [
        random.choice(
            [
                a_timed_dose(random, machine),
                ("step", {"apply": random.choice(machine)}),
                ("step", {random.choice(["apply", "clear"]): random.choice(machine)}),
                ("end_round", None),
                ("passes", None),
            ]
        )
        for _ in range(length)
    ]


ROUNDS_GO_BY = [("passes", None), ("end_round", None)] * 2


@each_ruleset
@each_kind_of_turns
@pytest.mark.parametrize("machine", MACHINES, ids="-".join)
def test_no_added_effect_ever_ends_a_harmful_condition_sooner(ruleset, turns, machine):
    made_worse = 0
    for seed in count():
        if seed >= SEEDS and (made_worse or seed > 10 * SEEDS):
            break
        random = Random(f"{ruleset}/{turns}/{machine}/{seed}")
        story, at = a_story(random, machine, 5), random.randrange(5)
        added = a_timed_dose(random, machine)
        plain, dosed = (arena(ruleset, turns, machine) for _ in range(2))
        for n, move in enumerate(story + ROUNDS_GO_BY):
            if n == at:
                play(dosed, added)
            for fight in plain, dosed:
                play(fight, move)
            assert severity(dosed, machine) >= severity(plain, machine), (story, at, added, n)
            made_worse += severity(dosed, machine) > severity(plain, machine)
    assert made_worse


@each_ruleset
@pytest.mark.parametrize("machine", MACHINES, ids="-".join)
def test_conditions_run_on_in_the_next_fight_as_they_would_have_in_this_one(ruleset, machine):
    for seed in range(SEEDS):
        random = Random(f"{ruleset}/{machine}/{seed}")
        story = a_story(random, machine, 5)
        going_on, ended = (arena(ruleset, "free", machine) for _ in range(2))
        for move in story:
            for fight in going_on, ended:
                play(fight, move)
        ended.gm("end")
        next_one = arena(ruleset, "free", carry=ended.result()["combatants"]["bo"]["carry"])
        for move in ROUNDS_GO_BY:
            assert severity(next_one, machine) == severity(going_on, machine), story
            for fight in going_on, next_one:
                play(fight, move)
