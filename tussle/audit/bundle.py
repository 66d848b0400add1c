"""One fight as one file, written and read a piece at a time. docs/bundles.md gives the format.

It is JSON, so it survives editors, shells and HTTP clients that parse and save it again. We write
no white space, so that no byte of it can change without changing what it says.
"""

import codecs
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, Literal

import msgspec

from tussle import limits
from tussle.audit.receipts import Keyring, Seal
from tussle.errors import Invalid, TooLarge
from tussle.events.codec import chained, event_hash

_START = b'{"tussle_bundle":1,"events":['
_EVENTS = re.compile(r'"events"\s*:\s*\[')
_UNDECODED = re.compile(r"[\udc80-\udcff]")
_CHUNK = 256 * 1024
_PAGE = 1000
_strings = msgspec.json.Decoder(list[str]).decode


class BundleWriter:
    """The file is `start()`, then `add(page)` for each page of events in order, then `finish()`."""

    def __init__(self, encounter: str, keyring: Keyring) -> None:
        self._encounter = encounter
        self._keyring = keyring
        self._version = 0
        self._last = b""

    def start(self) -> bytes:
        return _START

    def add(self, page: Iterable[bytes]) -> bytes:
        if not (payloads := list(page)):
            return b""
        piece = _listed(payloads, first=not self._version)
        self._version += len(payloads)
        self._last = payloads[-1]
        return piece

    def finish(self) -> bytes:
        return _end(self._keyring.seal(self._encounter, self._version, event_hash(self._last)))


def _listed(payloads: list[bytes], *, first: bool) -> bytes:
    return b"," * (not first) + msgspec.json.encode(payloads)[1:-1]


def _end(seal: Seal) -> bytes:
    return b"]," + msgspec.json.encode(seal)[1:]


def write_bundle(encounter: str, payloads: Iterable[bytes], keyring: Keyring) -> Iterator[bytes]:
    writer, rest = BundleWriter(encounter, keyring), iter(payloads)
    yield writer.start()
    while piece := writer.add(islice(rest, _PAGE)):
        yield piece
    yield writer.finish()


def without_sealed_text(file: IO[bytes]) -> Iterator[bytes]:
    """The same bundle under the same signatures. It is cut off where the file cannot be read."""
    reader = BundleReader(file)
    yield _START
    with suppress(Invalid):
        for n, payload in enumerate(reader.payloads()):
            yield _listed([chained(payload)], first=not n)
        yield _end(reader.seal())


class Damaged(Invalid):
    """The file is a bundle, but it cannot be read past event `seq`, or outside its events."""

    def __init__(self, detail: str, seq: int | None = None) -> None:
        super().__init__(detail)
        self.seq = seq


class _Envelope(Seal, frozen=True, forbid_unknown_fields=True):
    tussle_bundle: Literal[1]
    events: tuple[()]


class BundleReader:
    """Go through `payloads()`, then ask for `seal()`. Neither checks a hash or a signature.

    Both raise `Damaged`, `TooLarge`, or `Invalid` for a file that is no bundle at all.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._chunks = _text_of(file)
        self._before = self._rest = ""
        self._count = self._lines = 0

    def payloads(self) -> Iterator[bytes]:
        self._find_events()
        while True:
            # Base64 has no comma and no bracket, so these can only stand between events.
            items, closed, rest = self._rest.partition("]")
            if closed:
                self._rest = rest
                if self._count or items.strip():
                    yield from self._decoded(items)
                return
            items, comma, self._rest = self._rest.rpartition(",")
            if comma:
                yield from self._decoded(items)
            if len(self._rest) > limits.BUNDLE_EVENT_BYTES * 2:
                raise _event_too_large()
            if not self._read_more():
                raise self._unreadable("The file is cut off at")

    def seal(self) -> Seal:
        while self._read_more():
            if len(self._rest) > limits.BUNDLE_ENVELOPE_BYTES:
                raise TooLarge(f"Over {limits.BUNDLE_ENVELOPE_BYTES:,} bytes follow the events.")
        for text, lines in (self._before, 0), (self._rest, self._lines - self._rest.count("\n")):
            if found := _UNDECODED.search(text):
                line = lines + text.count("\n", 0, found.start()) + 1
                raise Invalid(f"The bundle is not text at line {line}: save it as UTF-8.")
        try:
            read = msgspec.json.decode(f"{self._before}]{self._rest}", type=_Envelope)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Damaged(f"The part that holds the signatures cannot be read: {error}.") from None
        return Seal(read.receipt, read.keys, read.keys_signature)

    def _read_more(self) -> bool:
        chunk = next(self._chunks, None)
        self._rest += chunk or ""
        self._lines += (chunk or "").count("\n")
        return chunk is not None

    def _find_events(self) -> None:
        while not (found := _EVENTS.search(self._rest)):
            if len(self._rest) > limits.BUNDLE_ENVELOPE_BYTES or not self._read_more():
                break
        head = self._rest[: found.end()] if found else self._rest
        marked = re.search(r'"tussle_bundle"\s*:\s*(\d{0,9})', head)
        if marked and marked[1] and int(marked[1]) > 1:
            raise Invalid(f"This bundle has format {marked[1]}. Upgrade Tussle to read it.")
        if marked and not found:
            raise Damaged("The list of events cannot be found.", 1)
        if not found or not (marked or re.match(r'\s*"', self._rest[found.end() :])):
            raise Invalid(
                "This is not a Tussle bundle. Save the reply to GET /v1/encounters/{id}/bundle."
            )
        self._before, self._rest = head, self._rest[found.end() :]

    def _decoded(self, items: str) -> Iterator[bytes]:
        for item in items.split(","):
            try:
                (text,) = _strings(f"[{item}]")
                payload = b64decode(text)
            except (ValueError, msgspec.DecodeError):
                raise self._unreadable("The file is garbled at") from None
            # Decoding skips stray characters and spare bits, which would let a changed byte pass.
            if b64encode(payload).decode() != text:
                raise self._unreadable("The file is garbled at")
            if len(payload) > limits.BUNDLE_EVENT_BYTES:
                raise _event_too_large()
            self._count += 1
            yield payload

    def _unreadable(self, how: str) -> Damaged:
        return Damaged(f"{how} event {self._count + 1}.", self._count + 1)


def _event_too_large() -> TooLarge:
    return TooLarge(f"An event may have at most {limits.BUNDLE_EVENT_BYTES:,} bytes.")


def _text_of(file: IO[bytes]) -> Iterator[str]:
    data, size = file.read(_CHUNK), 0
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))("surrogateescape")
    while data:
        if (size := size + len(data)) > limits.BUNDLE_BYTES:
            raise TooLarge(f"A bundle may have at most {limits.BUNDLE_BYTES:,} bytes.")
        try:
            yield decoder.decode(data)
        except UnicodeError:
            return
        data = file.read(_CHUNK)
    with suppress(UnicodeError):
        yield decoder.decode(b"", final=True)
