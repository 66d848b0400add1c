"""One webhook: what its owner asked for, and its secrets."""

import os
from base64 import b64encode
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace
from yarl import URL

from tussle import limits
from tussle.errors import Invalid
from tussle.events.commands import Id, Input, Seconds
from tussle.events.subscriptions import Group
from tussle.events.validation import event_types

HOUR = 3600
RETRY_SECONDS = 72 * HOUR
RETRY_DELAYS = (1.0, 5.0, 30.0, 120.0, 600.0, 1800.0, *[float(HOUR)] * (RETRY_SECONDS // HOUR))
SETTLING_SECONDS = 3
"""How long past its time limit a worker has to record an attempt, before another takes over."""
RETIRED_SECRETS = 4


class WebhookRequest(Input, frozen=True):
    """Without `types`, the receiver gets every event.

    An attempt may take `timeout` seconds. After each failure the next of `retry_delays` is waited,
    in seconds. When none is left, the delivery becomes a dead letter. Without them, a new webhook
    retries for three days, and one that exists keeps its own.
    """

    url: Annotated[str, Meta(max_length=limits.URL_LENGTH)]
    types: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=100)] | None = None
    forks: bool = False
    start: Literal["oldest", "end"] = "end"
    timeout: Annotated[float, Meta(ge=0.1, le=limits.WEBHOOK_SECONDS)] = 10
    retry_delays: (
        Annotated[tuple[Seconds, ...], Meta(max_length=limits.WEBHOOK_RETRIES)] | UnsetType
    ) = UNSET


class _Retired(Struct, frozen=True):
    key: bytes
    until: int


class Webhook(Struct, frozen=True):
    """As it is stored. One that is deleted and created again has another `id`."""

    id: bytes
    url: str
    group: Group
    timeout: float
    retry_delays: tuple[float, ...]
    key: bytes
    retired: tuple[_Retired, ...] = ()
    paused: bool = False

    @classmethod
    def new(cls, name: str, asked: WebhookRequest, usual_delays: tuple[float, ...]) -> Self:
        _check_url(asked.url)
        delays = usual_delays if asked.retry_delays is UNSET else asked.retry_delays
        group = Group(
            name,
            asked.start,
            event_types("types", asked.types or ()),
            visibility=asked.timeout + SETTLING_SECONDS,
            max_attempts=len(delays) + 1,
            forks=asked.forks,
        )
        return cls(os.urandom(8), asked.url, group, asked.timeout, delays, _new_key())

    @property
    def secret(self) -> str:
        return "whsec_" + b64encode(self.key).decode()

    def keys(self, now: int) -> list[bytes]:
        """Those that sign at this time."""
        return [self.key, *(each.key for each in self.retired if each.until > now)]

    def rotated(self, until: int) -> Self:
        """With a new key. No earlier key signs after `until`."""
        earlier = [_Retired(each.key, min(each.until, until)) for each in self.retired]
        retired = (_Retired(self.key, until), *earlier)[:RETIRED_SECRETS]
        return replace(self, key=_new_key(), retired=retired)


def _new_key() -> bytes:
    return os.urandom(32)


def _check_url(text: str) -> None:
    try:
        url = URL(text)
        whole = url.scheme in ("http", "https") and bool(url.host and url.port)
    except ValueError:
        whole = False
    if not whole or " " in text or not text.isprintable():
        raise Invalid("`url` must be a whole http:// or https:// address, with no spaces.")
