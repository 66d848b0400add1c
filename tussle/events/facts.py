"""Everything that can happen. Facts carry final values, so that folding them needs no rules.

These records are the stored format. Add a field with a default; never rename or remove one.
"""

from typing import Any, Literal, get_args

from msgspec import Struct, field

from tussle.events.carry import Carry
from tussle.events.commands import AutopilotLevel, Command, Order, PersonalCommand

Square = tuple[int, int]
Unit = Literal["turns", "rounds", "actions"]

NO_STATUS = "none"
"""The resting state of every machine that a ruleset or a fight's content declares."""


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Records form no cycles, so the garbage collector need not follow them."""


class Terms(Record, frozen=True):
    """The options that every ruleset has, as the encounter keeps them.

    The defaults here say what a stored event means by leaving a field out. A new fight has those of
    `Options`.
    """

    order: tuple[str, ...] | None = None
    turns: Literal["ordered", "free", "simultaneous"] = "ordered"
    obstacles: tuple[Square, ...] = ()
    prompt_ms: int | None = None
    turn_ms: int | None = None
    end_when: Literal["told", "last_team"] = "told"
    bounds: tuple[Square, Square] | None = None
    leave: Literal["always", "never", "unhindered"] = "always"
    secrets: Literal["until_end", "always"] = "until_end"
    facing: bool = True
    no_quarter: bool = False
    prompts: Literal["ask", "never"] = "ask"
    players_may: tuple[PersonalCommand, ...] | None = None
    max_rounds: int | None = None
    terrain: dict[str, tuple[Square, ...]] = {}


class Entrant(Record, frozen=True):
    """A combatant as it enters the fight. `pools` are hit points and the like.

    `hands` has the hands of each item in `holding`. What `carry` changes follows as other events.
    `facing` is a square that it looks towards, in a fight that has facing. `full` is as the setup
    gave it.
    """

    id: str
    name: str
    team: str
    position: Square
    sheet: dict[str, Any]
    pools: dict[str, int]
    holding: tuple[str, ...] = ()
    carrying: tuple[str, ...] = ()
    autopilot: bool = False
    hands: tuple[tuple[str, ...], ...] = ()
    carry: Carry | None = None
    knows: tuple[str, ...] = ()
    meta: dict[str, Any] = {}
    autopilot_level: AutopilotLevel | None = None
    facing: Square | None = None
    full: dict[str, int] = {}


class Origin(Record, frozen=True):
    """The encounter that a fork copied, the last event that it took, and that event's hash."""

    encounter: str
    version: int
    head: str


class Created(Record, frozen=True, tag="created"):
    """The encounter begins. `seed_hash` commits to every die that it will roll."""

    encounter: str
    ruleset: str
    ruleset_version: int
    seed_hash: str
    combatants: tuple[Entrant, ...]
    terms: Terms
    house_rules: dict[str, Any] = {}
    labels: dict[str, str] = {}
    rolls: dict[str, int | tuple[int, ...]] | None = None
    forked_from: Origin | None = None
    content: dict[str, Any] = {}


class Commanded(Record, frozen=True, tag="command"):
    """A command was accepted; what it caused follows. With `waits`, that stops at a prompt.

    `sender` is `gm` for the master key, or `token:ID`. Where Tussle sent it, it is `deadline`,
    `standing_order`, `autopilot`, `reflex` (with `prompts: never`), `exit` (the `decline` of one
    who leaves or surrenders), or `choice` or `deferred` (a stored command whose time has come).
    """

    command: Command
    sender: str
    waits: bool = False


class Rolled(Record, frozen=True, tag="roll"):
    """Dice were rolled.

    With a `level`, the modifiers add up to it, and the roll must come at or under it. Otherwise
    they are added to the roll, and `needs` is the least total that succeeds. A scripted roll has
    no faces. `natural` is multiplied by `factor` before anything is added.
    """

    combatant: str
    purpose: str
    rule: str
    dice: str
    natural: int
    total: int
    faces: tuple[int, ...] = ()
    plus: int = 0
    modifiers: dict[str, int] = {}
    level: int | None = None
    needs: int | None = None
    success: bool | None = None
    scripted: bool = False
    secret: bool = False
    factor: int = 1


