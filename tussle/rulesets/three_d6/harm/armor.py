"""What armour does to a blow."""

from tussle.rules import Combatant, glossary
from tussle.rulesets.three_d6.body.sheet import sheet_of

ALL_ARMOR = "all"
_OUTSIDE_IN = ("force_field", "rigid", "flexible", "natural")
_WORDS = glossary(*(f"after_{armor}_dr" for armor in _OUTSIDE_IN))


def through_armor(
    who: Combatant, damage: int, kind: str, part: str, ignores: str | None = None
) -> dict[str, int]:
    """The damage, and what is left of it after each kind of armour that it meets."""
    steps = {"damage": damage}
    layers = sheet_of(who).armor if ignores != ALL_ARMOR else ()
    for armor in _OUTSIDE_IN if layers else ():
        dr = sum(layer.dr for layer in layers if layer.kind == armor and layer.stops(kind, part))
        if damage and dr and armor != ignores:
            damage = steps[f"after_{armor}_dr"] = max(damage - dr, 0)
    return steps


def blunt_trauma(steps: dict[str, int], kind: str) -> int:
    """The injury of a blow that flexible armour stopped, from what reached that armour."""
    if steps.get("after_flexible_dr") != 0:
        return 0
    return list(steps.values())[-2] // (5 if kind == "crushing" else 10)
