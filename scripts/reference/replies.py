"""What a game reads back: states, options, results and timelines."""

from collections.abc import Iterator

from scripts.reference.records import Records
from tussle.events import facts
from tussle.projections import documents

INTRODUCTION = """\
# What you read back

These have the same shape over HTTP, from the Python client and from a `Fight` in your own process.
A field with nothing to say may be missing. [Events](events.md) and [errors](errors.md) have their
own pages."""

SECTIONS = {
    "The state": documents.StateDocument,
    "A check": documents.CheckDocument,
    "An unavailable action": documents.UnavailableDocument,
    "The result": facts.Resulted,
    "A line of the timeline": documents.LineDocument,
}


def replies() -> Iterator[str]:
    records = Records(inputs=False)
    yield INTRODUCTION
    for heading, record in SECTIONS.items():
        yield from records.section(f"## {heading}", record)
    yield "## Their parts"
    yield from records.named_records()
