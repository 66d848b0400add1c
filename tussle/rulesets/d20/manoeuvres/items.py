"""Picking things up, and dropping them."""

from dataclasses import replace

from tussle.rules import Combatant, Command, Encounter, Scene, common, grid
from tussle.rulesets.d20 import holds
from tussle.rulesets.d20.sheet import is_secured


def _drop(scene: Scene, who: Combatant, command: Command) -> None:
    common.DROP.run(scene, who, command)
    holds.free_lost_weapons(scene, who, "drop")


def _cannot_drop(state: Encounter, who: Combatant, command: Command) -> str | None:
    if is_secured(state, who.in_hand(command.item)):
        return f"The {command.item} is secured to {who.name}."
    return None


def _cannot_pick_up(state: Encounter, who: Combatant, command: Command) -> str | None:
    if reason := holds.forbids(state, who, "attack", "pick anything up"):
        return reason
    lying = [item for item, at in state.ground if grid.distance(at, who.position) <= 1]
    item = next(item for item in (*who.carrying, *lying) if item.id == command.item)
    if holds.has_room(state, who, item):
        return None
    return f"{who.name} has too few empty hands for the {item.id}."


RECORDS = (
    common.PICK_UP.unless(_cannot_pick_up),
    replace(common.DROP, run=_drop).unless(_cannot_drop),
)
