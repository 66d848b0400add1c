"""Lengths of time as people type them, and the retention options that take one."""

import re
from typing import Annotated, Any

import typer
from msgspec import UNSET

from tussle import limits
from tussle.errors import Invalid
from tussle.service.process.settings import DAY, Policy

UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}
PANEL = "Retention"


def option(help: str, envvar: str | None = None, panel: str | None = PANEL) -> Any:
    return typer.Option(metavar="AGE", envvar=envvar, help=help, rich_help_panel=panel)


ArchiveAfter = Annotated[
    str | None,
    option(
        "Archive fights that ended this long ago. Default: as last given to a service, or 7d.",
        "TUSSLE_ARCHIVE_AFTER",
    ),
]
FeedAge = Annotated[str | None, option("Trim the feed to this age.", "TUSSLE_FEED_AGE")]
EndIdleAfter = Annotated[
    str | None, option("End fights that have had no event for this long.", "TUSSLE_END_IDLE_AFTER")
]
ForgetAfter = Annotated[
    str | None,
    option(
        "Take archived fights that ended this long ago out of the search, and free their ids.",
        "TUSSLE_FORGET_AFTER",
    ),
]


def seconds_in(text: str, option: str) -> float | None:
    """None for "never"."""
    if (text := text.strip().lower()) == "never":
        return None
    if found := re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,6})?) ?([smhdw]?)", text):
        if (seconds := float(found[1]) * UNITS[found[2]]) <= limits.AGE_SECONDS:
            return seconds
        raise Invalid(f"{option} is too long. Write `never`.")
    raise Invalid(f"Write {option} as 90s, 15m, 12h, 7d, 2w or never, not {text[:40]!r}.")


def policy(feed_events: int | None = None, **ages: str | None) -> Policy:
    """It names only the options that were given."""
    named: dict[str, Any] = {
        name: seconds_in(text, "--" + name.replace("_", "-"))
        for name, text in ages.items()
        if text is not None
    }
    return Policy(feed_events=UNSET if feed_events is None else feed_events, **named)
