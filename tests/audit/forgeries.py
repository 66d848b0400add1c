"""Makes honest bundles, and the forged ones that an operator with the signing key could make."""

from msgspec.structs import replace

from tests.random_fights import new_fight, steps
from tussle import Fight
from tussle.audit.bundle import BundleWriter, write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.events.codec import encode, event_hash
from tussle.events.facts import Rolled

KEYRING = Keyring(bytes(range(32))).rotated()
START = 1_700_000_000_000
SHEET = {"health": 500, "skills": {"staff": "1d10", "reflex": "1d8"}}
TRIP = {"target": "bo", "skill": "staff"}


def duel(names=("Ana", "Bo"), seed=1, **options):
    combatants = [
        {"id": id, "name": name, "sheet": SHEET}
        for id, name in zip(("ana", "bo"), names, strict=True)
    ]
    options = {"order": ["ana", "bo"]} | options
    setup = {"ruleset": "opposed", "combatants": combatants, "options": options}
    return Fight(setup, id="duel", seed=seed, clock=lambda: START)


def signed(record, payloads=None, keyring=KEYRING):
    payloads = record.payloads if payloads is None else payloads
    return b"".join(write_bundle(record.state.id, payloads, keyring))


def under_the_old_signature(record, payloads):
    honest, forged = (BundleWriter(record.state.id, KEYRING) for _ in range(2))
    honest.add(record.payloads)
    return forged.start() + forged.add(payloads) + honest.finish()


def rechained(events):
    payloads, head = [], b""
    for seq, event in enumerate(events, start=1):
        payloads.append(encode(replace(event, seq=seq, previous=head)))
        head = event_hash(payloads[-1])
    return payloads


def changed(events, seq, **fields):
    event = events[seq - 1]
    return [*events[: seq - 1], replace(event, fact=replace(event.fact, **fields)), *events[seq:]]


def of_kind(events, kind):
    found = [event for event in events if isinstance(event.fact, kind)]
    assert found
    return found


def thrown(events):
    """The rolls that were not scripted."""
    return [event for event in of_kind(events, Rolled) if event.fact.faces]


def receipt(record, version, keyring=KEYRING):
    return keyring.sign(record.state.id, version, event_hash(record.payloads[version - 1]))


def fault(bundle, *args, **kwargs):
    report = verify_bundle(bundle, *args, **kwargs)
    assert not report.ok
    return report.failure.seq, report.failure.check


def forged_fault(record, events):
    return fault(signed(record, rechained(events)))


def at_a_prompt(ruleset, **options):
    """A random fight's record, at its first prompt."""
    fight, random = new_fight(ruleset, 1, 4, **options)
    assert any(state.pending for state in steps(fight, random, 200))
    return fight.record
