"""An `opposed` sheet, and the house rules."""

from typing import Annotated

from msgspec import Meta

from tussle import limits
from tussle.events.commands import Id, Input
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.dice import Dice, DiceText

Level = Annotated[int, Meta(ge=0, le=100)]


class Weapon(Input, frozen=True):
    id: Id
    damage: DiceText

    def __post_init__(self) -> None:
        Dice.parse(self.damage)


class Sheet(Input, frozen=True):
    """A skill is its dice, or a level to look up in the house rule `skill_dice`."""

    health: Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
    skills: Annotated[dict[Id, Level | DiceText], Meta(max_length=100)] = {}
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        for skill in self.skills.values():
            if isinstance(skill, str):
                Dice.parse(skill)


class HouseRules(Input, frozen=True):
    skill_dice: (
        Annotated[tuple[DiceText, ...], Meta(min_length=1, max_length=101)]
        | Annotated[dict[str, DiceText], Meta(max_length=101)]
    ) = ()
    unarmed_damage: DiceText = "1d4"

    def __post_init__(self) -> None:
        for level, dice in self.dice_by_level().items():
            if not level.isdecimal():
                raise ValueError(f'"{level}" in `skill_dice` is not a level')
            Dice.parse(dice)
        Dice.parse(self.unarmed_damage)

    def dice_by_level(self) -> dict[str, str]:
        """Ours, with the table's own over them: a list from level 0, or a map of levels."""
        own = self.skill_dice
        return _DICE_BY_LEVEL | (own if isinstance(own, dict) else _by_level(*own))


def _by_level(*dice: str) -> dict[str, str]:
    return {str(level): text for level, text in enumerate(dice)}


_DICE_BY_LEVEL = _by_level("1d4", "1d6", "1d8", "1d10", "1d12", "2d8")


def sheet_of(who: Combatant) -> Sheet:
    return who.sheet.read_as(Sheet)


def skill_dice(state: Encounter, who: Combatant, skill: str) -> Dice:
    rating = sheet_of(who).skills.get(skill, 0)
    if isinstance(rating, int):
        rating = state.house_rules.read_as(HouseRules).dice_by_level()[str(rating)]
    return Dice.parse(rating)
