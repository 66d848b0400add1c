"""A fight in this process, with no server and no store."""

import secrets
import sys
from collections.abc import Callable, Mapping
from hashlib import sha256
from random import Random
from typing import Any

from tussle.events.commands import Command, Setup
from tussle.events.validation import as_sent, parse
from tussle.events.wall_clock import now_ms
from tussle.projections.documents import (
    CheckDocument,
    EventDocument,
    LineDocument,
    OptionDocument,
    ResultDocument,
    StateDocument,
    UnavailableDocument,
)
from tussle.projections.event_views import event_documents
from tussle.projections.views import state_document
from tussle.statemachine import registry
from tussle.statemachine.basics.seed import SEED_BYTES, Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.deciding.catalogue import templates
from tussle.statemachine.questions import checks
from tussle.statemachine.questions.narration import timeline
from tussle.statemachine.questions.options import option_documents
from tussle.statemachine.questions.result import result_document


class Fight:
    """Takes and gives the same documents as the HTTP API, and is always the game master.

    `seed` makes the dice and the autopilot repeatable; leave it out for a fair fight. `clock`
    gives milliseconds since 1970.
    """

    def __init__(
        self,
        setup: Mapping[str, Any] | Setup,
        *,
        id: str = "fight",
        seed: int | str | None = None,
        clock: Callable[[], int] = now_ms,
    ) -> None:
        secret = (
            secrets.token_bytes(SEED_BYTES) if seed is None else sha256(str(seed).encode()).digest()
        )
        self._clock = clock
        self._random = Random(seed)
        self.record = Continuation.create(id, parse(Setup, setup), Seed(secret), clock())
        """The typed state, the events and their stored bytes."""
        self._play_delegated()

    def act(self, actor: str, action: str, **fields: Any) -> list[EventDocument]:
        return self.send({"actor": actor, "action": action, **fields})

    def send(self, command: Mapping[str, Any] | Command) -> list[EventDocument]:
        """The new events, with those of all that followed by itself.

        Raises a `Refused` error if the command is not accepted.
        """
        parsed = parse(Command, command)
        record = self.record
        before = len(record.events)
        self.tick()
        record.play(parsed, self._clock())
        self._play_delegated()
        return event_documents(record.events[before:], record.state, plain=as_sent)

    def tick(self) -> bool:
        """Takes the default if a deadline has passed, and says whether it did."""
        if late := self.record.play_overdue(self._clock(), self._random):
            self._play_delegated()
        return late

    @property
    def state(self) -> StateDocument:
        return as_sent(state_document(self.record.state))

    def result(self) -> ResultDocument:
        """Raises `NotAllowed` until the fight has ended."""
        return result_document(self.record.state)

    def options(
        self, actor: str | None = None, *, odds: bool = False, target: str | None = None
    ) -> list[OptionDocument]:
        """With a `target`, only those that are aimed at it."""
        return as_sent(option_documents(self.record.state, actor, odds=odds, target=target))

    def unavailable(self, actor: str | None = None) -> list[UnavailableDocument]:
        """The actions that are not among the options, each with the reason."""
        return list(checks.unavailable(self.record.state, actor))

    def check(self, command: Mapping[str, Any] | Command) -> CheckDocument:
        """Whether `send` would accept it, and its odds. It rolls nothing and changes nothing."""
        return checks.check(self.record.state, parse(Command, command))

    def events(self, after: int = 0) -> list[EventDocument]:
        return event_documents(self.record.events, self.record.state, after=after, plain=as_sent)

    def timeline(self, after: int = 0) -> list[LineDocument]:
        state = self.record.state
        return timeline(event_documents(self.record.events, state, after=after), state)

    def templates(self) -> dict[str, str]:
        """The English of every key that a refusal or a timeline line can have."""
        return templates(registry.bind(self.record.state))

    def _play_delegated(self) -> None:
        self.record.play_delegated(self._clock(), self._random, sys.maxsize)
