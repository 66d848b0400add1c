"""Finds the prompt or the turn that a refused command was meant for, and missed."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tussle.events.codec import Event
from tussle.events.commands import Command
from tussle.events.facts import ClockSet, Commanded, Prompted, RoundStarted, TurnStarted
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Missed

# Any other refusal would have been the same in time.
TIMING_CODES = ("stale_version", "out_of_turn", "not_allowed", "awaiting_answer", "ended")


class Miss(NamedTuple):
    """`sender` sent the command that came first. `deadline` is set if that was a default."""

    missed: Missed
    sender: str
    deadline: int | None


def find_miss(
    events: Sequence[Event], state: Encounter, command: Command, code: str, answers: Collection[str]
) -> Miss | None:
    """`events` are the latest before the refusal, and lead to `state`.

    `answers` are the actions that can only answer a prompt.
    """
    if code not in TIMING_CODES or command.actor is None:
        return None
    if command.prompt is not None:
        return _named_prompt(events, command)
    if command.action in answers:
        return _last_prompt(events, command)
    return None if code == "not_allowed" else _last_turn(events, state, command, code)


def _named_prompt(events: Sequence[Event], command: Command) -> Miss | None:
    for n, fact in _commands_backwards(events):
        if (fact.command.prompt, fact.command.actor) == (command.prompt, command.actor):
            return _miss(events[: n + 1], fact)
    return None


def _last_prompt(events: Sequence[Event], command: Command) -> Miss | None:
    """The latest prompt that offered this answer, if it is closed.

    After another attack on the combatant, nobody can tell which one the answer was meant for.
    """
    closing = None
    for n in reversed(range(len(events))):
        fact = events[n].fact
        if isinstance(fact, Prompted) and fact.actor == command.actor:
            if any(option.action == command.action for option in fact.options):
                return closing and _miss(events[: closing[0] + 1], closing[1])
        elif isinstance(fact, Commanded):
            earlier, own = fact.command, fact.command.actor == command.actor
            aimed = command.actor in earlier.aimed_at
            if own and earlier.prompt is not None:
                closing = n, fact
            elif (aimed and earlier.actor) or (own and fact.sender != "deadline"):
                break
    return None


def _last_turn(
    events: Sequence[Event], state: Encounter, command: Command, code: str
) -> Miss | None:
    if code != "stale_version" and state.turn == command.actor:
        return None
    for n, fact in _commands_backwards(events):
        earlier = fact.command
        if events[n].seq <= (command.expected_version or 0):
            break
        if fact.sender != "deadline":
            if earlier.actor == command.actor:
                break
        elif earlier.prompt is None and earlier.actor in (command.actor, None):
            return _miss(events[: n + 1], fact)
    return None


def _commands_backwards(events: Sequence[Event]) -> Iterator[tuple[int, Commanded]]:
    for n in reversed(range(len(events))):
        if isinstance(fact := events[n].fact, Commanded):
            yield n, fact


def _miss(events: Sequence[Event], closing: Commanded) -> Miss | None:
    """The last of the events is the `closing` command."""
    prompt = closing.command.prompt
    opening = (TurnStarted, RoundStarted) if prompt is None else (Prompted,)
    opened = next((event for event in reversed(events) if isinstance(event.fact, opening)), None)
    clocks = (event.fact for event in reversed(events) if isinstance(event.fact, ClockSet))
    deadline = next(clocks, ClockSet()).deadline if closing.sender == "deadline" else None
    if opened is None:
        return None
    missed = Missed(prompt=prompt, opened=opened.seq, closed=events[-1].seq)
    return Miss(missed, closing.sender, deadline)
