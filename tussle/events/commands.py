"""What callers send: the body that creates an encounter, and commands."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tussle import limits
from tussle.events.carry import Carry, Supplies
from tussle.events.inputs import (
    Amount,
    Coordinate,
    Id,
    Input,
    Labels,
    Name,
    Number,
    Rolls,
    Seconds,
    Seq,
    Square,
    Text,
    Totals,
)

__all__ = [
    "DECLINE",
    "UNATTENDED_SENDERS",
    "Amount",
    "AutopilotLevel",
    "CombatantSetup",
    "Command",
    "Coordinate",
    "Id",
    "Input",
    "Labels",
    "Name",
    "Number",
    "Options",
    "Order",
    "Rolls",
    "Seconds",
    "Seq",
    "Setup",
    "Square",
    "Stamp",
    "Text",
    "Totals",
]

Knows = Annotated[tuple[Id, ...], Meta(max_length=limits.CONTENT_ACTIONS)]
AutopilotLevel = Literal["dim", "plain", "sharp"]
Count = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]


class CombatantSetup(Input, frozen=True):
    """Someone who takes part. Each is a team of one unless `team` says otherwise.

    `knows` names actions of the content that must be learned. `meta` is the game's own, and public.
    """

    id: Id
    sheet: dict[str, Any]
    name: Name | None = None
    team: Id | None = None
    position: Square | None = None
    autopilot: bool = False
    carry: Carry | None = None
    knows: Knows = ()
    meta: dict[str, Any] = {}
    autopilot_level: AutopilotLevel | None = None


class Options(Input, frozen=True):
    """The options that every ruleset has. Its house rules are written beside them."""

    order: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)] | None = None
    turns: Literal["ordered", "free"] = "ordered"
    obstacles: Annotated[tuple[Square, ...], Meta(max_length=limits.OBSTACLES)] = ()
    prompt_seconds: Seconds | None = None
    turn_seconds: Seconds | None = None
    end_when: Literal["told", "last_team"] = "told"
    bounds: tuple[Square, Square] | None = None
    leave: Literal["always", "never", "unhindered"] = "always"
    secrets: Literal["until_end", "always"] = "until_end"


class Setup(Input, frozen=True):
    """The body that creates an encounter. `rolls` scripts what is rolled as it opens."""

    ruleset: Id
    combatants: Annotated[
        tuple[CombatantSetup, ...], Meta(min_length=1, max_length=limits.COMBATANTS)
    ]
    options: dict[str, Any] = {}
    labels: Labels = {}
    rolls: Rolls | None = None
    ruleset_version: Count | None = None
    content: dict[str, Any] = {}


class Order(Input, frozen=True):
    """A standing order: the answer to give at any prompt that offers it."""

    action: Id
    target: Id | None = None
    using: Id | None = None
    part: Id | None = None
    item: Id | None = None
    weapon: Id | None = None
    attack: Id | None = None


class Command(Input, frozen=True, gc=False):
    """An action, an answer to a prompt, or (with no `actor`) the game master's command."""

    action: Id
    actor: Id | None = None

    # What is done, and to whom. Each action takes a few of these.
    target: Id | None = None
    targets: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)] | None = None
    into: Id | None = None
    onto: Square | None = None
    to: Square | None = None
    then_to: Square | None = None
    using: Id | None = None
    part: Id | None = None
    item: Id | None = None
    weapon: Id | None = None
    attack: Id | None = None
    declare: Id | None = None
    pace: Id | None = None
    skill: Id | None = None
    params: Annotated[dict[Id, Number | Name | bool], Meta(max_length=limits.LABELS)] | None = None

    # Running the table.
    amount: Amount | None = None
    type: Id | None = None
    lethal: bool | None = None
    pool: Id | None = None
    pools: Annotated[dict[Id, Number], Meta(max_length=limits.LABELS)] | None = None
    condition: Id | None = None
    combatant: CombatantSetup | None = None
    orders: Annotated[tuple[Id | Order, ...], Meta(max_length=limits.ORDERS)] | None = None
    enabled: bool | None = None
    author: Name | None = None
    reason: Text | None = None
    about: Seq | None = None
    winner: Id | None = None

    # The game master's alone.
    situation: Annotated[tuple[Literal["behind", "unaware"], ...], Meta(max_length=2)] | None = None
    rolls: Rolls | None = None

    # On any command.
    prompt: Id | None = None
    expected_version: Seq | None = None
    nonce: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None

    # More for running the table. New fields go last, since programs may give them by position.
    by: Id | None = None
    direct: bool | None = None
    turns: Count | None = None
    rounds: Count | None = None
    clear: Annotated[tuple[Id, ...], Meta(max_length=limits.LABELS)] | None = None
    sheet: dict[str, Any] | None = None
    supplies: Supplies | None = None
    knows: Knows | None = None
    meta: dict[str, Any] | None = None
    level: AutopilotLevel | None = None

    @property
    def aimed_at(self) -> list[str]:
        return [id for id in (self.target, self.into, *(self.targets or ())) if id]


DECLINE = Command("decline")


class Stamp(Struct, frozen=True):
    """When a command arrived, in milliseconds since 1970, and who sent it."""

    at: int
    sender: str = "gm"


UNATTENDED_SENDERS = frozenset({"deadline", "standing_order", "autopilot"})
