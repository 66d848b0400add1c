"""The types of the client's results: plain dictionaries, as the service's JSON has them.

Those that a fight in process also gives, such as the state, are in `tussle.projections.documents`.
"""

from typing import Any, Literal, TypedDict

from tussle.projections.documents import (
    EventDocument,
    LineDocument,
    OptionDocument,
    StateDocument,
)


class Receipt(TypedDict):
    """`head` is the SHA-256 of event `version`, signed with the key whose id is `key`."""

    encounter: str
    version: int
    head: str
    key: str
    signature: str


class Creation(TypedDict):
    state: StateDocument
    receipt: Receipt


class Played(Creation):
    events: list[EventDocument]


class Fork(Creation):
    """`token` is a game master's for the copy."""

    token: str


class Offer(TypedDict):
    """The options at a version, which a command can name as its `expected_version`."""

    version: int
    options: list[OptionDocument]


class FeedPage(TypedDict):
    events: list[EventDocument]
    cursor: str


class Grant(TypedDict):
    id: str
    role: str
    encounter: str | None
    combatants: list[str]
    expires_at: int | None
    label: str | None


class Issued(Grant):
    token: str


class PublicKey(TypedDict):
    id: str
    key: str
    current: bool


class Participant(TypedDict):
    id: str
    name: str
    team: str


class Summary(TypedDict):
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


class SearchPage(TypedDict):
    """`cursor` is None on the last page."""

    encounters: list[Summary]
    cursor: str | None


class Refusal(TypedDict):
    at: int
    version: int
    sender: str
    command: dict[str, Any]
    code: str
    detail: str
    late_by_ms: int | None
    text: str


class Total(TypedDict):
    total: int
    observed: int
    expected: float


class Distribution(TypedDict):
    dice: str
    rolls: int
    mean: float
    expected_mean: float
    totals: list[Total]


class CombatantLuck(TypedDict):
    combatant: str
    name: str
    rolls: int
    luck: float
    chance: float | None
    summary: str
    dice: list[Distribution]


class Luck(TypedDict):
    summary: str
    chance: float | None
    rolls: int
    scripted: int
    hidden: int
    dice: list[Distribution]
    combatants: list[CombatantLuck]


class Failure(TypedDict):
    seq: int | None
    check: str
    detail: str


class Listed(TypedDict):
    seq: int
    text: str


class Report(TypedDict):
    ok: bool
    summary: str
    failure: Failure | None
    encounter: str | None
    events: int
    ended: bool
    key: PublicKey | None
    checked: list[str]
    unchecked: list[str]
    dice_proved: int
    dice_inherited: int
    dice_unproved: int
    scripted_rolls: list[Listed]
    scripted_roll_count: int
    edits: list[Listed]
    edit_count: int


class Outcome(TypedDict):
    events: list[EventDocument]
    lines: list[LineDocument]


class Difference(TypedDict):
    """`seq` is None if nothing differs."""

    seq: int | None
    summary: str
    recorded: Outcome
    redecided: Outcome
    refused: str | None


class Archival(TypedDict):
    """`changed` is false if the fight was there already."""

    id: str
    archived: bool
    changed: bool


class Sweep(TypedDict):
    """With `more`, there is still work to do."""

    idle: int
    trimmed: int
    archived: int
    waiting: int
    failed: dict[str, str]
    more: bool
