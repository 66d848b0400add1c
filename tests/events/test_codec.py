from hashlib import sha256

import msgpack
import msgspec
import pytest

from tests.random_fights import RULESETS, random_fight
from tussle.errors import Invalid
from tussle.events.codec import Event, chain, decode, encode, event_hash
from tussle.events.facts import Left, Marked, Moved


def test_an_event_is_a_messagepack_array_that_any_language_can_read():
    event = Event(1, 7, 1234, b"h" * 32, Moved("ana", (0, 0), (1, -2), "shove"), b"salt")
    fact = {"type": "moved", "combatant": "ana", "from": [0, 0], "to": [1, -2], "cause": "shove"}
    assert msgpack.unpackb(encode(event)) == [1, 7, 1234, b"h" * 32, fact, b"salt"]
    assert decode(encode(event)) == event


def test_a_field_from_a_later_release_is_ignored_but_changes_the_hash():
    stored = msgpack.packb([1, 2, 0, b"", {"type": "left", "combatant": "bo", "door": 1}, b""])
    assert decode(stored).fact == Left("bo")
    assert event_hash(stored) == sha256(stored).digest() != event_hash(encode(decode(stored)))


@pytest.mark.parametrize(
    "stored",
    [
        msgpack.packb([2, 1, 0, b"", {"type": "paused"}, b""]),
        msgpack.packb([1, 1, 0, b"", {"type": "teleported"}, b""]),
        msgpack.packb([1, 1, 0, b"", {"type": "left"}, b""]),
        msgpack.packb([1, 1, 0, b"", {"type": "paused"}, b""])[:-3],
    ],
    ids=["another format", "an unknown type", "a missing field", "cut short"],
)
def test_bytes_that_are_not_an_event_are_not_decoded(stored):
    with pytest.raises(msgspec.DecodeError):
        decode(stored)


@pytest.mark.parametrize("fact", [Marked("ana", "big", 2**64), Left("\ud800")])
def test_what_cannot_be_stored_is_invalid_and_leaves_nothing_in_the_next_event(fact):
    with pytest.raises(Invalid):
        chain([fact], 1, 0, b"", b"")
    [event], [payload], _ = chain([Left("bo")], 1, 0, b"", b"")
    assert decode(payload) == event


def has_float(value):
    """A sheet is stored as its caller wrote it."""
    if isinstance(value, dict):
        value = [inner for field, inner in value.items() if field != "sheet"]
    if isinstance(value, list):
        return any(map(has_float, value))
    return isinstance(value, float)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_is_a_gapless_chain_with_a_salt_for_each_command(ruleset):
    record = random_fight(ruleset, 1, turn_seconds=1.5).record
    previous, salts = b"", []
    for seq, payload in enumerate(record.payloads, start=1):
        format, stored_seq, _, link, fact, salt = msgpack.unpackb(payload)
        assert (format, stored_seq, link) == (1, seq, previous)
        assert len(salt) == (16 if fact["type"] in ("created", "command") else 0)
        assert not has_float(fact)
        assert payload == msgpack.packb(msgpack.unpackb(payload))
        previous = sha256(payload).digest()
        salts += [salt] if salt else []
    assert record.head == previous
    assert len(set(salts)) == len(salts) > 50


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_first_event_commits_to_a_seed_that_only_the_last_one_holds(ruleset):
    record = random_fight(ruleset, 2).record
    seed = bytes.fromhex(record.events[-1].fact.seed)
    assert sha256(seed).hexdigest() == record.events[0].fact.seed_hash
    earlier = b"".join(record.payloads[:-1])
    assert seed not in earlier and seed.hex().encode() not in earlier
