import hashlib
import hmac
from random import Random

import pytest

from tussle.events.hashing import hmac_sha256, sha256

# Every way for a message to end within a block of 64 bytes, and some long ones.
MESSAGES = [Random(size).randbytes(size) for size in (*range(200), 4096, 1_000_003)]


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_hashes_are_those_of_the_standard_library(kind):
    for message in MESSAGES:
        assert sha256(kind(message)) == hashlib.sha256(message).digest()


@pytest.mark.parametrize("size", [0, 1, 32, 64, 65, 200])
def test_codes_are_those_of_the_standard_library_for_a_key_of_any_size(size):
    key = Random(-size).randbytes(size)
    for message in MESSAGES:
        assert hmac_sha256(key, message) == hmac.digest(key, message, "sha256")
