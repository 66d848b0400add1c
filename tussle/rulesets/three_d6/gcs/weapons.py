"""A character's attacks as weapons."""

import re
from typing import Any

from tussle.rules import Dice
from tussle.rulesets.three_d6.gcs.character import Attack, Character, Row, equipped
from tussle.rulesets.three_d6.gcs.defenses import block_of, bonus_of, counted_bonus
from tussle.rulesets.three_d6.gcs.values import dice, leading_number, slug, yards

_TYPES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi": "piercing",
    "burn": "burning",
}
_DAMAGE = re.compile(
    r"(?P<dice>\d+d6?(?:[+-]\d+)?(?:x\d+)?) ?(?P<divisor>\([\d.]+\))?"
    r" (?P<type>cr|cut|imp|pi|burn)\b(?P<rest>.*)"
)
_USUAL_RANGE = 10
# GCS does not record what an item is made of, so its name has to tell.
_MATERIALS = {
    "rope": r"\b(rope|lasso|lariat|net|bolas|garrote)\b",
    "leather": r"\b(leather|whip|sling|sap|blackjack)\b",
    "wood": r"\b(wood|wooden|club|baton|stick|stake|blowpipe|boomerang)\b|(staff|bow)\b",
}


def weapons_of(character: Character, left_out: list[str]) -> dict[str, Any]:
    """The sheet's `weapons`, and the `db` and `block` that come from no weapon.

    Each item is one weapon, used in its most damaging way. Each natural attack is another.
    """
    counted = counted_bonus(character)
    weapons: list[dict[str, Any]] = []
    shields: list[dict[str, Any]] = []
    worn = []
    for item in equipped(character.equipment):
        if (weapon := _item(item, counted, left_out)) is None:
            worn.append(item)
        elif "db" in weapon or ("block" in weapon and weapon["parry"] is None):
            shields.append(weapon)
        else:
            weapons.append(weapon)
    for kind in (weapons, shields):
        if kind:
            max(kind, key=lambda weapon: (weapon.get("db", 0), _worth(weapon)))["in_hand"] = True
    weapons += shields
    for trait in character.active_traits():
        for attack, weapon in _usable(trait, counted, left_out):
            id = slug(trait.filled_in(attack.usage) or trait.title)
            weapons.append({"id": id, **weapon, "natural": True})
    _tell_apart(weapons)
    blocks = [block_of(row, counted) for row in (*worn, *character.active_traits())]
    block = {"block": max(filter(None, blocks))} if any(blocks) else {}
    return {**block, "db": sum(map(bonus_of, worn)), "weapons": weapons}


def _item(item: Row, counted: int, left_out: list[str]) -> dict[str, Any] | None:
    if not (ways := _usable(item, counted, left_out)):
        return None
    best, weapon = max(ways, key=lambda way: _worth(way[1]))
    left_out += [f"other use: {_label(item, each)}" for each, _ in ways if each is not best]
    name = item.title.lower()
    material = next((each for each, word in _MATERIALS.items() if re.search(word, name)), "metal")
    guards = {"db": bonus_of(item), "block": block_of(item, counted)}
    weapon |= {field: value for field, value in guards.items() if value}
    return {"id": slug(item.title), **weapon, "material": material, "in_hand": False}


def _tell_apart(weapons: list[dict[str, Any]]) -> None:
    counts: dict[str, int] = {}
    for weapon in weapons:
        name = weapon["id"] = weapon["id"] or "weapon"
        while weapon["id"] in counts:
            counts[name] += 1
            weapon["id"] = f"{name}_{counts[name]}"
        counts[weapon["id"]] = 1


def _usable(row: Row, counted: int, left_out: list[str]) -> list[tuple[Attack, dict[str, Any]]]:
    usable = []
    for attack in row.weapons:
        if attack.hide:
            continue
        found = _DAMAGE.match(attack.calc.damage)
        damage = found and dice(found["dice"])
        level = int(attack.calc.level or 0)
        # "1d burn/point" depends on what the attacker spends.
        if not found or not damage or "/" in found["rest"]:
            left_out.append(f"attack whose damage has no rule here: {_label(row, attack)}")
        elif level < 1:
            left_out.append(f"attack with no skill level: {_label(row, attack)}")
        else:
            rest = found["rest"].split()
            if found["divisor"] or set(rest) - {"nw"}:
                left_out.append(f"all but the dice and type of: {_label(row, attack)}")
            weapon = {"damage": damage, "type": _TYPES[found["type"]], "skill": level}
            if "nw" in rest or "no wounding" in row.wording:
                weapon["wounds"] = False
            usable.append((attack, weapon | _handling(row, attack, counted, left_out)))
    return usable


def _handling(row: Row, attack: Attack, counted: int, left_out: list[str]) -> dict[str, Any]:
    if attack.is_ranged:
        if not (reach := yards(attack.calc.range or attack.range)):
            left_out.append(f"no range in yards, so {_USUAL_RANGE} is used: {_label(row, attack)}")
        return {"range": reach or _USUAL_RANGE, "parry": None}
    parry = leading_number(attack.calc.parry)
    return {
        # A reach of "C" is close combat, and closing in is part of the attack.
        "reach": yards(str(attack.calc.reach or attack.reach).replace(",", " ")) or 1,
        "parry": None if parry is None else parry - counted,
    }


def _worth(weapon: dict[str, Any]) -> tuple[bool, bool, float]:
    """In close combat: what wounds, then melee before ranged, and then by average damage."""
    damage = Dice.parse(weapon["damage"])
    average = 3.5 * damage.number * damage.factor + damage.plus
    return weapon.get("wounds", True), "range" not in weapon, average


def _label(row: Row, attack: Attack) -> str:
    name = f"{row.title}, {row.filled_in(attack.usage)}" if attack.usage else row.title
    return f"{name} ({attack.calc.damage})" if attack.calc.damage else name
