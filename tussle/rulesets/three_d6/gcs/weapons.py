"""A character's attacks as weapons."""

import re
from typing import Any

from tussle.rulesets.three_d6.gcs.character import Attack, Character, Row, equipped
from tussle.rulesets.three_d6.gcs.values import dice, leading_number, slug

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
# GCS does not record what an item is made of, so its name has to tell.
_MATERIALS = {
    "rope": r"\b(rope|lasso|lariat|net|bolas|garrote)\b",
    "leather": r"\b(leather|whip|sling|sap|blackjack)\b",
    "wood": r"\b(wood|wooden|club|baton|stick|stake|blowpipe|boomerang)\b|(staff|bow)\b",
}


def weapons_of(character: Character, db: int, left_out: list[str]) -> list[dict[str, Any]]:
    """One weapon for each item, used in its most damaging way, and one for each natural attack."""
    weapons: list[dict[str, Any]] = []
    shields: list[dict[str, Any]] = []
    for item in equipped(character.equipment):
        ways = _usable(item, db, left_out)
        if not ways:
            continue
        best, weapon = max(ways, key=lambda way: _worth(way[1]))
        left_out += [f"other use: {_label(item, each)}" for each, _ in ways if each is not best]
        name = item.title.lower()
        material = next(
            (each for each, word in _MATERIALS.items() if re.search(word, name)), "metal"
        )
        weapon = {"id": slug(item.title), **weapon, "material": material, "in_hand": False}
        is_shield = leading_number(best.calc.block) is not None and weapon["parry"] is None
        (shields if is_shield else weapons).append(weapon)
    for kind in (weapons, shields):
        if kind:
            max(kind, key=_worth)["in_hand"] = True
    weapons += shields
    for trait in character.active_traits():
        for attack, weapon in _usable(trait, db, left_out):
            weapons.append({"id": slug(attack.usage or trait.title), **weapon, "natural": True})

    counts: dict[str, int] = {}
    for weapon in weapons:
        name = weapon["id"] = weapon["id"] or "weapon"
        while weapon["id"] in counts:
            counts[name] += 1
            weapon["id"] = f"{name}_{counts[name]}"
        counts[weapon["id"]] = 1
    return weapons


def _usable(row: Row, db: int, left_out: list[str]) -> list[tuple[Attack, dict[str, Any]]]:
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
            if found["divisor"] or found["rest"].strip():
                left_out.append(f"all but the dice and type of: {_label(row, attack)}")
            weapon = {"damage": damage, "type": _TYPES[found["type"]], "skill": level}
            usable.append((attack, weapon | _handling(attack, db)))
    return usable


def _handling(attack: Attack, db: int) -> dict[str, Any]:
    if reach := _furthest(attack.calc.range or attack.range):
        return {"range": reach, "parry": None}
    parry = leading_number(attack.calc.parry)
    return {
        # A reach of "C" is close combat, and closing in is part of the attack.
        "reach": _furthest(str(attack.calc.reach or attack.reach).replace(",", " ")) or 1,
        "parry": None if parry is None else parry - db,
    }


def _furthest(distances: str | int) -> int:
    """The largest in "1-3*" or "120/1,300". "x15/x20" is not in yards, and gives 0."""
    text = str(distances).replace(",", "")
    return max((int(yards) for yards in re.findall(r"(?<![x.\d])\d{1,6}", text)), default=0)


def _worth(weapon: dict[str, Any]) -> tuple[bool, float]:
    """In close combat: melee before ranged, and then by average damage."""
    count, _, bonus = weapon["damage"].partition("d")
    return "range" not in weapon, 3.5 * int(count) + int(bonus or 0)


def _label(row: Row, attack: Attack) -> str:
    name = f"{row.title}, {attack.usage}" if attack.usage else row.title
    return f"{name} ({attack.calc.damage})" if attack.calc.damage else name
