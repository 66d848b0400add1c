"""What a fight's ruleset adds to the telling: its machines, and the words of its statuses.

A fight whose ruleset is not installed is still told, in plainer words.
"""

from collections.abc import Iterable
from functools import lru_cache

from tussle.errors import Refused
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.state import Encounter
from tussle.projections.timeline import ABSORBS, STACKS, Wording, narrate
from tussle.statemachine import registry
from tussle.statemachine.basics.machines import MACHINES
from tussle.statemachine.content.library import library_of
from tussle.statemachine.deciding.catalogue import phrases_of
from tussle.statemachine.kernel.ruleset import Ruleset


def timeline(events: Iterable[EventDocument], now: Encounter) -> list[LineDocument]:
    """`now` supplies the names, so it must not be older than the events."""
    wording = _wording(rules) if (rules := _installed(now)) else None
    names = {id: who.name for id, who in now.ever_in.items()}
    return narrate(events, names, wording, now.undone)


@lru_cache(maxsize=64)
def _wording(rules: Ruleset) -> Wording:
    if rules.without_content is None:
        return Wording(phrases_of(rules))
    stock = rules.without_content.statuses
    own = {
        f"{moment}.{name}": text
        for name, status in rules.statuses.items()
        for moment, text in (("begins", status.begins), ("ends", status.ends))
        if text and name not in stock
    }
    library, told = library_of(rules), {"absorbs": ABSORBS, "stacks": STACKS}
    levels = {name: told[counts] for name, counts in library.levels.items()}
    implied = set(library.statuses).difference(rules.content.get("statuses", ()))
    return Wording(phrases_of(rules), own, levels, implied, rules.own_pools)


def machines(rules: Ruleset | None) -> dict[str, list[str]]:
    """The states of each machine, the resting one first."""
    tables = (*rules.machines, rules.holds, *filter(None, [rules.positions])) if rules else MACHINES
    return {table.name: list(table.states) for table in tables}


def machines_in(state: Encounter) -> dict[str, list[str]]:
    return machines(_installed(state))


def _installed(state: Encounter) -> Ruleset | None:
    try:
        return registry.bind(state)
    except Refused:
        return None
