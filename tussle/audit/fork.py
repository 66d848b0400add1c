"""What if: a copy of a fight to play on differently, or the same fight under other rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tussle import limits
from tussle.audit.rerun import commands_in, first_difference, readmitted, rerun, restarted_clock
from tussle.errors import Invalid, NotAllowed, NotFound, Refused
from tussle.events.codec import Event
from tussle.events.commands import Command
from tussle.events.facts import (
    ClockSet,
    Commanded,
    Contested,
    Created,
    Damaged,
    Fact,
    Finished,
    Marked,
    Origin,
    Prompted,
    Remarked,
    Rolled,
    StatusSet,
)
from tussle.events.sealing import with_labels
from tussle.events.validation import unknown
from tussle.projections.event_views import event_documents
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Branch, Difference
from tussle.statemachine import registry
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.questions.narration import timeline


def fork(
    events: list[Event],
    head: bytes,
    at: int,
    new_id: str,
    seed: Seed,
    now: int,
    *,
    stop_clock: bool = False,
) -> Continuation:
    """A new encounter that has the same events up to version `at`, and its own seed.

    `events` start at 1 and stop at the end of a command, and `head` is the hash of the last. The
    command that `at` lies in is copied whole, unless it ended the fight. If a clock is running, one
    more event starts it again. With `stop_clock`, that event ends the copy's time limits instead.
    """
    if not 1 <= len(new_id) <= limits.ID_LENGTH:
        raise Invalid(f"An encounter's id must have 1 to {limits.ID_LENGTH} characters.")
    if not 1 <= at <= len(events):
        raise NotFound(f"There is no version {at}. Choose one from 1 to {len(events)}.")
    copied = []
    for command in commands_in(events):
        if command[0].seq > at or any(isinstance(event.fact, Finished) for event in command):
            break
        copied.append(command)
    if not copied:
        raise NotAllowed("The fight ended as it began, so there is nothing to copy.")

    created, last = _created(events), copied[-1][-1]
    head = events[last.seq].previous if last.seq < len(events) else head
    origin = Origin(created.encounter, last.seq, head.hex())
    created = replace(created, encounter=new_id, seed_hash=seed.commitment, forked_from=origin)
    copied[0][0] = replace(events[0], fact=created)
    copy = Continuation(Encounter(), b"", seed)
    for command in copied:
        copy.append([event.fact for event in command], command[0].at)
    now = max(now, last.at)
    if stop_clock and (copy.state.terms.prompt_ms or copy.state.terms.turn_ms):
        copy.append([ClockSet(off=True)], now)
    elif clock := restarted_clock(copy.state, now):
        copy.append([clock], now)
    return copy


def stop_delegating(copy: Continuation, now: int) -> None:
    """Or a standing order or the autopilot would at once make the choice that is to be tried."""
    for who in copy.state.combatants.values():
        if who.present and who.orders:
            copy.play(Command("standing_orders", who.id, orders=()), now)
        if who.present and who.autopilot:
            copy.play(Command("autopilot", who.id, enabled=False), now)


def redecide(
    events: list[Event],
    house_rules: Mapping[str, Any],
    *,
    content: Mapping[str, Any] | None = None,
    outcomes_only: bool = False,
) -> Difference:
    """Plays a finished fight's commands and dice again, with `house_rules` laid over its own.

    `content` takes the place of its own, as a balance patch would. With `outcomes_only`, it goes
    on past a command that differs only in its arithmetic.
    """
    created = _created(events)
    events = [replace(event, fact=with_labels(event.fact, created.labels)) for event in events]
    ended = next((event.fact for event in events if isinstance(event.fact, Finished)), None)
    if ended is None:
        raise NotAllowed("Only a fight that has ended can be decided again. Fork this one.")
    rules = registry.find(created.ruleset, created.ruleset_version)
    known = getattr(rules.house_rules, "__struct_encode_fields__", ())
    for name in house_rules:
        if name not in known:
            raise unknown("house_rules", name, known, "house rule")
    created = replace(created, house_rules={**created.house_rules, **house_rules})
    if content is not None:
        created = replace(created, content=dict(content))
    created = replace(created, content=readmitted(created).content)
    under = "Under these house rules" if content is None else "With this content"

    state, seed, passed = Encounter(), bytes.fromhex(ended.seed), 0
    for command in commands_in([replace(events[0], fact=created), *events[1:]]):
        first = command[0]
        try:
            facts = rerun(state, [_at_the_open_prompt(state, first), *command[1:]], seed)
        except Refused as refusal:
            who = "These house rules refuse" if content is None else "This content refuses"
            summary = f"{who} the command at event {first.seq}. {refusal.detail}"
            found = _difference(first.seq, summary, passed)
            found["recorded"] = _branch(command, fold(command, state))
            found["refused"] = refusal.detail
            return found
        other = [
            replace(first, seq=first.seq + k, fact=fact, salt=b"" if k else first.salt)
            for k, fact in enumerate(facts)
        ]
        if (n := first_difference(command, facts)) is not None:
            was = [event.fact for event in command]
            if parting := _other_outcome(was, facts) if outcomes_only else (n, n):
                seq = first.seq + parting[0]
                how = "goes another way" if outcomes_only else "first differs"
                recorded, after = events[first.seq - 1 : command[-1].seq], fold(command, state)
                found = _difference(seq, f"{under} the fight {how} at event {seq}.", passed)
                found["recorded"] = _branch(recorded, after, parting[0])
                found["redecided"] = _branch(other, after, parting[1])
                return found
            passed += max(
                sum(fact not in facts for fact in was), sum(fact not in was for fact in facts)
            )
        state = fold(other, state)
        # With more bookkeeping or less, later commands must still find the versions that they name.
        state.version = command[-1].seq
    how = "has other numbers, but the same outcomes" if passed else "goes exactly the same way"
    return _difference(None, f"{under} the fight {how}.", passed)


def _at_the_open_prompt(state: Encounter, event: Event) -> Event:
    """A prompt's id comes from its place among the events, which bookkeeping can move."""
    fact = event.fact
    if not (isinstance(fact, Commanded) and fact.command.prompt and state.pending):
        return event
    command = replace(fact.command, prompt=state.pending.id)
    return replace(event, fact=replace(fact, command=command))


