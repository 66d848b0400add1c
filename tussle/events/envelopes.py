"""Where an event stands in its fight. That is not stored: it follows from the events before it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tussle.events.codec import Event
from tussle.events.facts import Commanded, Created, RoundStarted, Undone


class Envelope(NamedTuple):
    fork: bool = False
    """Whether the fight is a copy of another."""
    command: int = 0
    """The seq of the first event of this event's command."""
    round: int = 0
    """0 until the first round begins. A `round` or `undone` event is in the one it leads to."""


BEFORE_THE_FIGHT = Envelope()


class EnvelopedEvent(Event, frozen=True):
    """An event with the fields of its `Envelope`."""

    fork: bool = False
    command: int = 0
    round: int = 0

    @property
    def envelope(self) -> Envelope:
        return Envelope(self.fork, self.command, self.round)


def begins_command(event: Event) -> bool:
    """Creation and a fork's new clock count as commands too. Each begins with a salt."""
    return bool(event.salt) or type(event.fact) in (Commanded, Created)


def round_before(events: Iterable[Event], round_after: int) -> int:
    for event in events:
        if type(fact := event.fact) is RoundStarted:
            return fact.round - 1
        if type(fact) is Undone and fact.round:
            return fact.round + fact.rounds
    return round_after


def enveloped(
    events: Iterable[Event], before: tuple[bool, int, int] = BEFORE_THE_FIGHT
) -> Iterator[EnvelopedEvent]:
    """The events must be consecutive. `before` is the envelope of the one before the first."""
    fork, command, round = before
    for event in events:
        fact = event.fact
        if type(fact) is RoundStarted or type(fact) is Undone:
            round = fact.round or round
        elif type(fact) is Created:
            fork = fact.forked_from is not None
        if begins_command(event):
            command = event.seq
        yield EnvelopedEvent(
            event.format,
            event.seq,
            event.at,
            event.previous,
            fact,
            event.salt,
            fork,
            command,
            round,
        )
