"""Replies about one fight."""

from typing import NotRequired, TypedDict

from tussle.projections.documents import (
    EventDocument,
    OptionDocument,
    StateDocument,
    UnavailableDocument,
)


class Receipt(TypedDict):
    """`head` is the SHA-256 of event `version`, signed with the key whose id is `key`."""

    encounter: str
    version: int
    head: str
    key: str
    signature: str


class CreationReply(TypedDict):
    """It has no `state` if the request has the header `Prefer: return=minimal`."""

    state: StateDocument
    receipt: Receipt


class CommandReply(CreationReply):
    """`events` also has all that followed by itself at once, such as a standing order's answer.

    It is empty if the command changed nothing, as the same standing orders again do.
    """

    events: list[EventDocument]


class OptionsReply(TypedDict):
    """The options at a version, which a command can name as its `expected_version`."""

    version: int
    options: list[OptionDocument]
    unavailable: NotRequired[list[UnavailableDocument]]
