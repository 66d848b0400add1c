"""The results of fights under version 1 of the rules, which stores none."""

from collections.abc import Sequence

from msgspec import convert

from tussle.events.codec import Event
from tussle.events.facts import Resulted
from tussle.events.store import Store
from tussle.events.subscriptions import ResultReader
from tussle.projections.fold import fold
from tussle.statemachine.questions.result import result_document


def consumers_reader(store: Store) -> ResultReader:
    """Reads the stored events, and a result for every fight that has ended."""
    return ResultReader(store, _work_out)


def _work_out(events: Sequence[Event]) -> Resulted | None:
    state = fold(events)
    if state.status != "ended" or state.result is not None:
        return None
    return convert(result_document(state), Resulted)
