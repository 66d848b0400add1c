"""Everything that seeded random fights say: their refusals, and their timelines."""

from contextlib import suppress
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec import to_builtins

from tests.content.random_content import content_fight
from tests.random_fights import random_setup, steps
from tussle import Fight
from tussle.errors import Invalid
from tussle.projections.event_views import event_documents
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.questions.narration import timeline

KINDS = ("version 1", "version 2", "content")
FIGHTS, COMMANDS = 3, 40


class Saying(NamedTuple):
    key: str
    params: dict
    text: str


class Told(NamedTuple):
    fight: Fight
    own_names: set
    options: list
    refusals: list
    lines: list


def new_fight(ruleset, kind, seed):
    if kind == "content":
        return content_fight(ruleset, seed)
    random = Random(f"{ruleset}/{kind}/{seed}")
    setup = random_setup(ruleset, random, random.randint(2, 4))
    if kind == "version 1":
        setup["ruleset_version"] = 1
        for who in setup["combatants"]:
            who["sheet"] = as_in_version_1(who["sheet"])
    return Fight(setup, seed=seed, clock=count(10**12).__next__), setup, random


def as_in_version_1(sheet):
    later = ("speed", "size", "arms", "traits", "armor")
    weapons = [
        {field: value for field, value in weapon.items() if value != "staff" or field == "id"}
        for weapon in sheet["weapons"]
        if "x" not in weapon["damage"] and "block" not in weapon
    ]
    return {field: value for field, value in sheet.items() if field not in later} | {
        "weapons": weapons
    }


def attempts(state, random, count):
    """Commands of whoever is awaited, most of which are refused for one reason or another."""
    rules, everyone = rules_of(state), list(state.combatants)
    actor = state.pending.actor if state.pending else state.turn or random.choice(everyone)
    items = [item.id for who in state.combatants.values() for item in who.holding] or ["nothing"]
    x, y = state.combatants[actor].position
    squares = [[x + dx, y + dy] for dx in (-9, -1, 0, 1, 2) for dy in (-1, 0, 1)]
    values = {field: list(words) for field, words in rules.vocabulary.items()}
    values |= dict.fromkeys(("target", "into"), everyone) | dict.fromkeys(("item", "weapon"), items)
    values |= dict.fromkeys(("to", "then_to", "onto"), squares)
    values["targets"] = [everyone[:1], everyone[1:]]
    for _ in range(count):
        if state.pending:
            name, needs = random.choice(list(rules.answers)), ()
            takes = [field for field in ("part", "weapon", "attack") if field in values]
        else:
            action = random.choice(list(rules.by_name.values()))
            name, needs, takes = action.name, action.needs, action.takes
        fields = [*needs, *(field for field in takes if field in values and random.random() < 0.3)]
        yield {"actor": actor, "action": name} | {f: random.choice(values[f]) for f in fields}


def states(fight, random):
    for _ in range(COMMANDS):
        with suppress(Invalid):  # Version 1 lacks some of the game master's fields.
            yield from steps(fight, random, 1, meddling=0.1)


@cache
def told(ruleset, kind, seed):
    fight, setup, random = new_fight(ruleset, kind, seed)
    options, refusals = [], []
    for n, state in enumerate(states(fight, random)):
        verdicts = [fight.check(command) for command in attempts(state, random, 4)]
        refusals += [verdict for verdict in verdicts if not verdict["allowed"]]
        if n % 10 == 0:
            refusals += fight.unavailable()
            options += [(each, state.pending is not None) for each in fight.options()]
    fight.send({"action": "end"})
    record = fight.record
    outsiders = timeline(event_documents(record.events, record.state, frozenset()), record.state)
    return Told(
        fight,
        set(_strings(to_builtins([setup["combatants"], setup.get("content")]))),
        options,
        [Saying(each["reason"], each["params"], each["detail"]) for each in refusals],
        [
            Saying(each["key"], each["params"], each["text"])
            for each in fight.timeline() + outsiders
        ],
    )


def _strings(data):
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        yield from (text for each in data for text in _strings(each))
    elif isinstance(data, str):
        yield data


def messages_in(key, params):
    """A message and all that are nested in it, each as its key and its parameters."""
    yield key, params
    for value in params.values():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                yield from messages_in(each["key"], each["params"])


def names_in(event):
    """The rules' words in an event: its cause, its rule, its modifiers and its steps."""
    data = event["data"]
    yield from (data[field] for field in ("cause", "rule", "purpose", "kind") if field in data)
    yield from (*data.get("modifiers", ()), *data.get("steps", ()))
