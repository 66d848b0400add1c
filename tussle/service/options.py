"""Lists options without holding up other requests, however large the crowd."""

import asyncio
from collections.abc import Iterable
from time import monotonic

from tussle import limits
from tussle.errors import TooLarge
from tussle.projections.documents import OptionDocument
from tussle.projections.secrecy import Viewpoint
from tussle.projections.state import Encounter
from tussle.statemachine.options import each_option

SLICE_SECONDS = 0.005


async def listed(
    state: Encounter, actors: Iterable[str | None], *, odds: bool, viewpoint: Viewpoint
) -> list[OptionDocument]:
    """An actor of None stands for everyone. One combatant's options are never too many."""
    options: list[OptionDocument] = []
    most = limits.LISTED_ODDS if odds else limits.LISTED_OPTIONS
    pause_at = monotonic() + SLICE_SECONDS
    for actor in dict.fromkeys(actors):
        for option in each_option(state, actor, odds=odds, viewpoint=viewpoint):
            options.append(option)
            if len(options) > most and option["command"]["actor"] != options[0]["command"]["actor"]:
                raise TooLarge(f"There are over {most:,} options. Ask for one `actor` at a time.")
            if monotonic() > pause_at:
                await asyncio.sleep(0)
                pause_at = monotonic() + SLICE_SECONDS
    return options
