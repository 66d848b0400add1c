"""Catching fire."""

from tussle.rules import Combatant, Dice, Scene, facts
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.sheet import sheet_of
from tussle.rulesets.three_d6.weapons import weapon_of

FLAMES = {"burning": Dice(1, 6, -4), "ablaze": Dice(1, 6, -1)}
READIES = "count_of_readies"


def catch_fire(scene: Scene, who: Combatant, damage: int) -> None:
    """`damage` is that of one hit, before DR."""
    rules, clothed = house(scene.state), sheet_of(who).clothed
    if damage >= rules.flesh_burns_at or (clothed and damage >= rules.ablaze_at):
        scene.change_if_possible(who, "engulf", "caught_fire")
    elif clothed and damage >= rules.burning_at:
        scene.change_if_possible(who, "ignite", "caught_fire")
    if damage >= rules.items_burn_at:
        for item in who.holding:
            if weapon_of(scene.state, item).material != "metal":
                scene.record(facts.ItemMoved(item.id, item.owner, "caught_fire", who.id))
