"""Checks a fight from its stored bytes alone, in one pass, and names the first bad event."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import IO, get_args

from msgspec.structs import replace

from tussle import limits
from tussle.audit.bundle import BundleReader, Damaged
from tussle.audit.chain import Chain
from tussle.audit.dice_check import DiceCheck
from tussle.audit.receipts import Receipt, Seal, key_in
from tussle.audit.rule_check import RuleCheck
from tussle.audit.verdict import Given, explained
from tussle.errors import TooLarge
from tussle.events.codec import Event, lacks_text
from tussle.events.envelopes import begins_command
from tussle.events.facts import Created, Finished
from tussle.events.sealing import with_labels
from tussle.protocol.disputes import CheckName, Failure, Report
from tussle.protocol.service import PublicKey


def verify_bundle(
    file: IO[bytes] | bytes, receipts: Iterable[Receipt] = (), pinned_key: str | None = None
) -> Report:
    """Raises `Invalid` for a file that is no bundle at all, and `TooLarge` past a limit."""
    reader = BundleReader(BytesIO(file) if isinstance(file, bytes) else file)
    verifier = Verifier(receipts, pinned_key)
    try:
        verifier.feed(reader.payloads())
        return verifier.finish(reader.seal())
    except Damaged as damage:
        return verifier.abandon(Failure(damage.seq, "format", damage.detail))
    finally:
        verifier.close()


class Verifier:
    """`feed` it a stream's payloads in order, in pages of any size, then `finish`."""

    def __init__(self, receipts: Iterable[Receipt] = (), pinned_key: str | None = None) -> None:
        self._receipts = sorted(receipts, key=lambda receipt: receipt.version)
        self._pinned_key = None if pinned_key is None else key_in(pinned_key)
        self._heads = {receipt.version: "" for receipt in self._receipts}
        self._chain = Chain()
        self._rule_check = RuleCheck()
        self._dice_check: DiceCheck | None = None
        self._created: Created | None = None
        self._command: list[Event] = []
        self._command_bytes = 0
        self._lacks_text = False

    def feed(self, payloads: Iterable[bytes]) -> None:
        chain = self._chain
        for payload in payloads:
            if (event := chain.follow(payload)) is None:
                continue
            if chain.failure is not None:
                # An earlier die may be wrong too, and only the seed can tell.
                self._settle_command()
                self._reveal(event)
                continue
            if event.seq in self._heads:
                self._heads[event.seq] = chain.head.hex()
            if lacks_text(payload):
                self._lacks_text = True
                if self._created is not None:
                    event = replace(event, fact=with_labels(event.fact, self._created.labels))
            if begins_command(event):
                self._settle_command()
            self._command.append(event)
            self._command_bytes += len(payload)
            if self._command_bytes > limits.BUNDLE_COMMAND_BYTES:
                raise TooLarge(f"One command has over {limits.BUNDLE_COMMAND_BYTES:,} bytes.")

    def finish(self, seal: Seal | None = None) -> Report:
        """Without a `seal`, no signature is checked, and the report says so."""
        self._settle_command()
        chain, signer = self._chain, seal.signer() if seal else None
        sealed_here = seal is not None and seal.receipt.version == chain.version
        chain.close(bytes.fromhex(seal.receipt.head) if seal and sealed_here else None)
        failures = [*self._check_length(), *self._check_signatures(seal, signer)]
        return self._report(failures, signer)

    def abandon(self, failure: Failure) -> Report:
        """The report on a stream whose rest cannot be read."""
        self._settle_command()
        self._chain.close(None)
        return self._report([failure], None)

    def close(self) -> None:
        if self._dice_check is not None:
            self._dice_check.close()

    def _settle_command(self) -> None:
        events, self._command, self._command_bytes = self._command, [], 0
        if not events:
            return
        if events[0].seq == 1 and isinstance(events[0].fact, Created):
            self._created = events[0].fact
            self._dice_check = DiceCheck(self._created)
        self._rule_check.judge(events)
        if self._dice_check is not None:
            self._dice_check.enter(events)
            for event in events:
                self._reveal(event)

    def _reveal(self, event: Event) -> None:
        if isinstance(event.fact, Finished) and self._dice_check is not None:
            # Past a break in the chain, an event's own number cannot be trusted.
            self._dice_check.reveal(max(event.seq, self._broken_at()), event.fact)

    def _broken_at(self) -> int:
        return 0 if self._chain.failure is None else self._chain.version

    def _check_length(self) -> Iterator[Failure]:
        origin, last = self._created and self._created.forked_from, self._chain.version
        if self._chain.failure is not None:
            return
        if not last:
            yield Failure(1, "sequence", "There are no events.")
        elif origin and origin.version > last:
            detail = f"The record stops at event {last}, but it copied {origin.version} events."
            yield Failure(last + 1, "sequence", detail)

    def _check_signatures(self, seal: Seal | None, signer: PublicKey | None) -> Iterator[Failure]:
        if seal is None:
            if self._receipts or self._pinned_key:
                yield Failure(None, "signature", "There are no keys to check signatures with.")
            return
        if signer is None:
            yield Failure(None, "signature", "The signatures do not fit what they should sign.")
            return
        if self._chain.failure is None:
            yield from self._check_head(seal.receipt)
        if self._pinned_key not in (None, signer.key):
            retired = any(key.key == self._pinned_key for key in seal.keys)
            advice = " It lists that one as retired: pin the service's current key." * retired
            yield Failure(None, "key", f"It is signed by {signer.key}, not the pinned key.{advice}")
        agreed = 0
        for receipt in self._receipts:
            if failure := self._check_receipt(receipt, seal, agreed):
                yield failure
            else:
                agreed = receipt.version

    def _check_head(self, signed: Receipt) -> Iterator[Failure]:
        last = self._chain.version
        if signed.version > last:
            detail = f"The record stops at event {last}, but {signed.version} were signed."
            yield Failure(last + 1, "sequence", f"{detail} Its end was cut off.")
        elif signed.version < last:
            detail = f"Only {signed.version} events were signed. The rest were added."
            yield Failure(signed.version + 1, "signature", detail)
        elif signed.head != self._chain.head.hex():
            detail = f"Event {last}, or the history before it, is not what was signed."
            yield Failure(last, "signature", detail)
        elif self._created and signed.encounter != self._created.encounter:
            yield Failure(1, "signature", f'The signature is for the fight "{signed.encounter}".')

    def _check_receipt(self, receipt: Receipt, seal: Seal, agreed: int) -> Failure | None:
        version, last = receipt.version, self._chain.version
        name = f"The receipt for event {version}"
        key = next((key for key in seal.keys if key.id == receipt.key), None)
        if receipt.encounter != seal.receipt.encounter:
            return Failure(None, "receipt", f'{name} is from another fight, "{receipt.encounter}".')
        if key is None:
            detail = f"{name} names a key that the bundle does not list, {receipt.key}."
            return Failure(None, "receipt", f"{detail} They are not from the same service.")
        if not receipt.signed_by(key):
            detail = f"{name} has a false signature, so it says nothing about this fight."
            return Failure(None, "receipt", detail)
        if version > last:
            detail = f"{name} is genuine, but the record stops at event {last}."
            advice = "The bundle is older than the receipt, or its end was cut off."
            return Failure(last + 1, "receipt", f"{detail} {advice}")
        if receipt.head != self._heads[version]:
            where = f"after event {agreed} and " * bool(agreed) + f"at or before event {version}"
            detail = f"{name} is genuine and shows another history: it was rewritten {where}."
            return Failure(version, "receipt", detail)
        return None

    def _report(self, others: list[Failure], signer: PublicKey | None) -> Report:
        self.close()
        dice_check, rule_check = self._dice_check, self._rule_check
        found = [
            self._chain.failure,
            dice_check.failure if dice_check else None,
            None if rule_check.lacks_rules else rule_check.failure,
            *others,
        ]
        failure = min(filter(None, found), key=_precedence, default=rule_check.failure)
        own, inherited = (dice_check.own_dice, dice_check.inherited_dice) if dice_check else (0, 0)
        ended = rule_check.state.status == "ended"
        proved = own if ended and failure is None else 0
        report = Report(
            ok=failure is None,
            summary="",
            failure=failure,
            encounter=self._created.encounter if self._created else None,
            events=self._chain.version,
            ended=ended,
            key=signer,
            checked=[],
            unchecked=[],
            dice_proved=proved,
            dice_inherited=inherited,
            dice_unproved=own - proved,
            scripted_rolls=rule_check.scripted.first,
            scripted_roll_count=rule_check.scripted.count,
            edits=rule_check.edits.first,
            edit_count=rule_check.edits.count,
        )
        given = Given(len(self._receipts), bool(self._pinned_key), not self._lacks_text)
        return explained(report, rule_check, given)


def _precedence(failure: Failure) -> tuple[bool, int, int]:
    return failure.seq is None, failure.seq or 0, get_args(CheckName).index(failure.check)
