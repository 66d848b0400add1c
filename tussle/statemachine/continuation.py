"""Decides commands on top of a known head, and chains their events, ready to be stored."""

from collections.abc import Iterable
from math import inf
from random import Random
from time import thread_time

from tussle import limits
from tussle.errors import TooLarge
from tussle.events.codec import Event, chain
from tussle.events.commands import Command, Setup, Stamp
from tussle.events.facts import Fact
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.statemachine import registry, unattended
from tussle.statemachine.basics.seed import Chance
from tussle.statemachine.creation import founding, opening
from tussle.statemachine.deciding.decide import decide


class Continuation:
    """`events` and `payloads` are what is new; `state` and `head` are where they lead.

    The state that it starts from stays as it is, so one that loses a race is just thrown away.
    """

    __slots__ = ("chance", "events", "head", "payloads", "state")

    def __init__(self, state: Encounter, head: bytes, chance: Chance) -> None:
        self.state = state
        self.head = head
        self.chance = chance
        self.events: list[Event] = []
        self.payloads: list[bytes] = []

    @classmethod
    def create(cls, encounter: str, setup: Setup, chance: Chance, at: int) -> "Continuation":
        new = cls(Encounter(), b"", chance)
        new.append(opening(founding(encounter, setup, chance.commitment), chance, Stamp(at)), at)
        registry.bind(new.state)
        return new

    def play(self, command: Command, at: int, sender: str = "gm", *, player: bool = False) -> None:
        """A command that changes nothing, such as the same standing orders again, adds no event."""
        if at < self.state.at:  # Hosts' clocks differ, and a fight's time never runs back.
            at = self.state.at
        registry.bind(self.state)
        self.append(decide(self.state, command, self.chance, Stamp(at, sender, player)), at)

    def overdue(self, at: int) -> bool:
        """Whether something must be played before any command that arrives at that time."""
        return self._is_late(at) or unattended.is_underway(self.state)

    def _is_late(self, at: int) -> bool:
        return self.state.deadline is not None and at >= self.state.deadline

    def play_overdue(self, at: int, random: Random) -> bool:
        """Plays one command if any is overdue, and says whether one was.

        A standing order or an autopilot that is behind goes before the default.
        """
        if not self.overdue(at):
            return False
        if due := unattended.delegated(self.state, random):
            self.play(due[0], at, due[1])
            return True
        return self.play_default(at)

    def play_default(self, at: int) -> bool:
        """Takes the default if the deadline has passed, and says whether it did."""
        if not self._is_late(at) or unattended.is_underway(self.state):
            return False
        self.play(unattended.default(self.state), at, "deadline")
        return True

    def play_delegated(self, at: int, random: Random, most: int, seconds: float = inf) -> bool:
        """Plays what needs no person and no clock. True if it stopped with more to play.

        It stops after `most` commands or so many `seconds` of work, but always plays one.
        """
        until = thread_time() + seconds if seconds < inf else None
        for _ in range(most):
            if (due := unattended.delegated(self.state, random)) is None:
                return False
            self.play(due[0], at, due[1])
            if until is not None and thread_time() > until:
                break
        return unattended.is_delegated(self.state)

    def append(self, facts: Iterable[Fact], at: int) -> None:
        """Chains the facts of one command."""
        seq = self.state.version + 1
        events, payloads, head = chain(facts, seq, at, self.head, self.chance.salt(seq))
        if sum(map(len, payloads)) > limits.BUNDLE_EVENT_BYTES:
            _check_size(payloads)
        self.state = fold(events, self.state)
        self.head = head
        self.events += events
        self.payloads += payloads


def _check_size(payloads: list[bytes]) -> None:
    """A fight that no bundle can hold could never be verified or archived."""
    event, command = limits.BUNDLE_EVENT_BYTES, limits.BUNDLE_COMMAND_BYTES
    if max(map(len, payloads)) > event or sum(map(len, payloads)) > command:
        raise TooLarge(
            f"A command may add {command:,} bytes of events, and one event may have {event:,}. "
            "Use fewer combatants or shorter ids."
        )
