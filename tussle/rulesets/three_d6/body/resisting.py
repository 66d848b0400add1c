"""The roll that resists a step of the fight's content: an attribute or a skill."""

from collections.abc import Sequence

from tussle.rules import Check, Combatant, Encounter, glossary
from tussle.rulesets.three_d6.body.rolls import THREE_DICE, against, dexterity, is_limp
from tussle.rulesets.three_d6.body.sheet import (
    GRAPPLING_SKILLS,
    MELEE_SKILLS,
    STRIKING_SKILLS,
    Sheet,
    sheet_of,
)

_ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
_SKILLS = ("acrobatics", "diagnosis", *GRAPPLING_SKILLS, *STRIKING_SKILLS, *MELEE_SKILLS)
_INVOLUNTARY = ("iq", "ht", "will", "per")
_UNTRAINED = -4
_WORDS = glossary(*_ATTRIBUTES, *_SKILLS, "untrained", "cannot_resist")


def names(sheets: Sequence[Sheet]) -> set[str]:
    return {*_ATTRIBUTES, *_SKILLS, *(skill for sheet in sheets for skill in sheet.levels)}


def check(state: Encounter, who: Combatant, name: str) -> Check:
    sheet = sheet_of(who)
    if name not in _INVOLUNTARY and is_limp(state, who):
        return Check(name, THREE_DICE, {"cannot_resist": 0}, under=True)
    if name == "dx":
        return against(name, dexterity(state, who, (name, sheet.dx)))
    if name in _ATTRIBUTES:
        level = getattr(sheet, name)
        return against(name, {name: (0 if name == "st" else sheet.iq) if level is None else level})
    if name in sheet.levels:
        return against(name, {name: sheet.levels[name]})
    return against(name, {"dx": sheet.dx, "untrained": _UNTRAINED})
