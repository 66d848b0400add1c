"""A character's move, dodge and parry, as they are unhurt and without a shield."""

from collections import Counter
from math import ceil

from tussle.rulesets.three_d6.gcs.character import Character, Row, equipped
from tussle.rulesets.three_d6.gcs.values import leading_number, pounds

_UNARMED_SKILLS = ("boxing", "brawling", "judo", "karate", "sumo_wrestling", "wrestling")
_DEFENSES = ("dodge", "parry", "block")
# The most that each level of encumbrance allows, in multiples of Basic Lift.
_LOADS = (1, 2, 3, 6)


def _counted_bonus(item: Row) -> int:
    """The same bonus to all three defences, which GCS has added to its figures."""
    bonuses: Counter[str] = Counter()
    for feature, amount in item.bonuses("attribute_bonus"):
        bonuses[feature.attribute] += amount
    return max(0, min(bonuses[defense] for defense in _DEFENSES))


def counted_bonus(character: Character) -> int:
    return sum(map(_counted_bonus, equipped(character.equipment)))


def bonus_of(item: Row) -> int:
    """An item's DB. Newer files have it as a conditional modifier, which is in no figure."""
    conditional = sum(
        amount
        for feature, amount in item.bonuses("conditional_modifier")
        if all(defense in feature.situation.lower() for defense in _DEFENSES)
    )
    return max(_counted_bonus(item), conditional)


def block_of(row: Row, counted: int) -> int | None:
    best = max((leading_number(attack.calc.block) or 0 for attack in row.weapons), default=0)
    return best - counted if best else None


def defenses_of(character: Character, dx: int, skills: dict[str, int]) -> dict[str, int]:
    counted = counted_bonus(character)
    move, dodge = _move_and_dodge(character, _encumbrance(character))
    unarmed = max(dx, *(skills.get(name, 0) for name in _UNARMED_SKILLS))
    parry = unarmed // 2 + 3 + int(character.calc.parry_bonus)
    return {"move": move, "dodge": dodge - counted, "parry": parry - counted}


def _encumbrance(character: Character) -> int:
    lift, values = pounds(character.calc.basic_lift), character.values()
    fp, st = values.get("fp", 0), values.get("st", 0)
    if st > 0 and 3 * character.wounded().get("fp", fp) < fp:
        # GCS halves the ST of the tired, and Basic Lift goes by the square of ST.
        lift *= (st / ceil(st / 2)) ** 2
    carried = sum(pounds(item.calc.extended_weight) for item in character.equipment)
    return sum(carried > load * lift for load in _LOADS)


def _move_and_dodge(character: Character, encumbrance: int) -> tuple[int, int]:
    totals, values = character.calc, character.values()
    if not character.wounded():
        move, dodge = (by[min(encumbrance, len(by) - 1)] for by in (totals.move, totals.dodge))
        return move, dodge
    # GCS may have halved its figures, as the rules here will, so they are worked out as it does.
    speed = character.speed()
    move = int(values.get("move", values.get("basic_move", speed)))
    dodge = int(values.get("dodge", speed + 3) + totals.dodge_bonus)
    return max(move * (5 - encumbrance) // 5, int(move > 0)), max(dodge - encumbrance, 1)
