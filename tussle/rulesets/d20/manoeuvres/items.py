"""Picking things up, and dropping them."""

from dataclasses import replace

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Reason,
    Scene,
    Why,
    common,
    glossary,
    reasons,
)
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.sheet import is_secured


def _drop(scene: Scene, who: Combatant, command: Command) -> None:
    common.DROP.run(scene, who, command)
    holds.free_lost_weapons(scene, who, "drop")


SECURED = Why("item_secured", "The {item} is secured to {who}.")


def _cannot_drop(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if is_secured(state, who.in_hand(command.item)):
        return SECURED(who=who, item=command.item)
    return None


_WORDS = glossary("pick_anything_up")


def _cannot_pick_up(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if reason := holds.forbids(state, who, "attack", "pick_anything_up"):
        return reason
    item = next(item for item in common.to_hand(state, who) if item.id == command.item)
    if holds.has_room(state, who, item):
        return None
    return reasons.HANDS_FULL(who=who, item=item.id)


RECORDS = (
    common.PICK_UP.unless(_cannot_pick_up),
    replace(common.DROP, run=_drop).unless(_cannot_drop),
)
