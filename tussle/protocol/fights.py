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
    state: StateDocument
    receipt: Receipt


class CommandReply(CreationReply):
    """`events` also has those of any standing order or autopilot that followed at once."""

    events: list[EventDocument]


class OptionsReply(TypedDict):
    """The options at a version, which a command can name as its `expected_version`."""

    version: int
    options: list[OptionDocument]
    unavailable: NotRequired[list[UnavailableDocument]]
