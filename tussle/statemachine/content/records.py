"""Makes content into the same records that the stock rules are made of.

A listener is laid over the ruleset only if the content has a use for it.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from msgspec import json

from tussle.events.commands import Command
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.content import (
    actions,
    auras,
    costs,
    harm,
    load,
    parts,
    positions,
    rolls,
    sheets,
    statuses,
    triggers,
    upkeep,
    zones,
)
from tussle.statemachine.content.library import Library
from tussle.statemachine.content.shapes import Content
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.actions import Reaction
from tussle.statemachine.kernel.overlay import Overlay, RuleRecord
from tussle.statemachine.kernel.ruleset import Ruleset


def with_content(rules: Ruleset, content: dict[str, Any]) -> Ruleset:
    """`content` has been through `read_content`. Fights with the same content share the result."""
    return _overlaid(rules, json.encode(content)) if content else rules


@lru_cache(maxsize=128)
def _overlaid(stock: Ruleset, text: bytes) -> Ruleset:
    library = Library("content", content := json.decode(text, type=Content))
    rules = stock.overlaid(Overlay(*_stopped_by_zones(stock, content)))
    own = [actions.record_of(name, action, rules) for name, action in content.actions.items()]
    reactions = {each.name: each for each in own if isinstance(each, Reaction)}
    types = own_types(stock, content)
    return rules.overlaid(
        Overlay(
            library,
            *_of_statuses(library),
            *own,
            *_of_the_rest(content),
            dice_for={**stock.dice_for, **dict.fromkeys(("check", "damage", "healing"))},
            answers=dict.fromkeys((*stock.answers, *reactions)),
            about_answer=partial(_about_answer, stock, reactions),
            vocabulary={**stock.vocabulary, **({"type": types} if types else {})},
            damage_takes=tuple(dict.fromkeys((*stock.damage_takes, *["type"] * bool(types)))),
            floors={**stock.floors, **dict.fromkeys(content.pools, 0)},
            own_pools=content.pools,
            positions=positions.machine(content),
            content=json.decode(text),
            content_actions=tuple(content.actions),
            without_content=stock,
        )
    )


def own_types(stock: Ruleset, content: Content) -> tuple[str, ...]:
    """The ruleset's types of damage, and those that the content names."""
    found = dict.fromkeys(stock.vocabulary.get("type", ()))
    for _, status, _ in parts.statuses(content):
        found |= dict.fromkeys((*status.takes, *status.deals))
    for _, owner, _ in parts.owners(content):
        found |= dict.fromkeys(step.type for step, _ in parts.steps_of(owner) if step.type)
    return tuple(name for name in found if name != harm.EVERY_TYPE)


def _of_statuses(library: Library) -> Iterator[RuleRecord]:
    own = library.statuses
    for name, status in own.items():
        yield from statuses.records_of(name, status, givable=name in library.content.statuses)
    yield from upkeep.listeners(library)
    yield from auras.listeners(library)
    if any(status.stacks or status.absorbs for status in own.values()):
        yield statuses.DOSES
    if any(status.takes or status.deals for status in own.values()):
        yield harm.FACTORS
    if any(status.absorbs for status in own.values()):
        yield harm.WARDS
    if any(map(rolls.is_needed_for, own.values())):
        yield from rolls.LISTENERS
    if any(status.sheet for status in own.values()):
        yield from sheets.LISTENERS


def _of_the_rest(content: Content) -> Iterator[RuleRecord]:
    yield harm.TALLY
    yield from load.LISTENERS
    if any(action.cooldown for action in content.actions.values()):
        yield costs.COOLDOWNS
    if content.positions:
        yield positions.SIDES
    if content.zones:
        yield from (*triggers.OF_ZONES, zones.EXPIRY)


def _about_answer(
    stock: Ruleset, reactions: dict[str, Reaction], who: Combatant, name: str
) -> tuple[str, int]:
    if name in reactions:
        return reactions[name].description, reactions[name].cost
    return stock.about_answer(who, name)


_STOPPED = Why("stopped_on_the_way", "{who} would be stopped at {square}, before getting there.")


def _stopped_by_zones(stock: Ruleset, content: Content) -> Iterator[RuleRecord]:
    """An action that begins with a move counts on arriving."""

    def objection(state: Encounter, who: Combatant, command: Command) -> Reason | None:
        if command.to in (None, who.position) or not (command.to and state.zones):
            return None
        end = grid.way(state, who.position, command.to)[-1]
        return None if end == command.to else _STOPPED(who=who, square=end)

    if any(zone.stops for zone in content.zones.values()):
        yield from (each.unless(objection) for each in stock.by_name.values() if "to" in each.takes)
