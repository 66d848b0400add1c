"""Small fights, and what the autopilot chooses in them."""

from random import Random

import pytest

from tests.simulation.fighters import SHEETS, scenario
from tussle import Fight
from tussle.statemachine.autopilot import choose
from tussle.statemachine.questions.options import legal_commands

each_ruleset = pytest.mark.parametrize("ruleset", SHEETS)
each_level = pytest.mark.parametrize("level", ["plain", "sharp"])


def fighter(id, at, ruleset=None, **more):
    """With a `ruleset`, its `sheet` lists only what differs from the usual one."""
    if ruleset:
        more["sheet"] = SHEETS[ruleset] | more.get("sheet", {})
    return {"id": id, "position": list(at), **more}


def fight_of(ruleset, *everyone, content=None, seed=1, **options):
    """Ana and Bo side by side, unless others are given. Turns are free."""
    everyone = everyone or (fighter("ana", (0, 0)), fighter("bo", (1, 0)))
    setup = scenario(ruleset, *everyone, **{"turns": "free"} | options)
    return Fight(setup | ({"content": content} if content else {}), seed=seed)


def choices(fight, actor="ana", level="plain", count=60):
    state = fight.record.state
    options = legal_commands(state, actor)
    return [choose(state, options, Random(n), level) for n in range(count)]


def actions(fight, actor="ana", level="plain"):
    return {command.action for command in choices(fight, actor, level)}
