"""Where dice come from: a secret seed that the first event commits to and the last reveals."""

from struct import Struct
from typing import Protocol

from tussle.events.hashing import hmac_sha256, sha256

SEED_BYTES = 32

_NUMBERS = 2**256
_DIE = Struct(">3sQII").pack
_SALT = Struct(">4sQ").pack


class Chance(Protocol):
    """`position` is the `seq` of a command's event, and `counter` numbers its dice from 0."""

    @property
    def commitment(self) -> str: ...

    def die(self, position: int, nonce: str, counter: int, sides: int) -> int: ...

    def salt(self, position: int) -> bytes: ...

    def reveal(self) -> str: ...


class Seed:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret

    @property
    def commitment(self) -> str:
        return sha256(self.secret).hex()

    def die(self, position: int, nonce: str, counter: int, sides: int) -> int:
        attempt, suffix = 0, nonce.encode("utf-8", "replace") if nonce else b""
        while True:
            message = _DIE(b"die", position, counter, attempt) + suffix
            number = int.from_bytes(hmac_sha256(self.secret, message))
            # Numbers past the last whole multiple of `sides` would favour the low faces.
            if number < _NUMBERS - _NUMBERS % sides:
                return number % sides + 1
            attempt += 1

    def salt(self, position: int) -> bytes:
        return hmac_sha256(self.secret, _SALT(b"salt", position))[:16]

    def reveal(self) -> str:
        return self.secret.hex()
