"""Signed statements that an encounter had a certain head at a certain version."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from tussle.errors import Invalid
from tussle.events.commands import Id, Seq
from tussle.events.validation import parse
from tussle.protocol.service import Hex32, KeyId, PublicKey

Hex64 = Annotated[str, Meta(pattern="^[0-9a-f]{128}$", max_length=128)]


class Receipt(Struct, frozen=True):
    """`head` is the SHA-256 of event `version`, signed with the key whose id is `key`."""

    encounter: Id
    version: Seq
    head: Hex32
    key: KeyId
    signature: Hex64

    def signed_by(self, key: PublicKey) -> bool:
        message = _receipt_message(self.encounter, self.version, bytes.fromhex(self.head))
        return key.id == self.key and _verifies(key, message, self.signature)


class Seal(Struct, frozen=True):
    """What closes a bundle: the receipt for its last event, and the keys under a signature."""

    receipt: Receipt
    keys: tuple[PublicKey, ...]
    keys_signature: Hex64

    def signer(self) -> PublicKey | None:
        """The key that signed all of this, or None if any of it was changed."""
        current = [key for key in self.keys if key.current]
        genuine = (
            len(current) == 1
            and all(key.id == _id_of(bytes.fromhex(key.key)) for key in self.keys)
            and self.receipt.signed_by(current[0])
            and _verifies(current[0], _keys_message(self.keys), self.keys_signature)
        )
        return current[0] if genuine else None


class _StoredKeyring(Struct):
    secret: Hex32
    retired: tuple[Hex32, ...]


class Keyring:
    """One private key, and the public halves of those that came before it."""

    def __init__(self, secret: bytes, retired: Iterable[str] = ()) -> None:
        self._stored = _StoredKeyring(secret.hex(), tuple(retired))
        self._public, self._private = crypto_sign_seed_keypair(secret)
        self._id = _id_of(self._public)

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(32))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            stored = msgspec.json.decode(data, type=_StoredKeyring)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Invalid(f"The stored signing key is damaged: {error}") from None
        return cls(bytes.fromhex(stored.secret), stored.retired)

    def to_bytes(self) -> bytes:
        """Holds the private key."""
        return msgspec.json.encode(self._stored)

    def rotated(self) -> Self:
        return type(self)(secrets.token_bytes(32), (self._public.hex(), *self._stored.retired))

    def public_keys(self) -> list[PublicKey]:
        """Newest first."""
        keys = (self._public.hex(), *self._stored.retired)
        return [PublicKey(_id_of(bytes.fromhex(key)), key, n == 0) for n, key in enumerate(keys)]

    def sign(self, encounter: str, version: int, head: bytes) -> Receipt:
        signature = self._signature(_receipt_message(encounter, version, head))
        return Receipt(encounter, version, head.hex(), self._id, signature)

    def seal(self, encounter: str, version: int, head: bytes) -> Seal:
        keys = tuple(self.public_keys())
        return Seal(self.sign(encounter, version, head), keys, self._signature(_keys_message(keys)))

    def sign_page(self, digest: bytes) -> str:
        """Vouches for what an exported page tells of its bundle, given that text's SHA-256."""
        return self._signature(b"tussle page 1\0" + digest)

    def _signature(self, message: bytes) -> str:
        return crypto_sign(message, self._private)[:crypto_sign_BYTES].hex()


def receipt_in(document: object) -> Receipt:
    """Takes a bare receipt, or a whole reply that has one."""
    if isinstance(document, dict) and "receipt" in document:
        return parse(Receipt, document["receipt"], "$.receipt")
    return parse(Receipt, document)


def key_in(text: str) -> str:
    """A public key as somebody typed or pasted it, in the form that `PublicKey.key` has."""
    key = "".join(text.split()).strip("\"'").lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise Invalid("A public key has 64 hexadecimal digits. Give the `key`, not its `id`.")
    return key


def _id_of(public: bytes) -> str:
    return sha256(public).hexdigest()[:16]


def _receipt_message(encounter: str, version: int, head: bytes) -> bytes:
    return b"tussle receipt 1\0" + version.to_bytes(8) + head + encounter.encode(errors="replace")


def _keys_message(keys: Iterable[PublicKey]) -> bytes:
    return b"tussle keys 1\0" + b"".join(bytes.fromhex(key.key) for key in keys)


def _verifies(key: PublicKey, message: bytes, signature: str) -> bool:
    try:
        VerifyKey(bytes.fromhex(key.key)).verify(message, bytes.fromhex(signature))
    except BadSignatureError:
        return False
    return True
