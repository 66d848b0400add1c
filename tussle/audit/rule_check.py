"""Checks each command's events against the rules, and notes where a person overrode them."""

from collections.abc import Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from tussle import limits
from tussle.audit.rerun import first_difference, rerun
from tussle.errors import Refused
from tussle.events.codec import Event
from tussle.events.commands import Command
from tussle.events.facts import Amended, Chosen, Commanded, Created, Fact, Finished, Joined, Rolled
from tussle.projections.event_views import players_document
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Failure, Listed
from tussle.statemachine import registry
from tussle.statemachine.questions.narration import timeline

_EDITS = frozenset(
    {"damage", "heal", "set_condition", "clear_condition", "correct", "amend", "undo"}
)
_EDITS_IF_IMPOSED = frozenset({"leave", "surrender", "standing_orders", "autopilot"})


class Listing:
    def __init__(self) -> None:
        self.first: list[Listed] = []
        self.count = 0

    def add(self, event: Event, state: Encounter) -> None:
        self.count += 1
        if self.count <= limits.REPORT_LISTED:
            self.first.append(Listed(event.seq, _told(event, state)))


class RuleCheck:
    """Stops at its first failure, since the state after it means nothing."""

    def __init__(self) -> None:
        self.state = Encounter()
        self.failure: Failure | None = None
        self.lacks_rules = False
        """Whether it failed only because the fight's ruleset cannot be loaded here."""
        self.commands = self.corrections = 0
        self.autopiloted = False
        self.scripted = Listing()
        self.edits = Listing()

    def judge(self, events: Sequence[Event]) -> None:
        """Takes the events of one command."""
        if self.failure is not None:
            return
        seq = events[0].seq
        if seq == 1 and (problem := _why_no_rules(events[0].fact)):
            self.failure, self.lacks_rules = Failure(seq, "rules", problem), True
            return
        try:
            self.failure = self._compare(events) or self._check_inheritance(events)
            if self.failure is None:
                before, self.state = self.state, fold(events, self.state)
                self._note(events, before)
        except Refused as refusal:
            detail = f"The rules do not accept event {seq}. {refusal.detail}"
            self.failure = Failure(seq, "rules", detail)
        except Exception as error:
            # A forged event can hold values that no accepted input leads to.
            detail = f"The rules cannot follow event {seq} ({type(error).__name__}: {error})."
            self.failure = Failure(seq, "rules", detail)

    def _compare(self, events: Sequence[Event]) -> Failure | None:
        first = events[0]
        facts = rerun(self.state, events)
        parted = first_difference(events, facts)
        for event in events[:parted]:
            if event.at != first.at:
                detail = f"Event {event.seq} has another time than the command that caused it."
                return Failure(event.seq, "rules", detail)
        if parted is None:
            return None
        seq = first.seq + parted
        if parted == len(facts):
            return Failure(seq, "rules", f"Nothing in the rules leads to event {seq}.")
        due = _told(replace(first, fact=facts[parted]), self.state)
        if parted == len(events):
            return Failure(seq, "rules", f'Event {seq} is missing. The rules give: "{due}"')
        recorded = events[parted].fact
        if type(recorded) is type(facts[parted]):
            detail = f"Event {seq} differs from the rules in {_fields(recorded, facts[parted])}."
        else:
            detail = f"Event {seq} is not what the rules give."
        return Failure(seq, "rules", f'{detail} It should be: "{due}"')

    def _check_inheritance(self, events: Sequence[Event]) -> Failure | None:
        """A fork copies whole commands of a fight that has not ended."""
        first, last = events[0], events[-1]
        origin = self.state.forked_from or getattr(first.fact, "forked_from", None)
        if origin is None or first.seq > origin.version:
            return None
        if last.seq > origin.version or any(isinstance(e.fact, Finished) for e in events):
            return Failure(first.seq, "rules", f"No fork could have copied event {first.seq}.")
        return None

    def _note(self, events: Sequence[Event], before: Encounter) -> None:
        for event in events:
            if isinstance(fact := event.fact, Chosen):
                self.autopiloted |= fact.sender == "autopilot"
            elif isinstance(fact, Commanded):
                self.commands += 1
                self.corrections += fact.command.action == "correct"
                self.autopiloted |= fact.sender == "autopilot"
                if _is_edit(fact.command) or _is_brought_in(events, before):
                    self.edits.add(event, self.state)
            elif isinstance(fact, Rolled) and fact.scripted:
                self.scripted.add(event, self.state)


def _why_no_rules(first: Fact) -> str | None:
    try:
        if isinstance(first, Created):
            registry.find(first.ruleset, first.ruleset_version)
    except Refused as refusal:
        return refusal.detail
    return None


def _is_edit(command: Command) -> bool:
    if command.action == "end":
        return command.winner is not None
    if command.actor is None:
        return command.action in _EDITS or command.action in _EDITS_IF_IMPOSED
    return bool(command.situation)


def _is_brought_in(events: Sequence[Event], before: Encounter) -> bool:
    """Coming back unchanged is no edit. Nor is a newcomer, where turns are made for strangers."""
    facts = [event.fact for event in events]
    if (joined := next((fact for fact in facts if isinstance(fact, Joined)), None)) is None:
        return False
    new = joined.combatant
    if (old := before.combatants.get(new.id)) is None:
        return before.terms.turns != "simultaneous"
    changed = (new.team, new.knows) != (old.team, old.knows)
    return changed or not joined.returning or any(isinstance(fact, Amended) for fact in facts)


def _told(event: Event, state: Encounter) -> str:
    """A report goes to players too."""
    return timeline([players_document(state.id, event)], state)[0]["text"]


def _fields(recorded: Fact, due: Fact) -> str:
    ours, theirs = to_builtins(recorded), to_builtins(due)
    return ", ".join(f"`{name}`" for name in ours | theirs if ours.get(name) != theirs.get(name))
