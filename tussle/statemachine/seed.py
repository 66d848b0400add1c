"""Where dice come from: a secret seed that the first event commits to and the last reveals."""

import hmac
from hashlib import sha256
from struct import Struct
from typing import Protocol

SEED_BYTES = 32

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
    __slots__ = ("secret",)

    def __init__(self, secret: bytes) -> None:
        self.secret = secret

    @property
    def commitment(self) -> str:
        return sha256(self.secret).hexdigest()

    def die(self, position: int, nonce: str, counter: int, sides: int) -> int:
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        fair = 2**256 - 2**256 % sides
        attempt = 0
        while True:
            message = _DIE(b"die", position, counter, attempt) + nonce.encode(errors="replace")
            number = int.from_bytes(hmac.digest(self.secret, message, "sha256"))
            if number < fair:
                return number % sides + 1
            attempt += 1

    def salt(self, position: int) -> bytes:
        return hmac.digest(self.secret, _SALT(b"salt", position), "sha256")[:16]

    def reveal(self) -> str:
        return self.secret.hex()
