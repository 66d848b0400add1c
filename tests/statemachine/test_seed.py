from collections import Counter
from hashlib import sha256

import pytest

from tests.statemachine.drill import data, drill, gm
from tussle.statemachine.basics.seed import Seed

SECRET = bytes(range(32))


def die_by_hand(secret, position, nonce, counter, sides):
    """HMAC spelt out from RFC 2104, over the message that docs/bundles.md describes."""
    message = b"die" + position.to_bytes(8) + counter.to_bytes(4) + bytes(4) + nonce.encode()
    key = secret.ljust(64, b"\0")
    inner = sha256(bytes(byte ^ 0x36 for byte in key) + message).digest()
    outer = sha256(bytes(byte ^ 0x5C for byte in key) + inner).hexdigest()
    return int(outer, 16) % sides + 1


@pytest.mark.parametrize("nonce", ["", "n", "zażółć"])
def test_a_die_is_the_hmac_of_its_position_counter_and_nonce(nonce):
    for position, counter, sides in [(1, 0, 6), (2**40, 7, 20), (9, 999, 1000), (3, 3, 1)]:
        asked = (position, nonce, counter, sides)
        assert Seed(SECRET).die(*asked) == die_by_hand(SECRET, *asked)


def test_every_die_of_a_fight_follows_from_the_revealed_seed(drills):
    fight = drill(seed=5)
    for n in range(60):
        option = fight.options()[0]["command"]
        fight.send(option | {"nonce": f"n{n}"})
    secret = bytes.fromhex(data(gm(fight, "end"), "ended")[0]["seed"])
    checked = 0
    for event in fight.events():
        if event["type"] == "command":
            position, nonce, counter = event["seq"], event["data"]["command"].get("nonce"), 0
        for face in event["data"].get("faces", ()):
            assert face == die_by_hand(secret, position, nonce, counter, 6)
            counter, checked = counter + 1, checked + 1
    assert checked > 60


def test_a_number_that_would_favour_low_faces_is_drawn_again(monkeypatch):
    # 2**256 leaves 4 when divided by 6, so the four highest numbers are unfair.
    digests = iter(
        [(2**256 - 1).to_bytes(32), (2**256 - 4).to_bytes(32), (2**256 - 5).to_bytes(32)]
    )
    messages = []
    monkeypatch.setattr(
        "tussle.statemachine.basics.seed.hmac_sha256",
        lambda _, m: messages.append(m) or next(digests),
    )
    assert Seed(SECRET).die(1, "", 0, 6) == 6
    assert [message[-4:] for message in messages] == [n.to_bytes(4) for n in range(3)]


def chi_squared(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize(("sides", "one_in_a_thousand"), [(6, 20.52), (20, 43.82), (100, 148.23)])
def test_faces_are_uniform(sides, one_in_a_thousand):
    faces = [Seed(SECRET).die(n // 3, "", n % 3, sides) for n in range(20_000)]
    assert chi_squared(faces, sides) < one_in_a_thousand


@pytest.mark.parametrize("neighbour", [(1, "", 0), (0, "x", 0), (0, "", 1)])
def test_a_die_says_nothing_of_the_next_position_nonce_or_counter(neighbour):
    die, (step, nonce, counter) = Seed(SECRET).die, neighbour
    pairs = [(die(n, "", 0, 6), die(n + step, nonce, counter, 6)) for n in range(0, 14_400, 2)]
    assert chi_squared(pairs, 36) < 66.62