class Contested(Record, frozen=True, tag="contest"):
    """The two rolls before this were compared. A tie has no winner."""

    rule: str
    initiator: str
    opponent: str
    margin: int
    winner: str | None = None


class Prompted(Record, frozen=True, tag="prompt"):
    """The exchange waits for `actor` to choose an option. `against` is who forced the choice."""

    id: str
    actor: str
    kind: str
    options: tuple[Command, ...]
    default: str
    against: str | None = None


class Transitioned(Record, frozen=True, tag="transition"):
    """One state machine of `combatant` changed.

    A hold also has a `holder`, a `part` and the holder's `hands` that it occupies. Any other status
    that has a `part` is an injury to that part. The machine `position` has the `holder` and the
    `part` of the hold that it belongs to. Only the combatant's team sees a `secret` change, and the
    trigger `reveal` shows that status to everyone.
    """

    machine: str
    combatant: str
    trigger: str
    source: str = field(name="from")
    to: str
    cause: str
    holder: str | None = None
    part: str | None = None
    using: str | None = None
    mutual: bool = False
    hands: tuple[str, ...] = ()
    secret: bool = False


class Damaged(Record, frozen=True, tag="damage"):
    """Pools went down. `steps` gives the amount after each rule that changed it, in order."""

    combatant: str
    cause: str
    lost: dict[str, int]
    left: dict[str, int]
    steps: dict[str, int] = {}
    by: str | None = None
    part: str | None = None
    kind: str | None = None


class Restored(Record, frozen=True, tag="restored"):
    """Pools were set by healing or by a correction."""

    combatant: str
    cause: str
    gained: dict[str, int]
    left: dict[str, int]


class Moved(Record, frozen=True, tag="moved"):
    """A combatant changed squares."""

    combatant: str
    source: Square = field(name="from")
    to: Square
    cause: str


class ItemMoved(Record, frozen=True, tag="item_moved"):
    """An item on `owner`'s sheet went into a hand (`to`), onto a `square`, or out of the fight.

    If it is `stowed`, it went among the things that `to` has put away.
    """

    item: str
    owner: str
    cause: str
    source: str | None = field(name="from", default=None)
    to: str | None = None
    square: Square | None = None
    hands: tuple[str, ...] = ()
    stowed: bool = False


class Marked(Record, frozen=True, tag="marked"):
    """A number that the rules keep for a combatant, such as shock, was set. Zero removes it."""

    combatant: str
    mark: str
    value: int


class ActionsSpent(Record, frozen=True, tag="actions"):
    """What a combatant has `left`, the turns it must miss, and what it owes the next round."""

    combatant: str
    left: int
    skips: int = 0
    borrowed: int = 0


class RoundStarted(Record, frozen=True, tag="round"):
    """A round begins, and actions are refilled. `order` is given when it changes.

    `initiative` is kept where it lasts, so that someone who joins can take a place by it.
    """

    round: int
    actions: dict[str, int]
    order: tuple[str, ...] | None = None
    initiative: dict[str, int] = {}


class TurnStarted(Record, frozen=True, tag="turn"):
    """It is a combatant's turn. With no combatant, nobody could act for a whole round."""

    combatant: str | None
    skipped: bool = False


class ClockSet(Record, frozen=True, tag="clock"):
    """The open prompt or the turn runs out at `deadline`, or has `left_ms` on a stopped clock.

    With `off`, a fork has no time limits from here on. With free turns, the round runs out
    `then_ms` after the prompt does, or before it if that is negative.
    """

    deadline: int | None = None
    left_ms: int | None = None
    off: bool = False
    then_ms: int | None = None


class Revealed(Record, frozen=True, tag="revealed"):
    """A team learned whether a combatant that looks dead is dead."""

    combatant: str
    team: str


