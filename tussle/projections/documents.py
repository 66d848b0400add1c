"""The shapes that callers read: the same over HTTP, from the client, and in process."""

from typing import Any, Literal, NotRequired, TypedDict

from tussle.messages import Params


class OddsDocument(TypedDict):
    """The chance that an option's own roll succeeds, before any defence."""

    chance: float
    fraction: str


class OptionDocument(TypedDict):
    """`command` can be sent as it is. `range` bounds a field of which the options give a sample.

    Options of one `group` are variants of one choice. A `friendly` one is aimed at a teammate.
    """

    command: dict[str, Any]
    label: NotRequired[str]
    cost: NotRequired[int]
    range: NotRequired[dict[str, Any]]
    odds: NotRequired[OddsDocument | None]
    description: NotRequired[str]
    group: NotRequired[str]
    friendly: NotRequired[bool]


class CheckDocument(TypedDict):
    """A command that is `allowed` has `odds`. Any other has the rest, as its refusal would.

    The template of the key `reason`, filled in with `params`, gives `detail`.
    """

    allowed: bool
    odds: NotRequired[OddsDocument | None]
    code: NotRequired[str]
    reason: NotRequired[str]
    params: NotRequired[Params]
    detail: NotRequired[str]


class UnavailableDocument(TypedDict):
    """An action or an answer of which `actor` has no option now, and why."""

    actor: str
    action: str
    reason: str
    params: Params
    detail: str


class PromptDocument(TypedDict):
    id: str
    actor: str
    kind: str
    against: str | None
    default: str
    deadline: int | None
    options: list[OptionDocument]


class CombatantDocument(TypedDict):
    """Each pool, such as `hp`, is a field of its own, and `full` has its full value.

    `hands` has the hands of each item in `holding`. `appearance` is the part of the sheet that
    everyone can see, and is given if it is asked for.
    """

    name: str
    team: str
    hp: NotRequired[int]
    fp: NotRequired[int]
    sdc: NotRequired[int]
    full: dict[str, int]
    actions_left: int
    position: list[int]
    conditions: list[str]
    holding: list[str]
    present: bool
    surrendered: bool
    injuries: NotRequired[list[str]]
    meta: NotRequired[dict[str, Any]]
    supplies: NotRequired[dict[str, int]]
    knows: NotRequired[list[str]]
    hands: NotRequired[dict[str, list[str]]]
    carrying: NotRequired[list[str]]
    marks: NotRequired[dict[str, int]]
    orders: NotRequired[list[dict[str, Any]]]
    autopilot: NotRequired[bool]
    autopilot_level: NotRequired[str]
    appearance: NotRequired[dict[str, Any]]


class HoldDocument(TypedDict):
    holder: str
    held: str
    state: str
    part: str
    using: NotRequired[str]
    mutual: NotRequired[bool]
    hands: NotRequired[list[str]]


class GroundDocument(TypedDict):
    item: str
    position: list[int]


class StateDocument(TypedDict):
    """An encounter at `version`. Times are milliseconds since 1970."""

    id: str
    ruleset: str
    version: int
    at: int
    status: Literal["active", "paused", "ended"]
    winner: str | None
    round: int
    order: list[str]
    turn: str | None
    deadline: int | None
    pending: PromptDocument | None
    combatants: dict[str, CombatantDocument]
    holds: list[HoldDocument]
    ground: list[GroundDocument]
    ruleset_version: NotRequired[int]
    bounds: NotRequired[list[list[int]] | None]
    obstacles: NotRequired[list[list[int]]]


class DepartureDocument(TypedDict):
    """`carry` can be posted into the next fight. `gained` has the items taken from others.

    `dropped` has those of the lost items that lie on the ground.
    """

    team: str
    meta: dict[str, Any]
    carry: dict[str, Any]
    gained: list[str]
    dropped: NotRequired[list[str]]


class ResultDocument(TypedDict):
    """What a fight came to. Only the highest `revision` holds, and a `fork` is no real fight."""

    encounter: str
    revision: int
    cause: str
    winner: str | None
    rounds: int
    fork: bool
    labels: dict[str, str]
    combatants: dict[str, DepartureDocument]


class EventDocument(TypedDict):
    """`data` has the fields of its `type`, less those that `hidden` says the caller may not see.

    `command` is the seq of the first event of its command. `round` is 0 until the first round
    begins. Only what release 0.1.0 gave lacks these two. Every event of a fork has `fork`.
    """

    encounter: str
    seq: int
    fork: NotRequired[bool]
    type: str
    at: int
    command: NotRequired[int]
    round: NotRequired[int]
    data: dict[str, Any]
    hidden: NotRequired[bool]


class DamageDocument(TypedDict):
    """Stands for a fight's events from seq `first` to `last`, which cannot be read."""

    encounter: str
    first: int
    last: int
    detail: str


class LineDocument(TypedDict):
    """An event in plain words. `bookkeeping` lines can be left out without losing the story.

    The template of `key`, filled in with `params`, gives `text`.
    """

    seq: int
    type: str
    at: int
    role: Literal["heading", "command", "outcome", "bookkeeping"]
    text: str
    key: str
    params: Params
    rule: NotRequired[str]


class LagDocument(TypedDict):
    """`events` are not yet acknowledged, and consumers hold `pending` deliveries.

    `expired` means that the feed was trimmed past the group, and `history_changed` that Redis lost
    events which the group had been given. Skipping the gap clears both.
    """

    events: int
    pending: int
    dead: int
    expired: bool
    history_changed: NotRequired[bool]


class GroupDocument(TypedDict):
    name: str
    start: Literal["oldest", "end"]
    types: list[str] | None
    visibility: float
    max_attempts: int
    forks: bool
    lag: LagDocument


class DeliveryDocument(TypedDict):
    """One command's events, less those that the group filters out. `attempt` counts from 1.

    With `damaged`, the events cannot be read. With `history_changed`, they may take the place of
    events that the group was given before Redis lost them.
    """

    id: str
    encounter: str
    attempt: int
    events: list[EventDocument]
    damaged: NotRequired[DamageDocument]
    history_changed: NotRequired[bool]


class RulesetDocument(TypedDict):
    """`machines` has the states of each state machine, the resting one first.

    `house_rules` has the default of each.
    """

    name: str
    version: int
    actions: list[str]
    answers: list[str]
    machines: dict[str, list[str]]
    house_rules: dict[str, Any]


class Participant(TypedDict):
    id: str
    name: str
    team: str


class Summary(TypedDict):
    """A fight as the search keeps it and gives it."""

    id: str
    ruleset: str
    created_at: int
    combatants: list[Participant]
    labels: dict[str, str]
    status: Literal["active", "paused", "ended"]
    ended_at: int | None
    winner: str | None
    notes: int
    forked_from: str | None
