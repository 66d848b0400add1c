"""Lists options without holding up other requests, however large the crowd."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tussle import limits
from tussle.errors import TooLarge
from tussle.projections.documents import OptionDocument, UnavailableDocument
from tussle.projections.secrecy import Viewpoint
from tussle.projections.state import Encounter
from tussle.service.process import slow_lane
from tussle.statemachine.questions import checks
from tussle.statemachine.questions.options import each_option


async def listed(
    state: Encounter,
    actors: Iterable[str | None],
    *,
    odds: bool,
    viewpoint: Viewpoint,
    target: str | None = None,
) -> list[OptionDocument]:
    """An actor of None stands for everyone."""
    options = (
        option
        for actor in dict.fromkeys(actors)
        for option in each_option(state, actor, odds=odds, target=target, viewpoint=viewpoint)
    )
    most = limits.LISTED_ODDS if odds else limits.LISTED_OPTIONS
    return await slow_lane.collect(_at_most(most, options), urgent=True)


async def not_on_offer(state: Encounter, actors: Iterable[str | None]) -> list[UnavailableDocument]:
    found = (each for actor in dict.fromkeys(actors) for each in checks.unavailable(state, actor))
    listed = await slow_lane.collect(islice(found, limits.LISTED_ODDS + 1), urgent=True)
    if len(listed) > limits.LISTED_ODDS:
        raise TooLarge("Too many actions are unavailable to list. Ask for one `actor` at a time.")
    return listed


def _at_most(most: int, options: Iterable[OptionDocument]) -> Iterator[OptionDocument]:
    """One combatant's options are never too many."""
    actors = set()
    for count, option in enumerate(options, 1):
        actors.add(option["command"]["actor"])
        if count > most and len(actors) > 1:
            raise TooLarge(f"There are over {most:,} options. Ask for one `actor` at a time.")
        yield option