class Joined(Record, frozen=True, tag="joined"):
    """A combatant entered a running fight, last in the order.

    One that is `returning` keeps its place, its sheet, its pools, its conditions and its items.
    """

    combatant: Entrant
    returning: bool = False


class Taken(Record, frozen=True):
    """An item, and the combatant whose sheet it is on."""

    item: str
    owner: str = field(name="from")


class Left(Record, frozen=True, tag="left"):
    """A combatant left the fight. From version 3 of the rules, the rest is as in a result."""

    combatant: str
    carry: Carry | None = None
    taken: tuple[Taken, ...] = ()
    meta: dict[str, Any] = {}


class Surrendered(Record, frozen=True, tag="surrendered"):
    """A combatant takes no more actions. It gave up, or the fight's content put it `out`."""

    combatant: str
    out: str | None = None


class Delegated(Record, frozen=True, tag="delegated"):
    """A combatant's standing orders and autopilot, as they are from now on."""

    combatant: str
    orders: tuple[Order, ...] = ()
    autopilot: bool = False
    autopilot_level: AutopilotLevel | None = None


class Paused(Record, frozen=True, tag="paused"):
    """Combatants may not act, and the clock stands still."""


class Resumed(Record, frozen=True, tag="resumed"):
    """The fight goes on after a pause."""


class Noted(Record, frozen=True, tag="note"):
    """A moderator's note or correction, perhaps `about` one event. Its effects follow it.

    Unless it is `public`, its `author` and `reason` are sealed text, which no player gets.
    """

    author: str
    reason: str
    about: int | None = None
    correction: bool = False
    winner: str | None = None
    public: bool = False
    void: bool = False


class Finished(Record, frozen=True, tag="ended"):
    """The fight is over, and its seed is revealed. `winner` is a team."""

    cause: str
    seed: str
    winner: str | None = None


class StatusSet(Record, frozen=True, tag="status"):
    """The details of a status, as they are from now on. With none, it has none any more.

    `left` is how many of `unit` it still lasts. `level` is a number that its rules read, and `by`
    is who applied it. `command` is an attempt that is put off until the time is up. With
    `lasting`, the combatant also has the status with no time, and that must end in its own way.
    """

    combatant: str
    status: str
    unit: Unit | None = None
    left: int | None = None
    level: int = 0
    by: str | None = None
    command: Command | None = None
    lasting: bool = False


class Remarked(Record, frozen=True, tag="remark"):
    """The rules explain something, such as why no defence was asked for. It changes nothing."""

    combatant: str
    remark: str
    other: str | None = None
    values: dict[str, int | str] = {}
    secret: bool = False


class Supplied(Record, frozen=True, tag="supplied"):
    """How many a combatant now has of these supplies. Any others stay as they are."""

    combatant: str
    supplies: dict[str, int]
    cause: str


class Amended(Record, frozen=True, tag="amended"):
    """The game master replaced what is given here.

    A new `sheet` comes with `full`, `pools`, and those of its own items that are now put away.
    """

    combatant: str
    sheet: dict[str, Any] | None = None
    full: dict[str, int] = {}
    pools: dict[str, int] = {}
    knows: tuple[str, ...] | None = None
    meta: dict[str, Any] | None = None
    carrying: tuple[str, ...] = ()


class Faced(Record, frozen=True, tag="faced"):
    """A combatant turned. `direction` is the step, such as `[1, 0]`, to the square in front."""

    combatant: str
    direction: Square
    cause: str


class Departure(Record, frozen=True):
    """How a combatant leaves the fight."""

    team: str
    meta: dict[str, Any]
    carry: Carry
    """It can be posted into the next fight as it is."""
    gained: tuple[str, ...]
    """The items that were taken from others."""
    dropped: tuple[str, ...] = ()
    """Those of the lost items that lie on the ground."""
    taken: tuple[Taken, ...] = ()
    """The same items as `gained`, each with its owner."""


