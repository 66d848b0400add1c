"""A handle on one fight, with the methods of `tussle.Fight`."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from typing import Any, TypeVar

from tussle import limits
from tussle.client.modes import Awaiting, Blocking, Eventually, call, stream
from tussle.client.routes import Routes
from tussle.client.streams import Streams
from tussle.events.commands import Command
from tussle.projections.documents import (
    CheckDocument,
    EventDocument,
    LineDocument,
    OptionDocument,
    ResultDocument,
    StateDocument,
    UnavailableDocument,
)
from tussle.protocol.fights import Receipt

T = TypeVar("T", EventDocument, LineDocument)


class Handle:
    def __init__(self, client: Streams, id: str, receipt: Receipt | None = None) -> None:
        self._client = client
        self.id = id
        self.receipt = receipt
        """The latest that this handle was given. It vouches for all that came before it."""

    @call
    async def act(self, /, actor: str, action: str, **fields: Any) -> list[EventDocument]:
        return await Handle.send(self, {"actor": actor, "action": action, **fields})

    @call
    async def send(
        self, command: Mapping[str, Any] | Command, *, key: str | None = None
    ) -> list[EventDocument]:
        """The new events, with those of any standing order or autopilot that followed at once."""
        reply = await Routes.send_command(self._client, self.id, command, key=key, minimal=True)
        if self.receipt is None or self.receipt["version"] <= reply["receipt"]["version"]:
            self.receipt = reply["receipt"]
        return reply["events"]

    @call
    async def options(
        self, actor: str | None = None, *, odds: bool = False, target: str | None = None
    ) -> list[OptionDocument]:
        reply = await Routes.list_options(self._client, self.id, actor, odds=odds, target=target)
        return reply["options"]

    @call
    async def unavailable(self, actor: str | None = None) -> list[UnavailableDocument]:
        reply = await Routes.list_options(self._client, self.id, actor, unavailable=True)
        return reply["unavailable"]

    @call
    async def check(self, command: Mapping[str, Any] | Command) -> CheckDocument:
        return await Routes.check_command(self._client, self.id, command)

    @call
    async def result(self) -> ResultDocument:
        return await Routes.read_result(self._client, self.id)

    @call
    async def events(self, after: int = 0) -> list[EventDocument]:
        """All of them so far, however many pages that takes."""
        return await self._every_page(Routes.read_events, after)

    @call
    async def timeline(self, after: int = 0) -> list[LineDocument]:
        return await self._every_page(Routes.read_timeline, after)

    @stream
    def follow(
        self, after: int = 0, *, until_end: bool = True
    ) -> AsyncGenerator[EventDocument, None]:
        """The events after a seq as they happen, until the fight's end."""
        return Streams.follow_events(self._client, self.id, after, until_end=until_end)

    @call
    async def _state(self) -> StateDocument:
        return await Routes.read_state(self._client, self.id)

    async def _every_page(self, read: Callable[..., Awaitable[list[T]]], after: int) -> list[T]:
        found: list[T] = []
        while page := await read(self._client, self.id, after, limit=limits.PAGE_EVENTS):
            found += page
            after = page[-1]["seq"]
        return found


class RemoteFight(Handle, Blocking):
    """One fight, as its client's key or token may see and command it."""

    @property
    def state(self) -> StateDocument:
        """Each use asks the service."""
        return self._state()


class AsyncRemoteFight(Handle, Awaiting):
    """A `RemoteFight` whose methods, and `state`, are awaited."""

    @property
    def state(self) -> Eventually[StateDocument]:
        return self._state()
