"""Catching fire, and putting it out."""

from tussle.events.commands import Command
from tussle.events.facts import ItemMoved
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import common
from tussle.statemachine.dice import Dice
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.three_d6.holds import cannot_use_hands
from tussle.statemachine.rulesets.three_d6.house_rules import house
from tussle.statemachine.rulesets.three_d6.rolls import against, dexterity_in_turn
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.rulesets.three_d6.weapons import weapon_of
from tussle.statemachine.scene import Scene

FLAMES = {"burning": Dice(1, 6, -4), "ablaze": Dice(1, 6, -1)}
READIES = "count_of_readies"


def catch_fire(scene: Scene, who: Combatant, damage: int) -> None:
    """`damage` is that of one hit, before DR."""
    rules, clothed = house(scene.state), sheet_of(who).clothed
    if damage >= rules.flesh_burns_at or (clothed and damage >= rules.ablaze_at):
        scene.change(who, "engulf", "caught_fire")
    elif clothed and damage >= rules.burning_at:
        scene.change(who, "ignite", "caught_fire")
    if damage >= rules.items_burn_at:
        for item in who.holding:
            if weapon_of(scene.state, item).material != "metal":
                scene.record(ItemMoved(item.id, item.owner, "caught_fire", who.id))


def _extinguish(scene: Scene, who: Combatant, command: Command) -> None:
    readies = who.marks.get(READIES, 0) + 1
    if who.fire == "ablaze" and readies < house(scene.state).ablaze_readies:
        scene.mark(who, READIES, readies)
        return
    scene.mark(who, READIES, 0)
    check = against("extinguish", dexterity_in_turn(who, ("dx", sheet_of(who).dx)))
    if scene.check(who, "check", check).success:
        scene.change(who, "put_out", "extinguish")


def _cannot_extinguish(state: Encounter, who: Combatant, command: Command) -> str | None:
    return f"{who.name} is not on fire." if who.fire == "clear" else cannot_use_hands(who)


EXTINGUISH = Action("extinguish", _extinguish, common.just("extinguish"), _cannot_extinguish)
