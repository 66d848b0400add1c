"""What the commands that call a service over HTTP share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli.output import complain
from tussle.errors import StoreUnavailable, Unauthorized
from tussle.events.validation import event_types
from tussle.events.wall_clock import now_ms
from tussle.projections.documents import DamageDocument

if TYPE_CHECKING:
    from tussle.client import Client
    from tussle.protocol.consumers import FeedReply

FIRST_CONTACT_SECONDS = 1
RETRY_SECONDS = 15
PAGE = 5000

Url = Annotated[
    str | None,
    typer.Option(
        "--url",
        metavar="URL",
        help="The service. Default: TUSSLE_URL, or http://127.0.0.1:8000."
        " Put the key or a token in TUSSLE_API_KEY, unless you are beside its data directory.",
    ),
]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="TYPE", help="Take only events of this type. Can be repeated."),
]


@contextmanager
def connected(url: str | None, follow: bool = False) -> Iterator["Client"]:
    """A wrong address fails at once. Only a service that has answered is waited for."""
    from tussle.client import Client, Unreachable

    try:
        with Client(url, retry_seconds=FIRST_CONTACT_SECONDS) as client:
            client.check_health()
        with Client(url, retry_seconds=math.inf if follow else RETRY_SECONDS) as client:
            yield client
    except Unreachable as error:
        raise StoreUnavailable(error.detail) from None
    except Unauthorized as error:
        raise Unauthorized(f"{error.detail} Put the key or token in TUSSLE_API_KEY.") from None


def wanted_types(given: list[str] | None) -> list[str]:
    return sorted(event_types("--type", given or ()) or ())


def feed_cursor(text: str) -> str | None:
    return None if text.strip() == "oldest" else text.strip()


def feed_pages(
    client: "Client", cursor: str | None, types: list[str], follow: bool
) -> Iterator["FeedReply"]:
    if follow:
        yield from client.follow_feed(cursor, types=types, limit=PAGE)
        return
    started = now_ms()
    while True:
        page = client.read_feed(cursor, types=types, limit=PAGE)
        yield page
        cursor, events = page["cursor"], page["events"]
        # A busy service never gives an empty page, only short ones of what is new since the start.
        if len(events) < PAGE // 10 and all(event["at"] > started for event in events):
            return


def complain_of_damage(damage: DamageDocument) -> None:
    events = f"Its events {damage['first']} to {damage['last']} are left out."
    complain(f"{damage['encounter']} is damaged. {damage['detail']} {events}")
