"""What a route declares. Its access check, its parsing and its OpenAPI entry all follow from it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tussle.errors import Refused
from tussle.protocol.tokens import Role
from tussle.service.callers.access import Caller
from tussle.service.service import Service

Roles = frozenset[Role]

MASTER: Roles = frozenset({"master"})
GAME_MASTERS: Roles = MASTER | {"gm"}
MODERATORS: Roles = MASTER | {"moderator"}
CONSUMERS: Roles = MASTER | {"consumer"}
OFFICIALS: Roles = GAME_MASTERS | MODERATORS
PLAYERS: Roles = OFFICIALS | {"player"}
WATCHERS: Roles = PLAYERS | {"spectator"}


@dataclass(slots=True)
class Call:
    """A request that has passed its route's checks. `id` is the encounter in its path, if any."""

    service: Service
    caller: Caller
    id: str
    path: Mapping[str, str]
    query: Any
    body: Any
    headers: Mapping[bytes, bytes]
    root: str
    """The path at which another application has mounted this one, if any."""


class Reply(NamedTuple):
    """For a status other than 200. Any other value that a handler returns is the body of a 200."""

    status: int
    body: object = None


class Download(NamedTuple):
    """A reply that is neither JSON nor MessagePack, sent as it is produced."""

    media_type: str
    chunks: AsyncIterator[bytes] | bytes
    headers: tuple[tuple[bytes, bytes], ...] = ()


Handler = Callable[[Call], Awaitable[object]]


@dataclass(frozen=True, slots=True)
class Route:
    """The handler's docstring describes it. `roles` is None for a route that anyone may call."""

    method: str
    path: str
    handler: Handler
    roles: Roles | None
    replies: Mapping[int, Any]
    """For each status of success, the body's type: None for no body, a string for a download."""
    query: type | None = None
    body: type | None = None
    refusals: tuple[type[Refused], ...] = ()
    """Those that the handler raises. The ones that any route can give need not be listed."""
    headers: Mapping[str, str] = field(default_factory=dict)
    other_methods: tuple[str, ...] = ()
    """Answered in the same way, and left out of the OpenAPI document."""
    streams: bool = False
    """It also serves server-sent events, so it takes a token in the query as browsers must."""


def route(
    method: str, path: str, roles: Roles | None, reply: Any, **more: Any
) -> Callable[[Handler], Route]:
    """`reply` is the type of a 200's body, or a mapping of statuses to types."""
    replies = reply if isinstance(reply, dict) else {200: reply}
    return lambda handler: Route(method, path, handler, roles, replies, **more)
