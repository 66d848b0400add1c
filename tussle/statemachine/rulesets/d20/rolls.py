"""The named modifiers of a roll, and what it must reach."""

from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.rulesets.d20 import holds
from tussle.statemachine.rulesets.d20.sheet import house_of, sheet_of


def trained(who: Combatant, names: tuple[str, ...]) -> Modifiers:
    """The sheet's bonuses to those rolls, and its improvements of them."""
    sheet = sheet_of(who)
    found = {}
    for name in names:
        if name in sheet.bonuses:
            found[name] = sheet.bonuses[name]
        if name in sheet.improved:
            found[f"improved_{name}"] = sheet.improved[name]
    return found


def kata(state: Encounter, who: Combatant, weapon: str | None) -> Modifiers:
    sheet = sheet_of(who)
    if weapon not in sheet.kata_weapons:
        return {}
    return {"weapon_kata": sheet.level // house_of(state).kata_levels}


def lock_bonus(part: str | None) -> Modifiers:
    lock = holds.LOCKS.get(part or "")
    return {lock.name: lock.to_take} if lock else {}


def leverage(who: Combatant, target: Combatant) -> Modifiers:
    """What the holds between the two add to an attack. Holds of one kind count once."""
    return {grip.name: side.offence for grip, side, other in holds.ties(who) if other == target.id}


def hindrance(who: Combatant) -> Modifiers:
    return {grip.name: side.defence for grip, side, _ in holds.ties(who)}


def to_beat(state: Encounter, total: int) -> int:
    """The least total that beats another."""
    return total + (house_of(state).ties == "attacker")
