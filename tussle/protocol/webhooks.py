"""Replies about webhooks, and what a receiver gets."""

from typing import Literal, NotRequired, TypedDict

from tussle.projections.documents import DamageDocument, EventDocument, LagDocument


class WebhookFailure(TypedDict):
    """An attempt that failed. `at` is in milliseconds since 1970."""

    at: int
    encounter: str
    detail: str


class WebhookDocument(TypedDict):
    """It is `paused` once its receiver has answered 410, until it is created again."""

    name: str
    url: str
    types: list[str] | None
    forks: bool
    start: Literal["oldest", "end"]
    timeout: float
    retry_delays: list[float]
    paused: bool
    lag: LagDocument
    last_failure: WebhookFailure | None


class WebhooksReply(TypedDict):
    webhooks: list[WebhookDocument]


class WebhookSecret(TypedDict):
    """What a Standard Webhooks library needs to check a delivery's signature."""

    secret: str


class WebhookMessage(TypedDict):
    """The body of a POST to a receiver: the events of one command, in order.

    `damaged` and `history_changed` mean what they do in a group's delivery.
    """

    encounter: str
    events: list[EventDocument]
    damaged: NotRequired[DamageDocument]
    history_changed: NotRequired[bool]
