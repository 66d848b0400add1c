import msgspec
import pytest
from msgspec.structs import replace

from tests.audit.forgeries import KEYRING, TRIP, duel, fault, receipt, signed
from tussle.audit.receipts import Keyring, receipt_in
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid


def played(*actions):
    """The record, and its version after each action."""
    fight, versions = duel(turns="free"), []
    for action in actions:
        fight.act("ana", action, **(TRIP if action == "trip" else {}))
        versions.append(fight.send({"action": "end_round"})[-1]["seq"])
    return fight.record, versions


def test_a_keyring_signs_the_same_after_it_is_stored():
    stored = Keyring.from_bytes(KEYRING.to_bytes())
    assert stored.sign("a", 3, bytes(32)) == KEYRING.sign("a", 3, bytes(32))
    assert stored.public_keys() == KEYRING.public_keys()


@pytest.mark.parametrize("data", [b"", b"\xff", b'{"secret":"00","retired":[]}'])
def test_a_damaged_keyring_is_refused(data):
    with pytest.raises(Invalid, match="damaged"):
        Keyring.from_bytes(data)


def test_rotation_forgets_the_private_key_and_honours_old_receipts():
    old = Keyring(b"s" * 32)
    new = old.rotated().rotated()
    record, (version,) = played("pass")
    assert (b"s" * 32).hex().encode() not in new.to_bytes()
    assert [key.current for key in new.public_keys()] == [True, False, False]
    assert verify_bundle(signed(record, keyring=new), [receipt(record, version, old)]).ok


@pytest.mark.parametrize("change", [{"encounter": "b"}, {"version": 4}, {"head": "1" * 64}])
def test_a_signature_covers_every_field(change):
    genuine, key = KEYRING.sign("a", 3, bytes(32)), KEYRING.public_keys()[0]
    assert genuine.signed_by(key)
    assert not replace(genuine, **change).signed_by(key)


def test_a_receipt_exposes_a_rewritten_history_that_verifies_without_it():
    true, (first, second, _) = played("pass", "trip", "pass")
    rewritten, _ = played("pass", "pass", "pass", "pass")
    bundle = signed(rewritten)
    assert verify_bundle(bundle, [receipt(true, first)]).ok
    report = verify_bundle(bundle, [receipt(true, second), receipt(true, first)])
    assert (report.failure.seq, report.failure.check) == (second, "receipt")
    assert f"after event {first} and at or before event {second}" in report.failure.detail


def test_a_receipt_exposes_a_tail_that_was_cut_and_signed_again():
    record, (first, second) = played("pass", "pass")
    bundle = signed(record, record.payloads[:first])
    assert verify_bundle(bundle).ok
    assert fault(bundle, [receipt(record, second)]) == (first + 1, "receipt")


def test_a_receipt_that_is_not_genuine_blames_no_event():
    record, (version,) = played("pass")
    for bad, words in [
        (replace(receipt(record, version), head="0" * 64), "false signature"),
        (receipt(record, version, Keyring.generate()), "does not list"),
        (KEYRING.sign("other", version, record.head), "another fight"),
    ]:
        failure = verify_bundle(signed(record), [bad]).failure
        assert (failure.seq, failure.check) == (None, "receipt")
        assert words in failure.detail


def test_a_pinned_key_must_be_the_one_that_signed_and_not_merely_listed():
    record, _ = played("pass")
    key = KEYRING.public_keys()[0].key
    assert verify_bundle(signed(record), pinned_key=f" {key.upper()}\n").ok
    impostor = Keyring(b"i" * 32, retired=[key])
    assert fault(signed(record, keyring=impostor), pinned_key=key) == (None, "key")
    with pytest.raises(Invalid, match="64 hexadecimal"):
        verify_bundle(signed(record), pinned_key=KEYRING.public_keys()[0].id)


def test_a_receipt_is_found_bare_or_in_a_reply():
    genuine = KEYRING.sign("a", 3, bytes(32))
    bare = msgspec.to_builtins(genuine)
    assert receipt_in(bare) == receipt_in({"events": [], "receipt": bare}) == genuine
    with pytest.raises(Invalid, match="encounter"):
        receipt_in({"events": []})
