"""Turns a GURPS Character Sheet (`.gcs`) file into a 3d6 sheet, and lists what it left out."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec

from tussle.rules import Imported, Invalid
from tussle.rulesets.three_d6.gcs.body import body_of
from tussle.rulesets.three_d6.gcs.character import Character, Row, equipped, leaves
from tussle.rulesets.three_d6.gcs.values import dice, leading_number, pounds, slug
from tussle.rulesets.three_d6.gcs.weapons import weapons_of

_SAVE_AGAIN = "Open it in a current GCS and save it again."
_UNARMED_SKILLS = ("boxing", "brawling", "judo", "karate", "sumo_wrestling", "wrestling")
# The most that each level of encumbrance allows, in multiples of Basic Lift.
_LOADS = (1, 2, 3, 6)
# Traits whose whole effect on a fight ends up on the sheet.
_CARRIED_OVER = (
    *("damage resistance", "extra attack", "hard to kill", "natural attacks"),
    *("increased ", "decreased ", "extra hit points", "extra fatigue points"),
    *("no legs", "no manipulators", "one arm", "one hand"),
)


def import_character(document: Mapping[str, Any]) -> Imported:
    character = _character(document)
    left_out: list[str] = []
    skills = _skills(character, left_out)
    db = _defense_bonus(character)
    sheet = _attributes(character, left_out)
    sheet |= _defenses(character, sheet["dx"], skills, db)
    sheet |= _damage(character, left_out)
    sheet |= {
        "attacks": 1 + _levels(character, "extra attack"),
        "hard_to_kill": _levels(character, "hard to kill"),
        "skills": skills,
        **body_of(character, left_out),
        "weapons": weapons_of(character, db, left_out),
    }
    left_out += _unused(character)
    return Imported(
        name=character.profile.name.strip(),
        sheet={name: value for name, value in sheet.items() if value not in ([], {})},
        left_out=list(dict.fromkeys(left_out)),
    )


def _character(document: Mapping[str, Any]) -> Character:
    if "profile" not in document and "attributes" not in document:
        raise Invalid("not a GCS character. Templates and library files cannot be imported.")
    if not document.get("calc"):
        raise Invalid(f"the file has no calculated values. {_SAVE_AGAIN}")
    try:
        return msgspec.convert(document, Character, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(f"not as GCS writes it: {error}. {_SAVE_AGAIN}") from None


def _attributes(character: Character, left_out: list[str]) -> dict[str, Any]:
    values = {
        attribute.attr_id: int(attribute.calc.value)
        for attribute in character.attributes
        if attribute.calc.value is not None
    }
    for name in ("dx", "ht"):
        if name not in values:
            raise Invalid(f"the file has no calculated {name.upper()}. {_SAVE_AGAIN}")
    st, fp = values.get("st", 0), values.get("fp", 0)
    hp = values.get("hp", st)
    if hp < 1:
        left_out.append(f"HP {hp}: a combatant has at least 1")
    if any(attribute.damage for attribute in character.attributes):
        left_out.append("lost HP and FP: a combatant starts fresh")
    return {
        "st": st if st > 0 else None,
        **{name: values[name] for name in ("dx", "ht", "iq", "will", "per") if name in values},
        "hp": max(hp, 1),
        "fp": fp if fp > 0 else None,
    }


def _skills(character: Character, left_out: list[str]) -> dict[str, int]:
    skills: dict[str, int] = {}
    for row in leaves(character.skills):
        name, level = slug(row.title), int(row.calc.level or 0)
        if name and level > 0:
            skills[name] = max(level, skills.get(name, 0))
        else:
            left_out.append(f"skill with no {'level' if name else 'Latin letters'}: {row.title}")
    return skills


def _defense_bonus(character: Character) -> int:
    """GCS records a shield's DB as the same bonus to all three defences."""
    total = 0
    for item in equipped(character.equipment):
        bonuses: Counter[str] = Counter()
        for feature, amount in item.bonuses("attribute_bonus"):
            bonuses[feature.attribute] += amount
        total += max(0, min(bonuses["dodge"], bonuses["parry"], bonuses["block"]))
    return total


def _defenses(character: Character, dx: int, skills: dict[str, int], db: int) -> dict[str, int]:
    """GCS's figures include DB, which the sheet adds by itself."""
    totals = character.calc
    carried = sum(pounds(item.calc.extended_weight) for item in character.equipment)
    encumbrance = sum(carried > load * pounds(totals.basic_lift) for load in _LOADS)
    unarmed = max(dx, *(skills.get(name, 0) for name in _UNARMED_SKILLS))
    defenses = {
        "move": totals.move[min(encumbrance, len(totals.move) - 1)],
        "dodge": totals.dodge[min(encumbrance, len(totals.dodge) - 1)] - db,
        "parry": unarmed // 2 + 3 + int(totals.parry_bonus) - db,
    }
    rows = [*equipped(character.equipment), *character.active_traits()]
    blocks = [leading_number(attack.calc.block) or 0 for row in rows for attack in row.weapons]
    if any(blocks):
        defenses["block"] = max(blocks) - db
    return defenses | {"db": db}


def _damage(character: Character, left_out: list[str]) -> dict[str, str]:
    damage = {}
    for name, text in (("thrust", character.calc.thrust), ("swing", character.calc.swing)):
        if found := dice(text):
            damage[name] = found
        else:
            left_out.append(f"{name} damage of {text}: it follows from ST instead")
    return damage


def _levels(character: Character, trait: str) -> int:
    return sum(max(row.level, 1) for row in character.traits_named(trait))


def _unused(character: Character) -> list[str]:
    def is_used(item: Row) -> bool:
        return id(item) in worn and bool(item.weapons or any(item.bonuses("dr_bonus")))

    worn = {id(item) for item in equipped(character.equipment)}
    traits = leaves(character.traits or character.old_traits)
    gear = leaves([*character.equipment, *character.other_equipment])
    groups = {
        "traits, apart from their bonuses and attacks": [
            row for row in traits if not row.name.lower().startswith(_CARRIED_OVER)
        ],
        "spells": leaves(character.spells),
        "attacks of skills": [row for row in leaves(character.skills) if row.weapons],
        "equipment": [item for item in gear if not is_used(item)],
    }
    return [
        f"{group}: {'; '.join(dict.fromkeys(row.title for row in rows))}"
        for group, rows in groups.items()
        if rows
    ]
