"""The part of each sheet that is plain to see at the table.

Whatever is offered is accepted, so options and refusals tell of any fact that an objection reads.
An objection may therefore read of another team's sheet only what is shown here.
"""

from typing import Any

from msgspec import to_builtins

from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.content import describing
from tussle.statemachine.content.library import library_of


def appearances(state: Encounter) -> dict[str, dict[str, Any]]:
    """By combatant. An item is listed under its owner, while it is in a hand or on the ground."""
    rules = registry.bind(state)
    in_sight: dict[str, set[str]] = {id: set() for id in state.combatants}
    held = (item for who in state.combatants.values() for item in who.holding)
    for item in (*held, *(item for item, _ in state.ground)):
        in_sight[item.owner].add(item.id)
    return {
        id: to_builtins(rules.appearance(who.sheet.read_as(rules.sheet), in_sight[id]))
        for id, who in state.combatants.items()
    }


def descriptions(state: Encounter) -> dict[str, str]:
    """What each status and zone of the fight's content does."""
    rules = registry.bind(state)
    return describing.descriptions(library_of(rules).content) if rules.content else {}
