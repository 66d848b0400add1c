"""A weapon in someone's hand, who need not be the one whose sheet describes it."""

from msgspec import UNSET

from tussle.rules import Combatant, Encounter, Item, endings, glossary
from tussle.rulesets.three_d6.body.sheet import Trait, Weapon, sheet_of, skill_key

_UNFAMILIAR = -4
_WORDS = (*glossary("skill", "default_skill"), *endings("skill"))


def weapon_of(state: Encounter, item: Item) -> Weapon:
    return sheet_of(state.combatants[item.owner]).weapons_by_id[item.id]


def skill_with(who: Combatant, weapon: Weapon, *, own: bool) -> Trait:
    sheet = sheet_of(who)
    if isinstance(weapon.skill, int) and own:
        return "skill", weapon.skill
    name = skill_key(weapon.skill if isinstance(weapon.skill, str) else weapon.id)
    if name in sheet.levels:
        return f"{name}_skill", sheet.levels[name]
    return ("dx", sheet.dx) if own else ("default_skill", sheet.dx + _UNFAMILIAR)


def parry_with(state: Encounter, who: Combatant, item: Item) -> int | None:
    weapon, own = weapon_of(state, item), item.owner == who.id
    if weapon.parry is None or (weapon.range and weapon.parry is UNSET):
        return None
    if own and weapon.parry is not UNSET:
        return weapon.parry
    name, level = skill_with(who, weapon, own=own)
    return sheet_of(who).full_parry if name == "dx" else level // 2 + 3


def block_with(state: Encounter, who: Combatant, item: Item) -> int | None:
    weapon = weapon_of(state, item)
    if weapon.block is None or item.owner == who.id:
        return weapon.block
    return skill_with(who, weapon, own=False)[1] // 2 + 3


def defense_bonus(state: Encounter, who: Combatant) -> int:
    return sheet_of(who).full_db + sum([weapon_of(state, item).db for item in who.holding])
