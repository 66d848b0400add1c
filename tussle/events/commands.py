"""What callers send: the body that creates an encounter, and commands."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tussle import limits

Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(min_length=1, max_length=limits.TEXT_LENGTH)]
Amount = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Number = Annotated[int, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Seconds = Annotated[float, Meta(ge=0.001, le=limits.SECONDS)]
Coordinate = Annotated[int, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Square = tuple[Coordinate, Coordinate]
Totals = Annotated[tuple[Number, ...], Meta(max_length=limits.SCRIPTED_ROLLS)]
Rolls = Annotated[dict[Name, Number | Totals], Meta(max_length=limits.SCRIPTED_ROLLS)]
Labels = Annotated[dict[Id, Name], Meta(max_length=limits.LABELS)]


class Input(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A record that a caller writes, so a field that it does not have is a mistake."""


class CombatantSetup(Input, frozen=True):
    """Someone who takes part. Each is a team of one unless `team` says otherwise."""

    id: Id
    sheet: dict[str, Any]
    name: Name | None = None
    team: Id | None = None
    position: Square | None = None
    autopilot: bool = False


class Options(Input, frozen=True):
    """The options that every ruleset has. Its house rules are written beside them."""

    order: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)] | None = None
    turns: Literal["ordered", "free"] = "ordered"
    obstacles: Annotated[tuple[Square, ...], Meta(max_length=limits.OBSTACLES)] = ()
    prompt_seconds: Seconds | None = None
    turn_seconds: Seconds | None = None
    end_when: Literal["told", "last_team"] = "told"


class Setup(Input, frozen=True):
    """The body that creates an encounter. `rolls` scripts what is rolled as it opens."""

    ruleset: Id
    combatants: Annotated[
        tuple[CombatantSetup, ...], Meta(min_length=1, max_length=limits.COMBATANTS)
    ]
    options: dict[str, Any] = {}
    labels: Labels = {}
    rolls: Rolls | None = None
    ruleset_version: Annotated[int, Meta(ge=1, le=limits.AMOUNT)] | None = None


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


DECLINE = Command("decline")


class Stamp(Struct, frozen=True):
    """When a command arrived, in milliseconds since 1970, and who sent it."""

    at: int
    sender: str = "gm"


UNATTENDED_SENDERS = frozenset({"deadline", "standing_order", "autopilot"})
