"""Picking things up, and dropping them."""

from dataclasses import replace

from tussle.rules import Combatant, Command, Encounter, Scene, common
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
    return None if holds.empty_hands(state, who) > 0 else f"{who.name} has no empty hand."


RECORDS = (
    common.PICK_UP.unless(_cannot_pick_up),
    replace(common.DROP, run=_drop).unless(_cannot_drop),
)
