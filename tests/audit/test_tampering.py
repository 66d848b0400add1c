import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.audit.forgeries import (
    TRIP,
    changed,
    duel,
    fault,
    forged_fault,
    of_kind,
    rechained,
    signed,
    thrown,
    under_the_old_signature,
)
from tests.random_fights import RULESETS, random_fight
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid
from tussle.events import facts
from tussle.events.codec import decode, encode
from tussle.statemachine.basics.seed import Seed

OTHER_SEED = Seed(b"y" * 32)


@pytest.fixture(scope="module", params=RULESETS)
def record(request):
    return random_fight(request.param, 3, commands=40, size=3, meddling=0.15).record


@pytest.fixture(scope="module")
def short():
    fight = duel()
    fight.act("ana", "trip", **TRIP)
    fight.send({"action": "end"})
    fight.send({"action": "note", "author": "Moderator", "reason": "Looks fair."})
    return fight.record


def every_seq(record):
    return range(1, len(record.events) + 1)


def test_a_changed_event_is_named_whichever_field_changed(short):
    for seq, event in enumerate(short.events, start=1):
        for forged in (
            replace(event, at=event.at + 1),
            replace(event, previous=b"p" * 32),
            replace(event, fact=facts.Paused()),
        ):
            payloads = [*short.payloads[: seq - 1], encode(forged), *short.payloads[seq:]]
            assert fault(under_the_old_signature(short, payloads))[0] == seq


def test_a_change_that_only_the_chain_can_see_is_named(short):
    command = of_kind(short.events, facts.Commanded)[0]
    payloads = list(map(encode, changed(short.events, command.seq, sender="someone")))
    assert fault(under_the_old_signature(short, payloads)) == (command.seq, "chain")


def test_a_removed_event_is_named(short):
    for seq in every_seq(short):
        payloads = short.payloads[: seq - 1] + short.payloads[seq:]
        assert fault(under_the_old_signature(short, payloads)) == (seq, "sequence")


def test_an_inserted_event_is_named_even_if_it_has_the_right_number_and_link(short):
    for seq, event in enumerate(short.events, start=1):
        for forged in (encode(replace(event, fact=facts.Paused())), short.payloads[seq - 3]):
            payloads = [*short.payloads[: seq - 1], forged, *short.payloads[seq - 1 :]]
            assert fault(under_the_old_signature(short, payloads))[0] == seq


def test_the_first_of_two_swapped_events_is_named(short):
    for seq in every_seq(short)[:-1]:
        payloads = list(short.payloads)
        payloads[seq - 1 : seq + 1] = payloads[seq], payloads[seq - 1]
        assert fault(under_the_old_signature(short, payloads)) == (seq, "sequence")


def test_a_cut_tail_fails_at_the_first_missing_event(short):
    for seq in every_seq(short):
        assert fault(under_the_old_signature(short, short.payloads[: seq - 1])) == (seq, "sequence")


def test_events_added_after_signing_fail_at_the_first_of_them():
    fight = duel()
    before = len(fight.record.events)
    early = duel().record
    fight.act("ana", "pass")
    bundle = under_the_old_signature(early, fight.record.payloads)
    assert fault(bundle) == (before + 1, "signature")


def test_a_recomputed_chain_fails_the_signature(short):
    command = of_kind(short.events, facts.Commanded)[0]
    payloads = rechained(changed(short.events, command.seq, sender="someone"))
    assert fault(under_the_old_signature(short, payloads)) == (len(payloads), "signature")


@pytest.mark.parametrize("seed", [OTHER_SEED.reveal(), "", "not hex"])
def test_a_swapped_seed_fails_where_it_is_revealed(record, seed):
    seq = of_kind(record.events, facts.Finished)[0].seq
    events = changed(record.events, seq, seed=seed)
    assert forged_fault(record, events) == (seq, "seed")
    assert fault(under_the_old_signature(record, map(encode, events))) == (seq, "seed")


def test_a_seed_swapped_with_its_commitment_fails_at_the_first_salt_or_else_the_first_die(short):
    ended = of_kind(short.events, facts.Finished)[0]
    events = changed(short.events, ended.seq, seed=OTHER_SEED.reveal())
    events = changed(events, 1, seed_hash=OTHER_SEED.commitment)
    assert forged_fault(short, events) == (1, "salt")
    events = [replace(e, salt=e.salt and OTHER_SEED.salt(e.seq)) for e in events]
    assert forged_fault(short, events) == (of_kind(events, facts.Rolled)[0].seq, "dice")


def test_a_changed_outcome_fails_at_its_event_though_all_is_chained_and_signed_again(record):
    for event in of_kind(record.events, facts.Damaged)[:4]:
        left = {pool: n + 1 for pool, n in event.fact.left.items()}
        events = changed(record.events, event.seq, left=left)
        assert forged_fault(record, events) == (event.seq, "rules")


