"""Checks every salt and die against the seed, which comes only when the fight ends."""

import re
from collections.abc import Sequence
from tempfile import SpooledTemporaryFile

import msgspec

from tussle.events.codec import Event
from tussle.events.facts import Commanded, Created, Finished, Rolled
from tussle.protocol.disputes import Failure
from tussle.statemachine.basics.dice import Dice
from tussle.statemachine.basics.seed import Seed

_IN_MEMORY = 1024 * 1024


class _Entry(msgspec.Struct, array_like=True):
    """What one command took from the seed. Each roll is its seq, its dice and their faces."""

    position: int
    salt: bytes
    nonce: str
    rolls: list[tuple[int, str, tuple[int, ...]]]


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(_Entry).decode


class DiceCheck:
    """Entries wait for the seed in a temporary file, so that memory stays flat."""

    def __init__(self, created: Created) -> None:
        self.failure: Failure | None = None
        self.seed: Seed | None = None
        self.own_dice = self.inherited_dice = 0
        self._commitment = created.seed_hash
        self._inherited = created.forked_from.version if created.forked_from else 0
        self._waiting = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def enter(self, events: Sequence[Event]) -> None:
        """Takes the events of one command."""
        first = events[0]
        nonce = first.fact.command.nonce if isinstance(first.fact, Commanded) else None
        rolls = [(e.seq, e.fact.dice, e.fact.faces) for e in events if isinstance(e.fact, Rolled)]
        dice = sum(len(faces) for _, _, faces in rolls)
        if first.seq <= self._inherited:
            self.inherited_dice += dice
            rolls = []
        else:
            self.own_dice += dice
        entry = _Entry(first.seq, first.salt, nonce or "", rolls)
        if self.seed is not None:
            self.failure = self.failure or _check(entry, self.seed)
        elif not self._waiting.closed:
            data = _encode(entry)
            self._waiting.write(len(data).to_bytes(4) + data)

    def reveal(self, seq: int, ended: Finished) -> None:
        if self._waiting.closed:
            return
        with self._waiting as waiting:
            well_formed = re.fullmatch("[0-9a-f]{64}", ended.seed)
            seed = Seed(bytes.fromhex(ended.seed) if well_formed else b"")
            if not well_formed or seed.commitment != self._commitment:
                detail = f"The seed in event {seq} is not the one that event 1 committed to."
                self.failure = Failure(seq, "seed", detail)
                return
            self.seed = seed
            waiting.seek(0)
            while self.failure is None and (size := waiting.read(4)):
                self.failure = _check(_decode(waiting.read(int.from_bytes(size))), seed)

    def close(self) -> None:
        self._waiting.close()


def _check(entry: _Entry, seed: Seed) -> Failure | None:
    position, drawn = entry.position, 0
    if entry.salt != seed.salt(position):
        return Failure(position, "salt", f"Event {position} was not made with the revealed seed.")
    for seq, dice, faces in entry.rolls:
        if not faces:
            continue
        try:
            thrown = Dice.parse(dice)
        except ValueError:
            return Failure(seq, "dice", f"Event {seq} rolls dice that do not exist.")
        number, sides = thrown.number, thrown.sides
        due = tuple(seed.die(position, entry.nonce, drawn + n, sides) for n in range(number))
        drawn += number
        if faces != due:
            shown, given = (" + ".join(map(str, dice[:20])) for dice in (faces, due))
            return Failure(seq, "dice", f"Event {seq} shows {shown}, but the seed gives {given}.")
    return None
