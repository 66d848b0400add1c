"""What verification found."""

from msgspec import Struct

from tussle.audit.receipts import PublicKey
from tussle.protocol.disputes import CheckName as CheckName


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