def test_a_changed_die_fails_at_its_roll_and_not_at_what_follows_from_it(record):
    for event in thrown(record.events)[:8]:
        roll = event.fact
        by = 1 if roll.faces[0] == 1 else -1
        faces = (roll.faces[0] + by, *roll.faces[1:])
        events = changed(
            record.events, event.seq, faces=faces, natural=sum(faces), total=roll.total + by
        )
        assert forged_fault(record, events) == (event.seq, "dice")


def test_a_roll_passed_off_as_scripted_fails(short):
    seq = of_kind(short.events, facts.Rolled)[-1].seq
    assert forged_fault(short, changed(short.events, seq, faces=(), scripted=True)) == (
        seq,
        "rules",
    )


def test_an_outcome_removed_or_added_in_a_chain_signed_again_is_named(short):
    seq = of_kind(short.events, facts.Contested)[0].seq
    events = short.events
    assert forged_fault(short, events[: seq - 1] + events[seq:]) == (seq, "rules")
    assert forged_fault(short, events[: seq - 1]) == (seq, "rules")
    extra = replace(events[seq - 1], fact=facts.Surrendered("bo"))
    assert forged_fault(short, [*events[:seq], extra, *events[seq:]]) == (seq + 1, "rules")


def test_hit_points_that_the_sheet_does_not_give_fail_at_the_first_event(short):
    ana, bo = short.events[0].fact.combatants
    ana = replace(ana, pools={pool: n * 2 for pool, n in ana.pools.items()})
    assert forged_fault(short, changed(short.events, 1, combatants=(ana, bo))) == (1, "rules")


@pytest.mark.parametrize("fields", [{"ruleset": "chess"}, {"ruleset_version": 99}])
def test_a_ruleset_that_is_not_installed_is_never_a_pass(short, fields):
    assert forged_fault(short, changed(short.events, 1, **fields)) == (1, "rules")


def test_time_cannot_run_back(short):
    seq = of_kind(short.events, facts.Commanded)[1].seq
    events = [replace(e, at=e.at - 1) if e.seq >= seq else e for e in short.events]
    assert forged_fault(short, events) == (seq, "rules")


def test_times_that_no_clock_can_show_fail(short):
    assert forged_fault(short, [replace(e, at=2**62) for e in short.events]) == (1, "rules")
    terms = replace(short.state.terms, prompt_ms=2**62)
    assert forged_fault(short, changed(short.events, 1, terms=terms)) == (1, "rules")


def passes(bundle):
    try:
        return verify_bundle(bundle).ok
    except Invalid:
        return False


def test_no_byte_of_a_bundle_can_change(short):
    bundle = signed(short)
    assert passes(bundle)
    tail = bundle.index(b"]")
    for n, byte in enumerate(bundle):
        outside_events = n < 32 or n >= tail
        for other in {byte ^ 1, byte ^ 32, 32} - {byte} if outside_events else {byte ^ 1}:
            assert not passes(bundle[:n] + bytes([other]) + bundle[n + 1 :]), (n, other)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_flipped_bytes_never_give_a_pass_or_a_traceback(record, data):
    bundle = bytearray(signed(record))
    places = st.integers(0, len(bundle) - 1)
    for n, mask in data.draw(st.dictionaries(places, st.integers(1, 255), min_size=1)).items():
        bundle[n] ^= mask
    assert not passes(bytes(bundle))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_a_flipped_byte_in_a_stored_event_is_traced_to_that_event(short, data):
    seq = data.draw(st.sampled_from(every_seq(short)))
    payload = bytearray(short.payloads[seq - 1])
    payload[data.draw(st.integers(0, len(payload) - 1))] ^= data.draw(st.integers(1, 255))
    payloads = [*short.payloads[: seq - 1], bytes(payload), *short.payloads[seq:]]
    assert fault(under_the_old_signature(short, payloads))[0] == seq


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_nonsense_that_is_chained_and_signed_gives_a_report(record, data):
    seq = data.draw(st.sampled_from(every_seq(record)))
    payload = bytearray(record.payloads[seq - 1])
    payload[data.draw(st.integers(0, len(payload) - 1))] = data.draw(st.integers(0, 127))
    try:
        events = [*record.events[: seq - 1], decode(bytes(payload)), *record.events[seq:]]
    except ValueError:
        return
    report = verify_bundle(signed(record, rechained(events)))
    # A changed die can change whether its command waits, which the command's first event says.
    command = max(event.seq for event in record.events[:seq] if event.salt)
    assert report.ok or report.failure.seq >= command