class Resulted(Record, frozen=True, tag="result"):
    """What the fight came to. It comes just before `ended`, and again once it is corrected."""

    encounter: str
    revision: int
    """A correction that changes the result raises it. Only the highest holds."""
    cause: str
    """`last_team`, `rounds`, `game_master`, or a word that your game gave."""
    winner: str | None
    """A team."""
    rounds: int
    fork: bool
    """True for a copy, which is no real fight."""
    labels: dict[str, str]
    """Empty for a player or a spectator."""
    combatants: dict[str, Departure]
    """By id."""
    void: bool = False
    """A moderator has voided the fight: nobody wins, and no item changes hands."""


class BeatStarted(Record, frozen=True, tag="beat"):
    """With simultaneous turns, those in `waiting_for` choose. No earlier choice still stands.

    `number` counts from 1 in each round. An `overtime` beat goes on with the clock of the last.
    """

    number: int
    waiting_for: tuple[str, ...]
    overtime: bool = False


class Awaited(Record, frozen=True, tag="awaited"):
    """Who has still to choose, after a change in who can. Those who `missed` it pass the round."""

    waiting_for: tuple[str, ...]
    missed: tuple[str, ...] = ()


class Chosen(Record, frozen=True, tag="chosen"):
    """A combatant made or replaced its choice. It is played later, with the sender `choice`."""

    combatant: str
    command: Command
    sender: str


class Deferred(Record, frozen=True, tag="deferred"):
    """A command waits for the exchange to end. It is then played, with the sender `deferred`.

    It came in that `round` and, with `player`, with a player's token.
    """

    command: Command
    sender: str
    round: int
    player: bool = False


class Dropped(Record, frozen=True, tag="dropped"):
    """The choice of `combatant`, or else a deferred command, was no longer allowed.

    `reason`, `params` and `detail` are those of a refusal.
    """

    command: Command
    reason: str
    params: dict[str, Any]
    detail: str
    combatant: str | None = None


class Undone(Record, frozen=True, tag="undone"):
    """The events from seq `first` to `last` no longer count, apart from notes.

    A later range may take in an earlier one. Those in `unjoined` are no longer part of the fight.
    If it goes back some `rounds`, the fight is in that `round` again.
    """

    first: int
    last: int
    unjoined: tuple[str, ...] = ()
    round: int | None = None
    rounds: int = 0


class Spent(Record, frozen=True, tag="spent"):
    """Pools paid for the action that `cause` names."""

    combatant: str
    cause: str
    spent: dict[str, int]
    left: dict[str, int]


class Zoned(Record, frozen=True, tag="zone"):
    """A zone was laid on `squares`. With none, the one of that `id` is gone.

    It lasts `until` that round ends. Entering one of its squares `costs` so many of movement, and
    ends the move if it `stops`. One that `blocks` is an obstacle.
    """

    id: int
    zone: str
    cause: str
    squares: tuple[Square, ...] = ()
    by: str | None = None
    until: int | None = None
    costs: int = 1
    stops: bool = False
    blocks: bool = False


class Adjusted(Record, frozen=True, tag="adjusted"):
    """The fields that statuses now lay over a combatant's own sheet, in place of any before."""

    combatant: str
    fields: dict[str, Any] = {}


Fact = (
    Created
    | Commanded
    | Rolled
    | Contested
    | Prompted
    | Transitioned
    | Damaged
    | Restored
    | Moved
    | ItemMoved
    | Marked
    | ActionsSpent
    | RoundStarted
    | TurnStarted
    | ClockSet
    | Revealed
    | Joined
    | Left
    | Surrendered
    | Delegated
    | Paused
    | Resumed
    | Noted
    | Finished
    | StatusSet
    | Remarked
    | Supplied
    | Amended
    | Resulted
    | Faced
    | BeatStarted
    | Awaited
    | Chosen
    | Deferred
    | Dropped
    | Undone
    | Spent
    | Zoned
    | Adjusted
)

BY_TYPE: dict[str, type[Fact]] = {kind.__struct_config__.tag: kind for kind in get_args(Fact)}

# The feed stores these bits, so a new fact goes at the end of `Fact`.
BITS: dict[type[Fact], int] = {kind: 1 << n for n, kind in enumerate(get_args(Fact))}
