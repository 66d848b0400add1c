"""What stays true in any fight, and proof that the seeded fights reach every rule."""

from functools import cache
from random import Random

import pytest

from tests.random_fights import RULESETS, new_fight, steps
from tests.versions.driver import Driver
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.events.codec import decode
from tussle.events.commands import Stamp
from tussle.events.facts import Commanded, Transitioned
from tussle.projections import snapshots
from tussle.projections.fold import fold
from tussle.statemachine import registry
from tussle.statemachine.basics.machines import MACHINES
from tussle.statemachine.deciding.decide import decide
from tussle.statemachine.questions.options import legal_commands

FIGHTS = {"3d6": 120, "d20": 100, "opposed": 60}
COMMANDS = 80


def check_holds(state):
    for who in state.combatants.values():
        assert who.conscious or not who.grips
        assert who.conscious or who.posture == "prone"
        assert who.position not in state.obstacles
        assert all(hold in state.combatants[hold.held].held_by for hold in who.grips)
        assert all(hold in state.combatants[hold.holder].grips for hold in who.held_by)


def check_options(state, chance, random):
    options = legal_commands(state)
    if state.pending or state.turn:
        assert options, "the fight has stalled"
    assert all(state.combatants[option.actor].conscious for option in options)
    for option in random.sample(options, min(len(options), 6)):
        assert decide(state, option, chance, Stamp(state.at))


@cache
def played(ruleset):
    """The answers, actions and transitions that the fights used, all checked on the way."""
    used, fired = set(), set()
    for seed in range(FIGHTS[ruleset]):
        fight, random = new_fight(ruleset, seed)
        record, dead = fight.record, set()
        for n, state in enumerate(steps(fight, random, COMMANDS, meddling=0.1)):
            check_holds(state)
            if (n + seed) % 8 == 0:
                check_options(state, record.chance, random)
        for event in record.events:
            fact = event.fact
            if isinstance(fact, Commanded):
                assert fact.command.actor not in dead
                used.add((fact.command.action, fact.command.prompt is not None))
            elif isinstance(fact, Transitioned):
                fired.add((fact.machine, fact.source, fact.trigger))
                dead |= {fact.combatant} if fact.to == "dead" else set()
                dead -= {fact.combatant} if fact.trigger == "undo_death" else set()
        assert fold(map(decode, record.payloads)) == record.state
        assert snapshots.unpack(snapshots.pack(record.state, b"")) == (record.state, b"")
        assert len(fight.timeline()) == record.state.version
    return used, fired


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_fights_keep_the_invariants_and_reach_every_action_answer_and_hold(ruleset):
    rules = registry.find(ruleset)
    used, fired = played(ruleset)
    assert {(name, False) for name in rules.by_name} - used == set()
    assert {(name, True) for name in rules.answers} - used == set()
    assert {("hold", *move) for move in rules.holds.moves} - fired == set()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_fights_under_version_1_keep_the_invariants_too(ruleset):
    keyring = Keyring.generate()
    for seed in range(12):
        fight, random = Driver(f"{ruleset}/mixed/{seed}").fight, Random(seed)
        record = fight.record
        for n, state in enumerate(steps(fight, random, 50)):
            check_holds(state)
            if n % 8 == 0:
                check_options(state, record.chance, random)
        assert record.state.ruleset_version == 1
        assert fold(map(decode, record.payloads)) == record.state
        assert verify_bundle(b"".join(write_bundle("pinned", record.payloads, keyring))).ok


def test_random_fights_fire_every_transition_of_the_four_machines():
    _, fired = played("3d6")
    assert {(table.name, *move) for table in MACHINES for move in table.moves} - fired == set()
