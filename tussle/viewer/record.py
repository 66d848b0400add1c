"""A bundle as the page shows it: for the page that is one file, and for an archived fight."""

from contextlib import suppress
from io import BytesIO

import msgspec
from msgspec import Struct

from tussle import limits
from tussle.audit.bundle import BundleReader
from tussle.audit.luck import Luck, dice_statistics
from tussle.audit.report import Report
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, TooLarge
from tussle.events.codec import decode
from tussle.events.envelopes import enveloped
from tussle.events.facts import Created
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.event_views import event_document
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.projections.timeline import narrate
from tussle.viewer.rules import FightRules, rules_of


class Record(Struct):
    """The events stop before the first that is missing or makes no sense. The report names it."""

    id: str
    report: Report
    events: list[EventDocument] = []
    lines: list[LineDocument] = []
    rules: FightRules = msgspec.field(default_factory=FightRules)
    luck: Luck | None = None


def record_of(bundle: bytes) -> Record:
    """Raises `Invalid` for a file that is no bundle at all, and `TooLarge` past a limit."""
    check_size(len(bundle))
    report = verify_bundle(bundle)
    record = Record(report.encounter or "Unreadable fight", report)
    names: dict[str, str] = {}
    with suppress(Invalid, msgspec.DecodeError, LookupError, ValueError, OverflowError, OSError):
        payloads = BundleReader(BytesIO(bundle)).payloads()
        for seq, event in enumerate(enveloped(map(decode, payloads)), start=1):
            if event.seq != seq or isinstance(event.fact, Created) != (seq == 1):
                break
            if seq == 1:
                record.rules = rules_of(fold([event], Encounter()))
            document = event_document(record.id, event)
            data = document["data"]
            if document["type"] in ("created", "joined"):
                entrants = data["combatants"] if seq == 1 else [data["combatant"]]
                names |= {entrant["id"]: entrant["name"] for entrant in entrants}
            record.lines += narrate([document], names)
            record.events.append(document)
    if report.ok:
        record.luck = dice_statistics(record.events)
    return record


def check_size(bundle_bytes: int) -> None:
    if bundle_bytes > limits.STANDALONE_BUNDLE_BYTES:
        raise TooLarge(
            f"A page can hold a bundle of at most {limits.STANDALONE_BUNDLE_BYTES:,} bytes. "
            "Send the bundle itself."
        )
