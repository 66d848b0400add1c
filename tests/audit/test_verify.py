import tracemalloc
from hashlib import sha256

import pytest

from tests.audit.eventful import eventful
from tests.audit.forgeries import (
    START,
    TRIP,
    at_a_prompt,
    changed,
    duel,
    forged_fault,
    of_kind,
    rechained,
    signed,
)
from tests.random_fights import RULESETS
from tussle import limits
from tussle.audit.verify import Verifier, verify_bundle
from tussle.events import facts
from tussle.events.commands import Command
from tussle.statemachine import registry


@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_fights_verify_while_they_run_and_after_they_end(ruleset):
    senders = set()
    for seed in range(8):
        for stage, record in enumerate(eventful(ruleset, seed)):
            if stage in (2, 5, 8):
                report = verify_bundle(signed(record))
                assert report.failure is None, seed
                assert (report.events, report.ended) == (
                    len(record.events),
                    record.state.status == "ended",
                )
        rolls = [e.fact for e in record.events if isinstance(e.fact, facts.Rolled)]
        assert report.dice_proved == sum(len(roll.faces) for roll in rolls)
        senders |= {event.fact.sender for event in of_kind(record.events, facts.Commanded)}
    assert senders >= {"deadline", "autopilot"}
    assert "standing_order" in senders or not registry.find(ruleset).answers


def test_a_running_fight_keeps_its_seed_and_says_what_is_not_proved_yet():
    fight = duel(seed="secret")
    fight.act("ana", "trip", **TRIP)
    secret, stored = sha256(b"secret").digest(), b"".join(fight.record.payloads)
    assert secret not in stored
    assert secret.hex().encode() not in stored + signed(fight.record)
    report = verify_bundle(signed(fight.record))
    assert (report.ok, report.dice_proved, report.dice_unproved) == (True, 0, 2)
    assert "only when the fight ends" in report.summary
    assert "seed is secret" in report.unchecked[0]


def test_a_running_fight_is_decided_again_from_its_recorded_dice():
    fight = duel()
    fight.act("ana", "trip", **TRIP)
    record = fight.record
    contest, roll = of_kind(record.events, facts.Contested)[0], record.events[5]
    forged = changed(record.events, contest.seq, margin=99)
    assert forged_fault(record, forged) == (contest.seq, "rules")
    forged = changed(record.events, roll.seq, faces=(11,), natural=11, total=11)
    assert forged_fault(record, forged) == (roll.seq, "rules")


@pytest.mark.parametrize("missing", [{"ruleset": "gone"}, {"ruleset_version": 99}])
def test_a_fight_whose_rules_are_missing_is_not_called_forged_unless_it_is(missing):
    fight = duel()
    fight.act("ana", "trip", **TRIP)
    payloads = rechained(changed(fight.record.events, 1, **missing))
    report = verify_bundle(signed(fight.record, payloads))
    assert (report.ok, report.failure.seq, report.failure.check) == (False, 1, "rules")
    assert "cannot be verified here" in report.summary
    report = verify_bundle(signed(fight.record, payloads[:3] + payloads[4:]))
    assert (report.failure.seq, report.failure.check) == (4, "sequence")
    assert "fails verification" in report.summary


def test_scripted_rolls_and_edits_are_listed_up_to_a_limit_and_counted_in_full(monkeypatch):
    monkeypatch.setattr(limits, "REPORT_LISTED", 2)
    fight = duel()
    trip = fight.act("ana", "trip", **TRIP, rolls={"ana.contest": 1})
    edits = [fight.send({"action": "damage", "target": "bo", "amount": 1}) for _ in range(3)]
    fight.send({"action": "end"})
    report = verify_bundle(signed(fight.record))
    scripted = [event["seq"] for event in trip if event["data"].get("scripted")]
    assert [listed.seq for listed in report.scripted_rolls] == scripted
    assert [listed.seq for listed in report.edits] == [edit[0]["seq"] for edit in edits[:2]]
    assert (report.scripted_roll_count, report.edit_count, report.dice_proved) == (1, 3, 1)
    assert "set 1 roll and the game master stepped in 3 times" in report.summary


@pytest.mark.parametrize(
    ("command", "late", "sender", "complaint"),
    [
        (Command("pass", "ana"), 9000, "deadline", None),
        (Command("pass", "ana"), 8999, "deadline", "0.001 seconds early"),
        (Command("trip", "ana", **TRIP), 9000, "deadline", "not the default"),
        (Command("pass", "ana"), 0, "autopilot", "not on autopilot"),
        (Command("pass", "ana"), 0, "standing_order", "No standing order"),
    ],
)
def test_a_command_that_nobody_sent_must_have_been_due(command, late, sender, complaint):
    record = duel(turn_seconds=9).record
    seq = record.state.version + 1
    record.play(command, START + late, sender)
    failure = verify_bundle(signed(record)).failure
    if complaint is None:
        assert failure is None
    else:
        assert (failure.seq, failure.check) == (seq, "rules")
        assert complaint in failure.detail


@pytest.mark.parametrize("sender", ["standing_order", "autopilot"])
def test_a_standing_order_cannot_be_passed_over(sender):
    record = at_a_prompt("3d6")
    prompt = record.state.pending
    record.play(Command("standing_orders", prompt.actor, orders=(prompt.options[0].action,)), 0)
    record.play(Command("autopilot", prompt.actor), 0)
    seq = record.state.version + 1
    record.play(Command("decline", prompt.actor), 0, sender)
    failure = verify_bundle(signed(record)).failure
    assert (failure.seq, failure.check) == (seq, "rules")


def test_a_verifier_takes_pages_and_admits_that_it_saw_no_signature():
    *_, record = eventful("opposed", 0)
    verifier = Verifier()
    for n in range(0, len(record.payloads), 7):
        verifier.feed(record.payloads[n : n + 7])
    report = verifier.finish()
    assert (report.ok, report.events, report.key) == (True, len(record.payloads), None)
    assert any("No signature" in line for line in report.unchecked)


def test_a_verifier_does_not_keep_the_events_that_it_has_checked():
    record = duel().record
    for _ in range(1500):
        record.play(Command("pass", record.state.turn), START)
    verifier = Verifier()
    verifier.feed(record.payloads[:100])
    tracemalloc.start()
    try:
        verifier.feed(record.payloads[100:])
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert verifier.finish().ok
    assert kept < sum(map(len, record.payloads)) / 4
