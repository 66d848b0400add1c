"""Replies to a moderator: the search, the timeline, refusals, verification and forks."""

from typing import Any, Literal, TypedDict

from msgspec import Struct

from tussle.messages import Params
from tussle.projections.documents import EventDocument, LineDocument, Summary
from tussle.protocol.fights import CreationReply
from tussle.protocol.service import PublicKey

CheckName = Literal[
    "format", "sequence", "seed", "chain", "salt", "dice", "rules", "signature", "key", "receipt"
]
"""Where one event fails several checks, the report names the one that comes first here."""


class SearchReply(TypedDict):
    """`cursor` is None on the last page."""

    encounters: list[Summary]
    cursor: str | None


class TimelineReply(TypedDict):
    lines: list[LineDocument]


class Missed(TypedDict):
    """A prompt, or with no `prompt` a turn, that began at event `opened`.

    The command at event `closed` took the place of the refused one.
    """

    prompt: str | None
    opened: int
    closed: int


class Refusal(TypedDict):
    """A command that arrived `at` that time, when the fight was at `version`.

    `missed` is the prompt or turn that it was meant for, if that was over. If time had run out,
    `late_by_ms` is how long before. `text` says it all in plain words.
    """

    id: str
    at: int
    version: int
    sender: str
    command: dict[str, Any]
    code: str
    reason: str
    params: Params
    detail: str
    missed: Missed | None
    late_by_ms: int | None
    text: str


class RefusalsReply(TypedDict):
    refusals: list[Refusal]


class Failure(Struct, frozen=True):
    """`seq` is the first bad event. It is null where the fault is in no event, such as a key."""

    seq: int | None
    check: CheckName
    detail: str


class Listed(Struct, frozen=True):
    """An event that a moderator should know about, in plain words."""

    seq: int
    text: str


class Report(Struct, frozen=True, kw_only=True):
    """`checked` and `unchecked` are sentences, and are empty after a failure.

    `scripted_rolls` and `edits` may be cut short. Their counts are whole.
    """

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


class ForkReply(CreationReply):
    """`token` is a game master's for the copy, so that a moderator can play it."""

    token: str


class Branch(TypedDict):
    """The events of one command, from the first that differs."""

    events: list[EventDocument]
    lines: list[LineDocument]


class Difference(TypedDict):
    """`seq` is null if nothing differs. `refused` says why the other rules refuse a command.

    `passed` counts the earlier events that differed only in their arithmetic.
    """

    seq: int | None
    summary: str
    recorded: Branch
    redecided: Branch
    refused: str | None
    passed: int
