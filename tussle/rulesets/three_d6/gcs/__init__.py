"""Turns a GURPS Character Sheet (`.gcs`) file into a 3d6 sheet, and lists what it left out."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tussle.rules import Imported, Invalid
from tussle.rulesets.three_d6.body.parts import HANDS
from tussle.rulesets.three_d6.gcs.body import body_of
from tussle.rulesets.three_d6.gcs.character import Character, Row, equipped, leaves
from tussle.rulesets.three_d6.gcs.defenses import bonus_of, defenses_of
from tussle.rulesets.three_d6.gcs.values import dice, slug
from tussle.rulesets.three_d6.gcs.weapons import weapons_of

_SAVE_AGAIN = "Open it in a current GCS and save it again."
_TRAITS = {
    "high_pain_threshold": ("high pain threshold",),
    "no_breath": ("doesn't breathe", "doesn\N{RIGHT SINGLE QUOTATION MARK}t breathe"),
    "constrictor": ("constriction attack",),
}
# Traits whose whole effect on a fight ends up on the sheet.
_CARRIED_OVER = (
    *("damage resistance", "extra attack", "hard to kill", "natural attacks"),
    *("increased ", "decreased ", "extra hit points", "extra fatigue points"),
    *("no legs", "no manipulators", "one arm", "one hand", "extra arm"),
    *(name for names in _TRAITS.values() for name in names),
)


def import_character(document: Mapping[str, Any]) -> Imported:
    character = _character(document)
    left_out: list[str] = []
    skills = _skills(character, left_out)
    sheet = _attributes(character, left_out)
    sheet |= defenses_of(character, sheet["dx"], skills) | _build(character, left_out)
    sheet |= _damage(character, left_out)
    sheet |= {
        "attacks": 1 + _levels(character, "extra attack"),
        "hard_to_kill": _levels(character, "hard to kill"),
        "skills": skills,
        **body_of(character, left_out),
        **weapons_of(character, left_out),
    }
    left_out += _unused(character)
    pools = {pool: n for pool, n in character.wounded().items() if sheet[pool]}
    return Imported(
        name=character.profile.name.strip(),
        sheet={name: value for name, value in sheet.items() if value not in ([], {})},
        left_out=list(dict.fromkeys(left_out)),
        carry={"pools": pools} if pools else None,
    )


def is_character(document: Mapping[str, Any]) -> bool:
    return "profile" in document and ("attributes" in document or "version" in document)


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
    values = {name: int(value) for name, value in character.values().items()}
    for name in ("dx", "ht"):
        if name not in values:
            raise Invalid(f"the file has no calculated {name.upper()}. {_SAVE_AGAIN}")
    st, fp = values.get("st", 0), values.get("fp", 0)
    hp = values.get("hp", st)
    if hp < 1:
        left_out.append(f"HP {hp}: a combatant has at least 1")
    if pools := [
        a.attr_id for a in character.attributes if a.damage and a.attr_id not in ("hp", "fp")
    ]:
        left_out.append(f"what was spent of: {', '.join(pools)}")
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


def _build(character: Character, left_out: list[str]) -> dict[str, Any]:
    """`speed`, `size`, `arms` and `traits`, where they differ from the sheet's defaults."""
    values, rows = character.values(), [*character.active_traits(), *equipped(character.equipment)]
    bonuses = (bonus for row in rows for bonus in row.bonuses("attribute_bonus"))
    size = int(character.profile.size) + sum(n for each, n in bonuses if each.attribute == "sm")
    if (arms := 2 + _levels(character, "extra arm")) > len(HANDS):
        left_out.append(f"arms beyond {len(HANDS)}")
    traits = [trait for trait, names in _TRAITS.items() if character.traits_named(*names)]
    found = {
        "speed": (max(int(4 * character.speed()), 0) / 4, (values["dx"] + values["ht"]) / 4),
        "size": (size, 0),
        "arms": (min(arms, len(HANDS)), 2),
        "traits": (traits, []),
    }
    return {name: value for name, (value, default) in found.items() if value != default}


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
        return id(item) in worn and bool(
            item.weapons or bonus_of(item) or any(item.bonuses("dr_bonus"))
        )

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
