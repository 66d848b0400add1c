"""A character's hit locations as the parts that it has and the armour on them."""

import re
from collections import Counter
from typing import Any

from tussle.rulesets.three_d6.body.parts import ARMS, END_OF, PARTS
from tussle.rulesets.three_d6.gcs.character import Character, Location, Row, equipped
from tussle.rulesets.three_d6.gcs.values import slug

_SIDES = ("left", "right")
_LIMBS = ("arm", "leg", "hand", "foot")
_OTHER_NAMES = {"chest": "torso", "body": "torso", "tentacle": "arm"}

# A trait can take away parts that the body type still lists.
_TAKEN_BY_TRAIT = {
    r"^no manipulators": "arm|leg",
    r"^no legs|^lame.*legless": "leg",
    r"^one arm": "left_arm",
    r"^one hand": "left_hand",
    r"^lame.*missing leg": "left_leg",
    r"^injury tolerance.*no (neck|head)": "neck",
}


def body_of(character: Character, left_out: list[str]) -> dict[str, Any]:
    """The sheet's `clothed`, `missing_parts` and `armor`."""
    body = character.settings.body_type or character.settings.old_body_type
    if body is None or not body.locations:
        left_out.append("body and DR: the file has no hit locations, so the body is a bare human's")
        return {}
    found: dict[str, list[Location]] = {}
    for location in body.locations:
        for part in _parts_at(location):
            found.setdefault(part, []).append(location)
    # An ooze or a floating skull is all torso.
    found.setdefault("torso", [min(body.locations, key=lambda each: each.id.startswith("eye"))])
    # A tentacle has no hand, but it grips, and the rules grip with hands.
    for arm in ARMS:
        if arm in found:
            found.setdefault(END_OF[arm], found[arm])
    used = {id(location) for locations in found.values() for location in locations}
    if unused := [each.table_name or each.id for each in body.locations if id(each) not in used]:
        left_out.append(f"hit locations: {', '.join(dict.fromkeys(unused))}")

    parts = _remaining(character, [part for part in PARTS if part in found])
    return {
        "clothed": bool(character.equipment) or any(arm in parts for arm in ARMS),
        "missing_parts": [part for part in PARTS if part not in parts],
        "armor": _armor(character, {part: found[part] for part in parts}, left_out),
    }


def _parts_at(location: Location) -> list[str]:
    kind = re.sub(r"^(left|right)_?", "", slug(location.id))
    kind = _OTHER_NAMES.get(kind, kind)
    if kind not in _LIMBS:
        return [kind] if kind in PARTS else []
    label = f"{location.id} {location.table_name}".lower()
    sides = [side for side in _SIDES if side in label] or _SIDES
    return [f"{side}_{kind}" for side in sides]


def _remaining(character: Character, parts: list[str]) -> list[str]:
    for trait in character.active_traits():
        wording = trait.wording
        for pattern, taken in _TAKEN_BY_TRAIT.items():
            if re.match(pattern, wording, re.DOTALL):
                parts = [part for part in parts if not re.search(taken, part)]
    return [part for part in parts if (PARTS[part].limb or part) in parts]


def _armor(
    character: Character, parts: dict[str, list[Location]], left_out: list[str]
) -> list[dict[str, Any]]:
    """GCS gives each location's total. The traits and equipment say what kind of DR it is."""
    sources = _sources(character)
    layers: dict[tuple[str, int], list[str]] = {}
    special: dict[str, None] = {}
    for part, locations in parts.items():
        weakest = min(locations, key=_dr)
        if any(_dr(location) > _dr(weakest) for location in locations):
            left_out.append(f"DR above {_dr(weakest)} on some locations that count as {part}")
        if isinstance(weakest.calc.dr, dict):
            special |= {key: None for key, dr in weakest.calc.dr.items() if dr and key != "all"}
        rest = _dr(weakest)
        for kind in ("force_field", "flexible", "rigid", "natural"):
            given = sources[kind, slug(weakest.id)] + sources[kind, "all"]
            dr = rest if kind == "natural" else min(rest, given)
            if dr > 0:
                layers.setdefault((kind, dr), []).append(part)
                rest -= dr
    if special:
        left_out.append(f"DR that differs against: {', '.join(special)}")
    return [
        {"dr": dr, "kind": kind} | ({"parts": covered} if len(covered) < len(parts) else {})
        for (kind, dr), covered in layers.items()
    ]


def _dr(location: Location) -> int:
    dr = location.calc.dr
    return int(dr.get("all", 0) if isinstance(dr, dict) else dr or 0)


def _sources(character: Character) -> Counter[tuple[str, str]]:
    """DR by kind and location id."""
    rows = [(row, "natural") for row in character.active_traits()]
    rows += [(row, "rigid") for row in equipped(character.equipment)]
    sources: Counter[tuple[str, str]] = Counter()
    for row, usual_kind in rows:
        kind = _kind(row) or usual_kind
        for feature, amount in row.bonuses("dr_bonus"):
            if str(feature.specialization or "all").lower() == "all":
                for location in feature.locations or [feature.old_location]:
                    sources[kind, slug(location)] += amount
    return sources


def _kind(row: Row) -> str | None:
    wording, name = row.wording, row.title.lower()
    if "force field" in wording:
        return "force_field"
    soft = re.search(r"mail\b|\bcloth\b", name) and not re.search("plate|scale", name)
    return "flexible" if soft or re.search(r"\bflexible|tough skin", wording) else None
