"""A bundle as the page shows it: for the page that is one file, and for an archived fight."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO

import msgspec
from msgspec import Struct

from tussle import limits
from tussle.audit.bundle import BundleReader
from tussle.audit.luck import dice_statistics
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, TooLarge
from tussle.events.codec import Event, decode
from tussle.events.envelopes import enveloped
from tussle.events.facts import Created, Joined
from tussle.projections.documents import EventDocument
from tussle.projections.event_views import event_document
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Report
from tussle.protocol.luck import Luck
from tussle.statemachine.questions.narration import timeline
from tussle.viewer.rules import FightRules, fight_rules

# A forged event can hold values that no accepted input leads to.
_NONSENSE = (Invalid, msgspec.DecodeError, LookupError, ValueError, OverflowError, OSError)


class Record(Struct):
    """The events stop before the first that is missing or makes no sense. The report names it."""

    id: str
    report: Report
    events: list[EventDocument] = []
    lines: list[dict[str, object]] = []
    rules: FightRules = msgspec.field(default_factory=FightRules)
    luck: Luck | None = None


def record_of(
    bundle: bytes, document_of: Callable[[str, Event], EventDocument] = event_document
) -> Record:
    """Raises `Invalid` for a file that is no bundle at all, and `TooLarge` past a limit."""
    check_size(len(bundle))
    report = verify_bundle(bundle)
    record = Record(report.encounter or "Unreadable fight", report)
    cast, documents = Encounter(), []
    with suppress(*_NONSENSE):
        payloads = BundleReader(BytesIO(bundle)).payloads()
        for seq, event in enumerate(enveloped(map(decode, payloads)), start=1):
            if event.seq != seq or isinstance(event.fact, Created) != (seq == 1):
                break
            # The words need only the names and the rules, and other events may not fold.
            if isinstance(event.fact, Created | Joined):
                cast = fold([event], cast)
            documents.append(document_of(record.id, event))

    def taken() -> Iterator[EventDocument]:
        for document in documents:
            yield document
            record.events.append(document)

    try:
        lines = timeline(taken(), cast)
    except _NONSENSE:
        lines = timeline(record.events, cast)
    # The page shows only the English, and the parameters are several times its size.
    record.lines = [{k: v for k, v in line.items() if k not in ("key", "params")} for line in lines]
    record.rules = fight_rules(cast)
    if report.ok:
        record.luck = dice_statistics(record.events)
    return record


def check_size(bundle_bytes: int) -> None:
    if bundle_bytes > limits.STANDALONE_BUNDLE_BYTES:
        raise TooLarge(
            f"A page can hold a bundle of at most {limits.STANDALONE_BUNDLE_BYTES:,} bytes. "
            "Send the bundle itself."
        )
