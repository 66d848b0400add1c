"""An `opposed` sheet, and the house rules."""

from functools import cached_property
from typing import Annotated, Literal

from tussle.rules import (
    Combatant,
    Dice,
    DiceText,
    Encounter,
    Id,
    Input,
    Item,
    Meta,
    hands,
    house_rules_reader,
    limits,
    sheet_reader,
)

Level = Annotated[int, Meta(ge=0, le=100)]

_OUR_DICE = dict(enumerate(map(Dice.parse, ("1d4", "1d6", "1d8", "1d10", "1d12", "2d8"))))


class Weapon(Input, frozen=True):
    id: Id
    """The name by which commands refer to it."""
    damage: DiceText
    """Its dice, perhaps with a multiplier, as in `1d4x10`."""
    skill: Id | None = None
    """The skill that a strike with it rolls. By default, its id."""

    def __post_init__(self) -> None:
        Dice.parse(self.damage)


class Sheet(Input, frozen=True, dict=True):
    """A skill is its dice, or a level to look up in the house rule `skill_dice`."""

    health: Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
    """The state shows it as `hp`."""
    # Fewer than `limits.SHEET_SKILLS`, since each skill makes options against everyone in reach.
    skills: Annotated[dict[Id, Level | DiceText], Meta(max_length=100)] = {}
    """`brawn` and `reflex` are used to resist, and you name the rest. Capitals do not matter."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    """All of them start in hand."""
    arms: Annotated[int, Meta(ge=2, le=len(hands.ARMS))] = 2
    """Each holds one item, or one victim of a grapple."""

    def __post_init__(self) -> None:
        if len(self.ratings) < len(self.skills):
            raise ValueError("`skills` names one skill twice, in two spellings")

    @cached_property
    def ratings(self) -> dict[str, int | Dice]:
        return {
            skill_name(skill): int(rating) if str(rating).isdecimal() else Dice.parse(rating)
            for skill, rating in self.skills.items()
        }


class HouseRules(Input, frozen=True, dict=True):
    skill_dice: (
        Annotated[tuple[DiceText, ...], Meta(min_length=1, max_length=101)]
        | Annotated[dict[Id, DiceText], Meta(max_length=101)]
    ) = ()
    """The dice for each level: a list from level 0, or a map such as `{"6": "2d10"}`. Levels 0 to 5
    that you leave out keep 1d4, 1d6, 1d8, 1d10, 1d12 and 2d8. A sheet with a level that has no dice
    is refused."""
    unarmed_damage: DiceText = "1d4"
    """The damage of a strike without a weapon."""
    death_multiple: Annotated[int, Meta(ge=1, le=100)] = 2
    """Lethal damage kills once it reaches this many times full health."""
    move_squares: Annotated[int, Meta(ge=1, le=100)] = 6
    """The length of a standing combatant's move."""
    attack_skills: Literal["any", "wielded"] = "any"
    """With `wielded`, a strike, trip or grapple can use only Brawn and the skills of the weapons in
    hand."""

    def __post_init__(self) -> None:
        Dice.parse(self.unarmed_damage)
        _ = self.dice_by_level

    @cached_property
    def dice_by_level(self) -> dict[int, Dice]:
        """Ours, with the table's own over them: a list from level 0, or a map of levels."""
        if isinstance(self.skill_dice, tuple):
            return _OUR_DICE | dict(enumerate(map(Dice.parse, self.skill_dice)))
        for level in self.skill_dice:
            if not level.isdecimal():
                raise ValueError(f'"{level}" in `skill_dice` is not a level')
        return _OUR_DICE | {int(level): Dice.parse(dice) for level, dice in self.skill_dice.items()}


def skill_name(written: str) -> str:
    """A missing skill is level 0, so `Brawn` must not pass for another skill than `brawn`."""
    return written.lower().replace(" ", "_")


sheet_of = sheet_reader(Sheet)
house_rules = house_rules_reader(HouseRules)


def weapon_of(state: Encounter, item: Item) -> Weapon:
    return next(each for each in sheet_of(state.who(item.owner)).weapons if each.id == item.id)


def skill_for(state: Encounter, item: Item) -> str:
    """The one that the weapon names, or else the one that is named like it."""
    return weapon_of(state, item).skill or item.id


def skill_dice(state: Encounter, who: Combatant, skill: str) -> Dice:
    rating = sheet_of(who).ratings.get(skill_name(skill), 0)
    return house_rules(state).dice_by_level[rating] if isinstance(rating, int) else rating
