"""Replies with events: pages of one fight, the feed, and consumer groups."""

from typing import TypedDict

from tussle.projections.documents import DeliveryDocument, EventDocument, GroupDocument


class EventsReply(TypedDict):
    events: list[EventDocument]


class FeedReply(TypedDict):
    events: list[EventDocument]
    cursor: str


class GroupsReply(TypedDict):
    groups: list[GroupDocument]


class DeliveriesReply(TypedDict):
    deliveries: list[DeliveryDocument]


class CountReply(TypedDict):
    """How many of the ids it applied to. Sending an id twice does no harm."""

    count: int
