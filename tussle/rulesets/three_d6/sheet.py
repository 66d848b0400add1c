"""A `3d6` sheet, and the values that follow from it."""

import re
from functools import cached_property
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType, field

from tussle.rules import (
    ActionCount,
    Amount,
    Combatant,
    Dice,
    DiceText,
    Id,
    Input,
    Meta,
    Number,
    limits,
)
from tussle.rulesets.three_d6.parts import ARMS, END_OF, HANDS, LEGS, PARTS, PartName
from tussle.rulesets.three_d6.strength import damage_at

Positive = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
Parts = Annotated[tuple[PartName, ...], Meta(max_length=len(PARTS))]
DamageType = Literal["crushing", "cutting", "impaling", "piercing", "burning"]
TraitName = Literal["high_pain_threshold", "no_breath", "constrictor"]

Trait = tuple[str, int]
"""An attribute or a skill, by name, and its level."""

GRAPPLING_SKILLS = ("wrestling", "judo", "sumo_wrestling", "sumo", "grappling")
STRIKING_SKILLS = ("brawling", "boxing", "karate")
MELEE_SKILLS = (
    *("axe_mace", "broadsword", "flail", "knife", "polearm", "rapier", "saber", "shortsword"),
    *("smallsword", "spear", "staff", "two_handed_axe_mace", "two_handed_sword"),
    *("axe", "club", "fencing", "mace", "sword"),
)


def skill_key(name: str) -> str:
    """So that "Sumo Wrestling" and `sumo_wrestling` are one skill."""
    return re.sub(r"[\s/-]+", "_", name.strip().lower())


def _check_dice(*texts: str | None) -> None:
    for text in texts:
        if text is not None:
            Dice.parse(text)


class Armor(Input, frozen=True):
    """Covers every part unless `parts` says otherwise. Damage of a type in `except` passes it."""

    dr: Amount
    kind: Literal["natural", "rigid", "flexible", "force_field"] = "rigid"
    parts: Parts | None = None
    except_: Annotated[tuple[DamageType, ...], Meta(max_length=5)] = field(
        default=(), name="except"
    )

    def stops(self, kind: str, part: str) -> bool:
        return kind not in self.except_ and (self.parts is None or part in self.parts)


class Telekinesis(Input, frozen=True, dict=True):
    """`grapple` and `shove` are skill levels. `snap` and the damage follow from `st` if absent."""

    grapple: Amount
    shove: Amount
    st: Amount
    snap: Amount | None = None
    shove_damage: DiceText | None = None
    snap_damage: DiceText | None = None
    range: Amount = 10

    def __post_init__(self) -> None:
        _check_dice(self.shove_damage, self.snap_damage)

    @cached_property
    def shove_dice(self) -> Dice:
        return Dice.parse(self.shove_damage) if self.shove_damage else damage_at(self.st)[0]

    @cached_property
    def snap_dice(self) -> Dice:
        return Dice.parse(self.snap_damage) if self.snap_damage else damage_at(self.st)[1]


class Weapon(Input, frozen=True):
    """One with a `range` is ranged. A `natural` one, such as a bite, is no item."""

    id: Id
    damage: DiceText
    type: DamageType = "crushing"
    skill: Amount | Id | None = None
    reach: Amount = 1
    range: Positive | None = None
    parry: Number | UnsetType | None = UNSET
    material: Literal["wood", "rope", "leather", "metal"] = "metal"
    in_hand: bool = True
    natural: bool = False
    db: Amount = 0
    block: Number | None = None
    wounds: bool = True

    def __post_init__(self) -> None:
        _check_dice(self.damage)


