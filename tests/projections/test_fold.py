import pytest
from msgspec.structs import replace

from tests.random_fights import RULESETS, new_fight, random_fight, steps
from tussle.events.codec import decode
from tussle.events.commands import Command
from tussle.events.facts import BY_TYPE
from tussle.projections import snapshots
from tussle.projections.fold import APPLY, evolve, fold
from tussle.projections.state import Encounter
from tussle.projections.views import state_document


def test_every_type_of_fact_can_be_folded():
    assert set(APPLY) == set(BY_TYPE.values())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_evolving_leaves_every_earlier_state_as_it_was(ruleset):
    record = random_fight(ruleset, 3, size=4, meddling=0.2, prompt_seconds=5).record
    states, packed = [Encounter()], []
    for event in record.events:
        packed.append(snapshots.pack(states[-1], b""))
        states.append(evolve(states[-1], event))
        assert state_document(states[-1])["version"] == event.seq
    assert [snapshots.pack(state, b"") for state in states[:-1]] == packed
    assert states[-1] == record.state


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_state_at_a_past_version_is_what_it_was_then(ruleset):
    fight, random = new_fight(ruleset, 4, size=3)
    for state in list(steps(fight, random, 40, meddling=0.2)):
        assert fold(map(decode, fight.record.payloads[: state.version])) == state


@pytest.mark.parametrize("ruleset", ["3d6", "d20"])
@pytest.mark.parametrize("clocks", [{}, {"prompt_seconds": 5}, {"turn_seconds": 5}])
def test_the_live_state_is_the_fold_whatever_interrupts_a_prompt(ruleset, clocks):
    fight, random = new_fight(ruleset, 6, size=3, **clocks)
    record, interruptions = fight.record, 0
    for state in steps(fight, random, 120):
        assert fold(record.events) == state
        if state.pending and random.random() < 0.5:
            interruptions += 1
            for command in random.choice(
                [
                    [Command("pause"), Command("resume")],
                    [Command("note", author="desk", reason="Seen")],
                    [Command("standing_orders", state.pending.actor, orders=("decline",))],
                ]
            ):
                record.play(command, state.at + 1)
    assert interruptions


@pytest.mark.parametrize("ruleset", RULESETS)
def test_folding_needs_no_ruleset(ruleset):
    record = random_fight(ruleset, 5).record
    first, *rest = record.events
    state = fold([replace(first, fact=replace(first.fact, ruleset="not installed")), *rest])
    assert state_document(state) == state_document(record.state) | {"ruleset": "not installed"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_snapshot_and_the_events_after_it_give_the_same_state(ruleset):
    record = random_fight(ruleset, 6, size=3).record
    for version in range(1, len(record.events), 7):
        state, head = snapshots.unpack(snapshots.pack(fold(record.events[:version]), b"head"))
        assert (fold(record.events[version:], state), head) == (record.state, b"head")


def test_a_snapshot_that_is_damaged_or_from_another_release_is_ignored():
    packed = snapshots.pack(random_fight("opposed", 1).record.state, b"head")
    for useless in (b"", packed[:-5], packed[:8] + b"\xc1", b"12345678" + packed[8:]):
        assert snapshots.unpack(useless) is None
