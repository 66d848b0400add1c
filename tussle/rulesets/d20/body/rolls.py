"""What a sheet adds to a roll, and what the roll must reach."""

from tussle.rules import Combatant, Encounter, Modifiers
from tussle.rulesets.d20.body.sheet import house_of, sheet_of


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


def to_beat(state: Encounter, total: int) -> int:
    """The least total that beats another."""
    return total + (house_of(state).ties == "attacker")
