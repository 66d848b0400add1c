"""Replies with events: pages of one fight, the feed, and consumer groups."""

from typing import NotRequired, TypedDict

from tussle.projections.documents import (
    DamageDocument,
    DeliveryDocument,
    EventDocument,
    GroupDocument,
)


class EventsReply(TypedDict):
    """`history` is there if it was asked for. Pass it back with the seq of the last event."""

    events: list[EventDocument]
    history: NotRequired[str]


class FeedReply(TypedDict):
    """`damaged` stands for the events that this page passed over, because they cannot be read."""

    events: list[EventDocument]
    cursor: str
    damaged: NotRequired[list[DamageDocument]]


class GroupsReply(TypedDict):
    groups: list[GroupDocument]


class DeliveriesReply(TypedDict):
    deliveries: list[DeliveryDocument]


class CountReply(TypedDict):
    """How many of the ids it applied to. Sending an id twice does no harm."""

    count: int
