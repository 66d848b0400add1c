"""What stays true in any fight, and proof that the seeded fights reach every rule."""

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

FIGHTS = {"3d6": 80, "d20": 80, "opposed": 60}
MOST_FIGHTS = 2000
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


def reached_in(ruleset, seed, meddling):
    """The actions, answers and transitions of one fight, which is checked on the way."""
    fight, random = new_fight(ruleset, seed)
    record, dead = fight.record, set()
    for n, state in enumerate(steps(fight, random, COMMANDS, meddling)):
        check_holds(state)
        if (n + seed) % 8 == 0:
            check_options(state, record.chance, random)
    for event in record.events:
        fact = event.fact
        if isinstance(fact, Commanded):
            assert fact.command.actor not in dead
            yield "action" if fact.command.prompt is None else "answer", fact.command.action
        elif isinstance(fact, Transitioned):
            yield fact.machine, fact.source, fact.trigger
            dead |= {fact.combatant} if fact.to == "dead" else set()
            dead -= {fact.combatant} if fact.trigger == "undo_death" else set()
    assert fold(map(decode, record.payloads)) == record.state
    assert snapshots.unpack(snapshots.pack(record.state, b"")) == (record.state, b"")
    assert len(fight.timeline()) == record.state.version


def never_reached(wanted, ruleset, *, at_least, meddling):
    """Plays on until all is reached, so that a change in the dice cannot make a test fail."""
    for seed in range(MOST_FIGHTS):
        wanted = wanted.difference(list(reached_in(ruleset, seed, meddling)))
        if not wanted and seed + 1 >= at_least:
            break
    return wanted


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_fights_keep_the_invariants_and_reach_every_action_answer_and_hold(ruleset):
    rules = registry.find(ruleset)
    wanted = {
        *(("action", name) for name in rules.by_name),
        *(("answer", name) for name in rules.answers),
        *(("hold", *move) for move in rules.holds.moves),
    }
    assert never_reached(wanted, ruleset, at_least=FIGHTS[ruleset], meddling=0.1) == set()


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("version", [1, 2])
def test_random_fights_under_older_versions_keep_the_invariants_too(ruleset, version):
    keyring, game = Keyring.generate(), ruleset if version == 1 else f"{ruleset}-v{version}"
    for seed in range(12):
        fight, random = Driver(f"{game}/mixed/{seed}").fight, Random(seed)
        record = fight.record
        for n, state in enumerate(steps(fight, random, 50)):
            check_holds(state)
            if n % 8 == 0:
                check_options(state, record.chance, random)
        assert record.state.ruleset_version == version
        assert fold(map(decode, record.payloads)) == record.state
        assert verify_bundle(b"".join(write_bundle("pinned", record.payloads, keyring))).ok


def test_random_fights_fire_every_transition_of_the_four_machines():
    wanted = {(table.name, *move) for table in MACHINES for move in table.moves}
    assert never_reached(wanted, "3d6", at_least=10, meddling=0.8) == set()
