"""Finds the prompt or the turn that a refused command was meant for, and missed."""

from collections.abc import AsyncIterator, Collection
from typing import NamedTuple

from tussle.events.codec import Event
from tussle.events.commands import UNATTENDED_SENDERS, Command
from tussle.events.facts import ClockSet, Commanded, Prompted, RoundStarted, TurnStarted
from tussle.projections.state import Encounter
from tussle.protocol.disputes import Missed

Past = AsyncIterator[Event]
"""A fight's events before the refusal, newest first. They are read only as far as is needed."""


class Miss(NamedTuple):
    """`sender` sent the command that came first. `deadline` is set if that was a default.

    It is not `certain` if the answer names no prompt, and another attack has come since.
    """

    missed: Missed
    sender: str
    deadline: int | None
    certain: bool = True


class _Closing(NamedTuple):
    seq: int
    fact: Commanded


async def find_miss(
    past: Past, state: Encounter, command: Command, code: str, answers: Collection[str]
) -> Miss | None:
    """`answers` are the actions that can only answer a prompt."""
    if command.actor is None:
        return None
    if command.prompt is not None or command.action in answers:
        return await _missed_prompt(past, command)
    its_turn = code != "stale_version" and state.turn == command.actor
    if code == "not_allowed" or its_turn or not state.terms.turn_ms:
        return None
    return await _missed_turn(past, command)


async def _missed_prompt(past: Past, command: Command) -> Miss | None:
    """The prompt that it names, or else the latest closed one that offered this answer."""
    closing, clock, certain = None, None, True
    async for event in past:
        match fact := event.fact:
            case ClockSet():
                clock = clock or fact
            case Commanded(command=earlier) if earlier.actor == command.actor and earlier.prompt:
                closing, clock = _Closing(event.seq, fact), None
            case Commanded(command=earlier) if command.prompt is None:
                if earlier.actor == command.actor and fact.sender not in UNATTENDED_SENDERS:
                    return None
                certain &= not (earlier.actor and command.actor in earlier.aimed_at)
            case Prompted() if closing and closing.fact.command.prompt == fact.id:
                offered = any(option.action == command.action for option in fact.options)
                if fact.id == command.prompt or (command.prompt is None and offered):
                    miss = await _miss(past, event.seq, closing, clock)
                    return miss._replace(certain=certain) if certain or miss.deadline else None
    return None


async def _missed_turn(past: Past, command: Command) -> Miss | None:
    closing, clock = None, None
    async for event in past:
        match fact := event.fact:
            case ClockSet() if closing:
                clock = clock or fact
            case TurnStarted() | RoundStarted() if closing:
                return await _miss(past, event.seq, closing, clock)
            case Commanded(command=earlier) if not closing:
                if event.seq <= (command.expected_version or 0):
                    return None
                if fact.sender != "deadline":
                    if earlier.actor == command.actor:
                        return None
                elif earlier.prompt is None and earlier.actor in (command.actor, None):
                    closing = _Closing(event.seq, fact)
    return None


async def _miss(past: Past, opened: int, closing: _Closing, clock: ClockSet | None) -> Miss:
    """A deadline that stays the same is not set again, so its event may be an earlier one."""
    missed = Missed(prompt=closing.fact.command.prompt, opened=opened, closed=closing.seq)
    if closing.fact.sender != "deadline":
        return Miss(missed, closing.fact.sender, None)
    while clock is None and (event := await anext(past, None)):
        clock = event.fact if isinstance(event.fact, ClockSet) else None
    return Miss(missed, closing.fact.sender, clock.deadline if clock else None)
