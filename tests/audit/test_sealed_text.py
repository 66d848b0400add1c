from hashlib import sha256

import msgpack
import pytest

from tests.audit.forgeries import fault, signed, under_the_old_signature
from tests.setups import duel
from tussle import Fight
from tussle.audit.fork import redecide
from tussle.audit.verify import verify_bundle
from tussle.events.codec import chained, decode

NOTE = {"action": "note", "author": "Desk 2", "reason": "suspected cheat"}


def noted():
    fight = Fight(duel(labels={"match": "4711"}), seed=1, clock=lambda: 0)
    fight.send(NOTE)
    fight.send({"action": "end"})
    return fight.record


def sealed_in(record):
    return [n for n, payload in enumerate(record.payloads) if len(msgpack.unpackb(payload)) == 2]


def test_the_chain_has_a_digest_where_the_events_have_text():
    record = noted()
    facts = [msgpack.unpackb(chained(record.payloads[n]))[4] for n in sealed_in(record)]
    assert [fact["type"] for fact in facts] == ["created", "command", "note", "result"]
    assert not any(word in str(facts) for word in ("match", "Desk", "cheat"))
    assert list(map(decode, record.payloads)) == record.events


def test_the_seed_does_not_help_to_guess_the_text():
    assert chained(noted().payloads[0]) != chained(noted().payloads[0])


def test_text_that_does_not_match_its_digest_is_tampering():
    record = noted()
    for n in sealed_in(record):
        payloads = list(record.payloads)
        payloads[n] = payloads[n].replace(b"cheat", b"saint").replace(b"\xa44711", b"\xa44712")
        assert fault(under_the_old_signature(record, payloads)) == (n + 1, "chain")


def test_text_beside_an_event_that_has_no_digest_is_tampering():
    record = Fight(duel()).record
    text = msgpack.packb([bytes(16), {"labels": {"a": "b"}}])
    payloads = [msgpack.packb([record.payloads[0], text]), *record.payloads[1:]]
    assert fault(under_the_old_signature(record, payloads)) == (1, "chain")


@pytest.mark.parametrize("text", [{"winner": "bo"}, {"labels": "a"}, {"author": "a"}])
def test_the_signer_cannot_seal_anything_else(text):
    record = noted()
    n = sealed_in(record)[-1]
    event, salted = msgpack.unpackb(chained(record.payloads[n])), msgpack.packb([bytes(16), text])
    event[4]["sealed"] = sha256(salted).hexdigest()
    payloads = [*record.payloads[:n], msgpack.packb([msgpack.packb(event), salted])]
    failure = verify_bundle(signed(record, payloads)).failure
    assert (failure.seq, failure.check) == (n + 1, "format")


def test_deciding_again_needs_no_sealed_text():
    created, *rest = noted().payloads
    assert redecide([decode(created), *map(decode, map(chained, rest))], {})["seq"] is None
