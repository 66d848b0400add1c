"""Seeded random fights, played from the offered options, for any test that needs real ones.

`tests/rulesets/<package>/random_sheets.py` supplies `random_sheet(random)` for each
ruleset, and may supply `random_interventions(random, state)`: game master's commands to mix in.
"""

from contextlib import suppress
from importlib import import_module
from itertools import count
from random import Random

from msgspec.structs import replace

from tussle import Fight
from tussle.errors import NotAllowed
from tussle.events.commands import Command
from tussle.statemachine.basics.machines import MACHINES
from tussle.statemachine.questions.options import legal_commands

PACKAGES = {"3d6": "three_d6", "d20": "d20", "opposed": "opposed"}
RULESETS = tuple(PACKAGES)
CONDITIONS = [state for table in MACHINES for state in table.states]


def _sheets(ruleset):
    return import_module(f"tests.rulesets.{PACKAGES[ruleset]}.random_sheets")


def random_setup(ruleset, random, size=None, **options):
    size = size or random.randint(2, 8)
    squares = [[x, y] for x in range(3) for y in range(2)]
    combatants = [
        {
            "id": f"c{n}",
            "team": f"t{n % 2 if n < 2 else random.randrange(3)}",
            "position": random.choice(squares),
            "sheet": _sheets(ruleset).random_sheet(random),
        }
        for n in range(size)
    ]
    options = {
        "turns": random.choice(["ordered", "ordered", "free"]),
        "obstacles": random.choice([[], [[3, 0], [3, 1], [-1, 0], [1, 3]]]),
    } | options
    return {"ruleset": ruleset, "combatants": combatants, "options": options}


def pick(random, options):
    """An action first, so that those with many variants do not crowd out the rest."""
    action = random.choice(list(dict.fromkeys(option.action for option in options)))
    return random.choice([option for option in options if option.action == action])


def next_command(state, random):
    """A random option, or the game master's `end_round` when there is nothing else to do."""
    if state.pending is None and state.terms.turns == "free":
        ready = [id for id, who in state.combatants.items() if who.actions_left]
        random.shuffle(ready)
        options = next(filter(None, (legal_commands(state, id) for id in ready)), [])
    else:
        options = legal_commands(state)
    return pick(random, options) if options else Command("end_round")


def intervention(state, random):
    """A game master's command that the rules may or may not allow."""
    target = random.choice([id for id, who in state.combatants.items() if who.present])
    own = getattr(_sheets(state.ruleset), "random_interventions", lambda *_: [])
    return random.choice(
        [
            Command("set_condition", target=target, condition=random.choice(CONDITIONS)),
            Command("set_condition", target=target, condition=random.choice(CONDITIONS)),
            Command("set_condition", target=target, condition=random.choice(["alert", "free"])),
            Command("damage", target=target, amount=random.randint(1, 15)),
            Command("heal", target=target, amount=random.randint(1, 30)),
            Command(
                "correct",
                target=target,
                pools=state.who(target).full,
                clear=("dead",),
                author="desk",
                reason="A slip",
            ),
            *own(random, state),
        ]
    )


def steps(fight, random, commands, meddling=0.0):
    """Plays up to so many commands, and yields the state after each."""
    record = fight.record
    for _ in range(commands):
        state = record.state
        if state.status == "ended":
            return
        if state.pending is None and random.random() < meddling:
            with suppress(NotAllowed):
                record.play(intervention(state, random), state.at + 1)
        else:
            command = next_command(state, random)
            if state.pending is None and command.actor and random.random() < meddling:
                command = replace(command, situation=("behind", "unaware"))
                with suppress(NotAllowed):
                    record.play(command, state.at + 1)
            else:
                record.play(command, state.at + 1)
        yield record.state


def new_fight(ruleset, seed, size=None, **options):
    random = Random(f"{ruleset}/{seed}")
    setup = random_setup(ruleset, random, size, **options)
    clock = count(1_700_000_000_000).__next__
    return Fight(setup, id=f"{ruleset}-{seed}", seed=f"{ruleset}/{seed}", clock=clock), random


def random_fight(ruleset, seed, commands=60, *, size=None, meddling=0.05, end=True, **options):
    fight, random = new_fight(ruleset, seed, size, **options)
    for _ in steps(fight, random, commands, meddling):
        pass
    if end and fight.record.state.status != "ended":
        fight.send({"action": "end"})
    return fight