def _other_outcome(was: Sequence[Fact], now: Sequence[Fact]) -> tuple[int, int] | None:
    """Where in each the outcomes part. A mark is bookkeeping: its effects are later facts."""
    ours, theirs = (
        [(n, _outcome(fact)) for n, fact in enumerate(facts) if not isinstance(fact, Marked)]
        + [(len(facts), None)]
        for facts in (was, now)
    )
    pairs = zip(ours, theirs, strict=False)
    return next(((n, m) for (n, one), (m, other) in pairs if one != other), None)


def _difference(seq: int | None, summary: str, passed: int) -> Difference:
    return Difference(
        seq=seq,
        summary=summary,
        recorded=Branch(events=[], lines=[]),
        redecided=Branch(events=[], lines=[]),
        refused=None,
        passed=passed,
    )


def _outcome(fact: Fact) -> object:
    """What a fact decides, without the numbers that led to it. Their effects are later facts."""
    match fact:
        case Rolled():
            return fact.combatant, fact.purpose, fact.success
        case Contested():
            return replace(fact, margin=0)
        case Damaged():
            return replace(fact, steps={})
        case Commanded():
            return replace(fact, command=replace(fact.command, prompt=None), waits=False)
        case StatusSet():
            return fact.combatant, fact.status
        case Remarked():
            return replace(fact, values={})
        case Prompted():
            return replace(fact, id="", options=())
    return fact


def _created(events: Sequence[Event]) -> Created:
    if not events or not isinstance(events[0].fact, Created):
        raise Invalid("The events must start with the fight's creation.")
    return events[0].fact


def _branch(events: list[Event], state: Encounter, after: int = 0) -> Branch:
    documents = event_documents(events, state, after=after)
    return Branch(events=documents, lines=timeline(documents, state))
