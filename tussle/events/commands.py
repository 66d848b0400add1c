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
    "STORED_SENDERS",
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
    "PersonalCommand",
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
PersonalCommand = Literal["leave", "surrender", "standing_orders", "autopilot"]
Count = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
Squares = Annotated[tuple[Square, ...], Meta(max_length=limits.OBSTACLES)]


class CombatantSetup(Input, frozen=True):
    """Someone who takes part. Each is a team of one unless `team` says otherwise."""

    id: Id
    """Unique in the fight. Commands and events name the combatant by it."""
    sheet: dict[str, Any]
    """The character, in the form that the ruleset takes."""
    name: Name | None = None
    """Used in timelines and errors. By default, the id."""
    team: Id | None = None
    """Teammates share secrets and win together. By default, the id."""
    position: Square | None = None
    """A square of the grid. By default `[0, 0]` for the first, and `[1, 0]` for the rest."""
    autopilot: bool = False
    """Whether the autopilot takes its turns and answers its prompts."""
    carry: Carry | None = None
    """The wounds, conditions and supplies with which it enters the fight."""
    knows: Knows = ()
    """The `learned` actions of the fight's content that it can use."""
    meta: dict[str, Any] = {}
    """Anything of your own, such as a model's name. Everyone sees it, as you gave it."""
    autopilot_level: AutopilotLevel | None = None
    """How well the autopilot plays it. By default, `plain`."""
    facing: Square | None = None
    """A square that it looks towards. By default, that of the nearest enemy."""
    full: Annotated[dict[Id, Amount], Meta(max_length=limits.CONTENT_POOLS)] = {}
    """Its own full values for pools of the fight's content, such as `{"mana": 20}`."""


class Options(Input, frozen=True):
    """The options that every ruleset has. Its house rules are written beside them."""

    order: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)] | None = None
    """Every combatant's id, in the order of their turns. By default, initiative decides."""
    turns: Literal["ordered", "free", "simultaneous"] = "ordered"
    """With `free`, anyone who has an action left may act, and your game keeps the order. With
    `simultaneous`, everyone chooses at once, and the choices are then played in order."""
    obstacles: Squares = ()
    """Squares that nobody can enter."""
    prompt_seconds: Seconds | None = None
    """The time allowed for an answer. By default there is no limit, except that free turns allow
    `turn_seconds`."""
    turn_seconds: Seconds | None = None
    """The time allowed for a turn, for a round of free turns, or for a beat of simultaneous ones.
    By default there is no limit."""
    end_when: Literal["told", "last_team"] = "told"
    """With `told`, the fight runs until the command `end`. With `last_team`, it also ends when at
    most one team has someone who is conscious, present and has not surrendered."""
    bounds: tuple[Square, Square] | None = None
    """Two opposite corners of the arena. Everything outside them is like an obstacle."""
    leave: Literal["always", "never", "unhindered"] = "unhindered"
    """When a player's token may send `leave`. `unhindered` means while they are able to act and
    in no hold and, unless turns are simultaneous, on their own turn."""
    secrets: Literal["until_end", "always"] = "always"
    """How long other teams' secrets stay hidden from players and spectators. With `until_end`, they
    then get every sheet, the seed and the bundle."""
    facing: bool = True
    """Whether everyone faces one way, so that an attack can come from behind."""
    no_quarter: bool = False
    """Whether someone who has surrendered can still be attacked."""
    prompts: Literal["ask", "never"] | None = None
    """With `never`, nobody waits for an answer: a standing order gives it, or else it is the best
    defence that costs nothing. By default `ask`, but simultaneous turns take only `never`."""
    players_may: Annotated[tuple[PersonalCommand, ...], Meta(max_length=4)] | None = None
    """Those of the four that a player's token may send. By default, all of them."""
    max_rounds: Count | None = None
    """The fight ends after this round, with the cause `rounds`. By default there is no limit."""
    terrain: Annotated[dict[Id, Squares], Meta(max_length=limits.CONTENT_ZONES)] = {}
    """The squares that each zone of the fight's content lies on from the start."""


