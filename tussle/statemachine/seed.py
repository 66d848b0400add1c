"""Where dice come from: a secret seed that the first event commits to and the last reveals."""

from hashlib import sha256
from struct import Struct
from typing import Protocol

SEED_BYTES = 32

_BLOCK = 64
_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))
_NUMBERS = 2**256
_ALWAYS_FAIR = _NUMBERS - 2**64
_number = int.from_bytes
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
    __slots__ = ("_inner", "_outer", "secret")

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        key = (secret if len(secret) <= _BLOCK else sha256(secret).digest()).ljust(_BLOCK, b"\0")
        self._inner = sha256(key.translate(_INNER_PAD))
        self._outer = sha256(key.translate(_OUTER_PAD))

    def __reduce__(self) -> tuple[type["Seed"], tuple[bytes]]:
        return Seed, (self.secret,)

    def _hmac(self, message: bytes) -> bytes:
        """HMAC-SHA256 (RFC 2104). `hmac.digest` spends most of its time setting up the key."""
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(message)
        outer.update(inner.digest())
        return outer.digest()

    @property
    def commitment(self) -> str:
        return sha256(self.secret).hexdigest()

    def die(self, position: int, nonce: str, counter: int, sides: int) -> int:
        attempt, suffix = 0, nonce.encode("utf-8", "replace") if nonce else b""
        while True:
            number = _number(self._hmac(_DIE(b"die", position, counter, attempt) + suffix))
            # Numbers past the last whole multiple of `sides` would favour the low faces.
            if number < _ALWAYS_FAIR or number < _NUMBERS - _NUMBERS % sides:
                return number % sides + 1
            attempt += 1

    def salt(self, position: int) -> bytes:
        return self._hmac(_SALT(b"salt", position))[:16]

    def reveal(self) -> str:
        return self.secret.hex()
