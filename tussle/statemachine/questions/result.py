"""A fight's result, as a caller may see it."""

from typing import cast

from msgspec import to_builtins

from tussle.errors import NotAllowed
from tussle.events.validation import as_sent
from tussle.messages import Why
from tussle.projections.documents import ResultDocument
from tussle.projections.secrecy import Viewpoint, conceal
from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.toolkit.results import result_of

_NO_RESULT = Why("no_result_yet", "The fight has no result until it has ended.")


def result_document(state: Encounter, viewpoint: Viewpoint = None) -> ResultDocument:
    """A fight whose version stores no result has it worked out from its state."""
    if state.status != "ended":
        raise NotAllowed(_NO_RESULT())
    revision = 1 + state.corrections_since_end
    if state.result is None:
        registry.bind(state)
    data = to_builtins(state.result or result_of(state, state.end_cause, state.winner, revision))
    del data["type"]
    shown = data if viewpoint is None else conceal("result", data, state, viewpoint)
    return cast(ResultDocument, as_sent(shown))