class Setup(Input, frozen=True):
    """The body that creates an encounter. `rolls` scripts what is rolled as it opens."""

    ruleset: Id
    """`3d6`, `d20`, `opposed`, or one that you have installed."""
    combatants: Annotated[
        tuple[CombatantSetup, ...], Meta(min_length=1, max_length=limits.COMBATANTS)
    ]
    """Those who take part from the start. Others can `join` later."""
    options: dict[str, Any] = {}
    """The options of every ruleset, together with this ruleset's house rules."""
    labels: Labels = {}
    """Names and values of your own, by which staff can find the fight. No player gets them."""
    rolls: Rolls | None = None
    """Scripted totals for what is rolled as the fight opens, such as initiative."""
    ruleset_version: Count | None = None
    """By default, the newest. A fight keeps its version for ever."""
    content: dict[str, Any] = {}
    """Your game's own statuses, actions, pools, positions and zones."""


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
    """The name of an action, of an answer, or of a command that runs the fight."""
    actor: Id | None = None
    """The combatant who does it."""

    # What is done, and to whom. Each action takes a few of these.
    target: Id | None = None
    """The combatant to whom it is done."""
    targets: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)] | None = None
    """The same, for an action that can hit several."""
    into: Id | None = None
    """The combatant at whom a body is thrown."""
    onto: Square | None = None
    """The square at which a body is thrown, or an area is aimed."""
    to: Square | None = None
    """The square to move to. On an attack, the move comes first."""
    then_to: Square | None = None
    """The square to move to after an attack."""
    using: Id | None = None
    """The means, such as `telekinesis`."""
    part: Id | None = None
    """A part of the body."""
    item: Id | None = None
    """The id of an item to pick up, drop, take away or trap."""
    weapon: Id | None = None
    """The id of the weapon to use."""
    attack: Id | None = None
    """An unarmed or natural attack, such as `kick`."""
    declare: Id | None = None
    """An extra effect to try for, such as `knockout`."""
    pace: Id | None = None
    """How fast to move."""
    skill: Id | None = None
    """The skill to roll."""
    params: Annotated[dict[Id, Number | Name | bool], Meta(max_length=limits.LABELS)] | None = None
    """Further values, for an action of a ruleset of your own."""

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
    """From the game master, on an action: the attack counts as from `behind`, or its target as
    `unaware`, whatever the target's facing and conditions."""
    rolls: Rolls | None = None
    """From the game master: totals to use in place of the dice."""

    # On any command.
    prompt: Id | None = None
    """On an answer: refuse it with `stale_version` unless this prompt is the open one."""
    expected_version: Seq | None = None
    """Refuse the command with `stale_version` if the fight has gone on since this version. Choices,
    standing orders and the autopilot's switch count only against `standing_orders` and
    `autopilot`."""
    nonce: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None
    """Random text of your choice. It goes into the dice, so that nobody can foresee them."""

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
    public: bool | None = None
    face: Square | None = None
    """On a `move`: the square to look towards afterwards."""
    cause: Id | None = None
    void: bool | None = None

    @property
    def aimed_at(self) -> list[str]:
        if self.into or self.targets:
            return [id for id in (self.target, self.into, *(self.targets or ())) if id]
        return [self.target] if self.target else []


DECLINE = Command("decline")


class Stamp(Struct, frozen=True, gc=False):
    """When a command arrived, in milliseconds since 1970, and who sent it."""

    at: int
    sender: str = "gm"
    player: bool = False
    """Whether it came with a player's token."""


STORED_SENDERS = frozenset({"choice", "deferred"})
"""They play what somebody sent earlier."""
UNATTENDED_SENDERS = STORED_SENDERS | {"deadline", "standing_order", "autopilot", "reflex", "exit"}
"""A `reflex` answers where nobody is asked. `exit` declines for one who leaves or surrenders."""
