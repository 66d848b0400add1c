"""The shapes that callers read: the same over HTTP, from the client, and in process."""

from typing import Any, Literal, NotRequired, TypedDict

from tussle.messages import Params


class OddsDocument(TypedDict):
    """The chance that an option's own roll succeeds, before any defence."""

    chance: float
    """From 0 to 1."""
    fraction: str
    """The same, exactly, such as `5/6`."""


class OptionDocument(TypedDict):
    """Something that a combatant may do now."""

    command: dict[str, Any]
    """It can be sent as it is."""
    label: NotRequired[str]
    """The command in English, for a menu."""
    cost: NotRequired[int]
    """The actions that it spends."""
    range: NotRequired[dict[str, Any]]
    """The bounds of a field, such as `to`, of which the options give only a sample."""
    odds: NotRequired[OddsDocument | None]
    """Given on request. It is null if nothing is attempted, or if it depends on a secret sheet."""
    description: NotRequired[str]
    """What it does, in one sentence."""
    group: NotRequired[str]
    """Options of one group are variants of one choice."""
    behind: NotRequired[bool]
    """It is there, and true, if the attack would come from behind its target."""
    friendly: NotRequired[bool]
    """Whether it is aimed at a teammate."""
    helps: NotRequired[bool]
    """It is there, and true, if an action of the content is meant for friends."""
    uses: NotRequired[dict[str, int]]
    """The supplies and pools that an action of the content takes."""
    cooldown: NotRequired[int]
    """The turns for which it could then not be used."""
    area: NotRequired[int]
    """How many squares it spreads."""
    more_targets: NotRequired[bool]
    """It is there, and true, if a crowd's menu lists only the nearest targets of this action. For
    any other, ask for the options with that `target`."""


class CheckDocument(TypedDict):
    """Whether a command would be accepted. If not, it has the fields of its refusal."""

    allowed: bool
    odds: NotRequired[OddsDocument | None]
    code: NotRequired[str]
    reason: NotRequired[str]
    """A stable key. Its template, filled in with `params`, gives `detail`."""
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
    """A question that stops the fight until it is answered."""

    id: str
    """Send it as `prompt`, so that a late answer cannot meet a later question."""
    actor: str
    """Who must answer."""
    kind: str
    """Such as `defense`."""
    against: str | None
    """Who forced the choice."""
    default: str
    """The answer that is taken if time runs out."""
    deadline: int | None
    options: list[OptionDocument]
    """Empty for a caller on another team."""


class CombatantDocument(TypedDict):
    """Each pool that the ruleset has, such as `hp`, is a field of its own."""

    name: str
    team: str
    hp: NotRequired[int]
    fp: NotRequired[int]
    sdc: NotRequired[int]
    pools: NotRequired[dict[str, int]]
    """Those of the fight's content, such as `mana`."""
    full: dict[str, int]
    """The full value of each pool."""
    actions_left: int
    """In this round."""
    position: list[int]
    facing: NotRequired[list[int]]
    """The square in front of it, in a fight that has facing."""
    conditions: list[str]
    """Statuses and holds, such as `prone` and `grappled`."""
    holding: list[str]
    """The ids of the items in hand."""
    present: bool
    """False after leaving the fight."""
    surrendered: bool
    """It is also true of someone who is `out`."""
    out: NotRequired[str]
    """The word with which a step of the content put it out of the fight, such as `ring_out`."""
    injuries: NotRequired[list[str]]
    """The parts that are crippled or broken."""
    meta: NotRequired[dict[str, Any]]
    """The game's own data, as it was given."""
    supplies: NotRequired[dict[str, int]]
    """Other teams do not see it."""
    knows: NotRequired[list[str]]
    """The learned actions of the content. Other teams do not see it."""
    hands: NotRequired[dict[str, list[str]]]
    """The hands that have each item in `holding`."""
    carrying: NotRequired[list[str]]
    """The items that are put away. Other teams do not see it."""
    marks: NotRequired[dict[str, int]]
    """Counters, and each status's level and time left. Other teams do not see it."""
    orders: NotRequired[list[dict[str, Any]]]
    """Standing orders. Other teams do not see it."""
    autopilot: NotRequired[bool]
    """Other teams do not see it."""
    autopilot_level: NotRequired[str]
    """Other teams do not see it."""
    appearance: NotRequired[dict[str, Any]]
    """The part of the sheet that everyone can see. It is given on request."""
    choice: NotRequired[dict[str, Any]]
    """The command that it has chosen in this beat. Other teams do not see it."""


class HoldDocument(TypedDict):
    holder: str
    held: str
    state: str
    """Such as `grappled` or `choked`."""
    part: str
    """The part that is held."""
    using: NotRequired[str]
    """What it is made with, if not simply the hands."""
    mutual: NotRequired[bool]
    """Whether the two hold each other."""
    hands: NotRequired[list[str]]
    """The holder's hands that it occupies."""
    position: NotRequired[str]
    """One of the content's positions, such as `mount`."""


class ZoneDocument(TypedDict):
    zone: str
    """Its name in the fight's content."""
    squares: list[list[int]]
    by: NotRequired[str]
    """Who laid it."""
    until: NotRequired[int]
    """It ends with this round."""


class GroundDocument(TypedDict):
    item: str
    position: list[int]


class StateDocument(TypedDict):
    """An encounter at one version. Times are milliseconds since 1970."""

    id: str
    ruleset: str
    version: int
    """The `seq` of its last event."""
    at: int
    """The time of that event."""
    status: Literal["active", "paused", "ended"]
    winner: str | None
    """A team."""
    round: int
    order: list[str]
    """The combatants' ids, in the order of their turns."""
    turn: str | None
    """Whose turn it is. It is null if turns are not ordered, if nobody can act, or at the end."""
    deadline: int | None
    """When the open prompt or the turn runs out."""
    pending: PromptDocument | None
    """The open prompt."""
    combatants: dict[str, CombatantDocument]
    """By id."""
    holds: list[HoldDocument]
    ground: list[GroundDocument]
    """The items that lie on the ground."""
    ruleset_version: NotRequired[int]
    bounds: NotRequired[list[list[int]] | None]
    """Two corners of the field."""
    obstacles: NotRequired[list[list[int]]]
    zones: NotRequired[list[ZoneDocument]]
    """In a fight whose content has zones."""
    descriptions: NotRequired[dict[str, str]]
    """What each status and zone of the content does. It is given with `appearance`."""
    waiting_for: NotRequired[list[str]]
    """With simultaneous turns, those who have still to choose."""


ResultDocument = dict[str, Any]
"""What a fight came to: the `data` of a `result` event."""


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
    """An event in plain words."""

    seq: int
    type: str
    at: int
    role: Literal["heading", "command", "outcome", "bookkeeping"]
    """`bookkeeping` lines can be left out without losing the story."""
    text: str
    key: str
    """Its template, filled in with `params`, gives `text`."""
    params: Params
    rule: NotRequired[str]
    """The rule or the cause that the event names."""
    undone: NotRequired[bool]
    """It is there, and true, once an `undo` has taken the event back."""


class LagDocument(TypedDict):
    """`events` are not yet acknowledged, and consumers hold `pending` deliveries.

    `expired` means that an earlier release trimmed the feed past the group, and `history_changed`
    that Redis lost events which the group had been given. Skipping the gap clears both.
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