class Sheet(Input, frozen=True, dict=True):
    """`st: null` is a thing with no ST, and `fp: null` one that neither tires nor breathes."""

    st: Amount | None
    dx: Amount
    ht: Amount
    iq: Amount = 10
    hp: Positive | None = None
    fp: Amount | UnsetType | None = UNSET
    will: Amount | None = None
    per: Amount | None = None
    attacks: ActionCount = 1
    move: Amount | None = None
    dodge: Number | None = None
    parry: Number | None = None
    block: Number | None = None
    db: Amount = 0
    hard_to_kill: Amount = 0
    thrust: DiceText | None = None
    swing: DiceText | None = None
    clothed: bool = True
    missing_parts: Parts = ()
    skills: Annotated[dict[Id, Amount], Meta(max_length=limits.SHEET_SKILLS)] = {}
    armor: Annotated[tuple[Armor, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    telekinesis: Telekinesis | None = None
    speed: Annotated[float, Meta(ge=0, le=limits.AMOUNT, multiple_of=0.25)] | None = None
    size: Number = 0
    arms: Annotated[int, Meta(ge=2, le=len(HANDS))] = 2
    traits: Annotated[tuple[TraitName, ...], Meta(max_length=3)] = ()

    def __post_init__(self) -> None:
        _check_dice(self.thrust, self.swing)
        if self.st is None and self.hp is None:
            raise ValueError("A sheet with `st: null` needs `hp`")
        if "torso" in self.missing_parts:
            raise ValueError("`missing_parts` cannot have the torso: every body has one")
        for weapon in self.weapons:
            if self.weapons_by_id[weapon.id] is not weapon:
                raise ValueError(f'Two weapons have the id "{weapon.id}"')
            if isinstance(weapon.skill, str) and skill_key(weapon.skill) not in self.levels:
                raise ValueError(
                    f'The weapon "{weapon.id}" needs "{weapon.skill}" in `skills`, or a level'
                )

    def pools(self) -> dict[str, int]:
        pools = {"hp": self.hp or self.st or 1}
        if self.fp is not None:
            pools["fp"] = self.ht if self.fp is UNSET else self.fp
        return pools

    @cached_property
    def levels(self) -> dict[str, int]:
        """DX and the skills, by their keys."""
        return {skill_key(name): level for name, level in self.skills.items()} | {"dx": self.dx}

    def dx_or(self, *skills: str) -> Trait:
        """The best of DX and those skills."""
        levels = self.levels
        best = max((name for name in (*skills, "dx") if name in levels), key=levels.__getitem__)
        return best, levels[best]

    @cached_property
    def grappling(self) -> Trait:
        return self.dx_or(*GRAPPLING_SKILLS)

    @cached_property
    def balance(self) -> Trait:
        return self.dx_or("acrobatics", "judo")

    @cached_property
    def toughness(self) -> Trait:
        """What resists a choke, a snap or a wrench."""
        return ("st", self.st) if self.st is not None and self.st > self.ht else ("ht", self.ht)

    @cached_property
    def full_move(self) -> int:
        return (self.dx + self.ht) // 4 if self.move is None else self.move

    @cached_property
    def full_dodge(self) -> int:
        return (self.dx + self.ht) // 4 + 3 if self.dodge is None else self.dodge

    @cached_property
    def full_parry(self) -> int:
        if self.parry is not None:
            return self.parry
        return self.dx_or(*GRAPPLING_SKILLS, *STRIKING_SKILLS, *MELEE_SKILLS)[1] // 2 + 3

    @cached_property
    def full_block(self) -> int | None:
        """With no item."""
        blocks = (self.block, *(weapon.block for weapon in self.weapons if weapon.natural))
        return max((block for block in blocks if block is not None), default=None)

    @cached_property
    def full_db(self) -> int:
        """With no item."""
        return self.db + sum(weapon.db for weapon in self.weapons if weapon.natural)

    @cached_property
    def breathes(self) -> bool:
        return self.fp is not None and "no_breath" not in self.traits

    @cached_property
    def thrust_dice(self) -> Dice:
        return Dice.parse(self.thrust) if self.thrust else damage_at(self.st or 0)[0]

    @cached_property
    def swing_dice(self) -> Dice:
        return Dice.parse(self.swing) if self.swing else damage_at(self.st or 0)[1]

    @cached_property
    def weapons_by_id(self) -> dict[str, Weapon]:
        return {weapon.id: weapon for weapon in self.weapons}

    @cached_property
    def parts(self) -> tuple[str, ...]:
        """A missing arm or leg takes its hand or foot with it."""
        missing = self.missing_parts
        return tuple(n for n, part in PARTS.items() if not (n in missing or part.limb in missing))

    @cached_property
    def hands(self) -> tuple[str, ...]:
        """The arms that end in a hand."""
        return (*(arm for arm in ARMS if END_OF[arm] in self.parts), *HANDS[2 : self.arms])

    @cached_property
    def legs(self) -> tuple[str, ...]:
        return tuple(leg for leg in LEGS if leg in self.parts)


def sheet_of(who: Combatant) -> Sheet:
    return who.sheet.read_as(Sheet)
