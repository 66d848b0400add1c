"""A second verifier, which follows docs/bundles.md and shares no code with Tussle's."""

import hmac
import json
from base64 import b64decode
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgpack
import pytest
from nacl.signing import SigningKey, VerifyKey

from tests.audit.eventful import eventful
from tests.audit.forgeries import changed, rechained, signed, thrown
from tests.random_fights import RULESETS
from tussle.audit.fork import fork
from tussle.audit.verify import verify_bundle
from tussle.events.commands import Command
from tussle.statemachine.basics.seed import Seed


def salt(seed, position):
    return hmac.digest(seed, b"salt" + position.to_bytes(8), sha256)[:16]


def face(seed, position, counter, nonce, sides):
    for attempt in count():
        place = position.to_bytes(8) + counter.to_bytes(4) + attempt.to_bytes(4)
        number = int.from_bytes(hmac.digest(seed, b"die" + place + nonce.encode(), sha256))
        if number < 2**256 - 2**256 % sides:
            return number % sides + 1
    raise AssertionError


def key_id(key):
    return sha256(key).hexdigest()[:16]


def check_signatures(bundle, encounter, head):
    keys = [bytes.fromhex(key["key"]) for key in bundle["keys"]]
    assert [key["id"] for key in bundle["keys"]] == list(map(key_id, keys))
    (current,) = [key for key in bundle["keys"] if key["current"]]
    receipt, version = bundle["receipt"], len(bundle["events"])
    claimed = [receipt[field] for field in ("encounter", "version", "head", "key")]
    assert claimed == [encounter, version, head.hex(), current["id"]]
    signer = VerifyKey(bytes.fromhex(current["key"]))
    message = b"tussle receipt 1\0" + version.to_bytes(8) + head + encounter.encode()
    signer.verify(message, bytes.fromhex(receipt["signature"]))
    signer.verify(b"tussle keys 1\0" + b"".join(keys), bytes.fromhex(bundle["keys_signature"]))


def dice_proved(file):
    bundle, head, events = json.loads(file), b"", []
    assert bundle["tussle_bundle"] == 1
    for expected_seq, text in enumerate(bundle["events"], start=1):
        stored = b64decode(text)
        if len(pair := msgpack.unpackb(stored)) == 2:
            stored, sealed_text = pair
            assert msgpack.unpackb(stored)[4]["sealed"] == sha256(sealed_text).hexdigest()
        version, seq, _, previous, fact, salted = msgpack.unpackb(stored)
        assert (version, seq, previous) == (1, expected_seq, head)
        head = sha256(stored).digest()
        events.append((seq, fact, salted))
    created = events[0][1]
    check_signatures(bundle, created["encounter"], head)

    (seed,) = [bytes.fromhex(fact["seed"]) for _, fact, _ in events if fact["type"] == "ended"]
    assert sha256(seed).hexdigest() == created["seed_hash"]
    inherited, proved = created.get("forked_from", {}).get("version", 0), 0
    for seq, fact, salted in events:
        if salted:
            assert salted == salt(seed, seq)
            position, nonce, counter = seq, fact.get("command", {}).get("nonce", ""), count()
        if fact["type"] == "roll" and not fact.get("scripted") and seq > inherited:
            number, sides = map(int, fact["dice"].split("d"))
            due = [face(seed, position, next(counter), nonce, sides) for _ in range(number)]
            assert (fact["faces"], fact["natural"]) == (due, sum(due)), f"dice at {seq}"
            proved += number
    return proved


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_manual_is_enough_to_verify_a_fight_and_its_fork(ruleset):
    *_, record = eventful(ruleset, 0)
    copy = fork(record.events, record.head, len(record.events) // 2, "cöpy", Seed(b"f" * 32), 2**41)
    copy.play_default(2**42)
    copy.play(Command("end"), 2**42)
    for bundle in (signed(record), signed(copy)):
        assert dice_proved(bundle) == verify_bundle(bundle).dice_proved
    assert dice_proved(signed(record)) > 0

    seq = thrown(record.events)[-1].seq
    with pytest.raises(AssertionError, match=f"dice at {seq}"):
        dice_proved(signed(record, rechained(changed(record.events, seq, faces=(0,)))))


def test_the_manuals_test_values_are_right():
    manual = (Path(__file__).parents[2] / "docs" / "bundles.md").read_text(encoding="utf-8")
    secret = bytes(range(32))
    faces = ", ".join(str(face(secret, 5, counter, "abc", 20)) for counter in range(4))
    for value in (salt(secret, 5).hex(), faces, key_id(bytes(SigningKey(secret).verify_key))):
        assert f"`{value}`" in manual
