"""A `3d6` sheet, and the values that follow from it."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType, field

from tussle.rules import (
    ActionCount,
    Amount,
    Dice,
    DiceText,
    Id,
    Input,
    Meta,
    Number,
    limits,
    sheet_reader,
)
from tussle.rulesets.three_d6.body.parts import ARMS, END_OF, HANDS, LEGS, PARTS, PartName
from tussle.rulesets.three_d6.body.strength import damage_at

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


@lru_cache(maxsize=1024)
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
    """Damage resistance (DR), which is taken off the damage of each hit."""
    kind: Literal["natural", "rigid", "flexible", "force_field"] = "rigid"
    """`flexible` armour is no help against a neck snap or a wrench."""
    parts: Parts | None = None
    """The parts that it covers. By default, all."""
    except_: Annotated[tuple[DamageType, ...], Meta(max_length=5)] = field(
        default=(), name="except"
    )
    """The types of damage that pass through it."""

    def stops(self, kind: str, part: str) -> bool:
        return kind not in self.except_ and (self.parts is None or part in self.parts)


class Telekinesis(Input, frozen=True, dict=True):
    """`grapple` and `shove` are skill levels. `snap` and the damage follow from `st` if absent."""

    grapple: Amount
    """The skill level for a telekinetic grapple."""
    shove: Amount
    """The skill level for a telekinetic shove."""
    st: Amount
    """Its strength, used in place of the body's ST."""
    snap: Amount | None = None
    """The level for a neck snap or a wrench. By default, its `st` - 4."""
    shove_damage: DiceText | None = None
    """By default, the thrust damage of its `st`."""
    snap_damage: DiceText | None = None
    """By default, the swing damage of its `st`."""
    range: Amount = 10
    """How far it reaches, in yards."""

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
    """The name by which commands refer to it."""
    damage: DiceText
    """Its dice, such as `1d+2` or `6dx2`."""
    type: DamageType = "crushing"
    """The type of damage."""
    skill: Amount | Id | None = None
    """A level, or the name of a skill on the sheet. By default, the skill that is named like the
    weapon, or else DX."""
    reach: Amount = 1
    """How far it reaches, in yards."""
    range: Positive | None = None
    """How far it shoots, in yards. Giving this makes it a ranged weapon."""
    parry: Number | UnsetType | None = UNSET
    """By default, skill / 2 + 3, or the sheet's `parry` if it has no skill. With `null`, and by
    default if it is ranged, it cannot parry."""
    material: Literal["wood", "rope", "leather", "metal"] = "metal"
    """Anything but metal can catch fire."""
    in_hand: bool = True
    """Whether it starts in hand. If not, `pick_up` draws it."""
    natural: bool = False
    """Whether it is part of the body, like a bite. It then cannot parry, is named in `attack` and
    not in `weapon`, and its `db` and `block` always count."""
    db: Amount = 0
    """A bonus to every defence while it is in hand."""
    block: Number | None = None
    """The level of a block with it, as for a shield."""
    wounds: bool = True
    """If false, a hit does no injury and lights no fire, but still knocks back."""

    def __post_init__(self) -> None:
        _check_dice(self.damage)


class Sheet(Input, frozen=True, dict=True):
    """`st: null` is a thing with no ST, and `fp: null` one that neither tires nor breathes."""

    st: Amount | None
    """Strength (ST). With `null` the sheet needs `hp`, and the combatant cannot punch, kick, shove,
    grapple or struggle bodily."""
    dx: Amount
    """Dexterity (DX)."""
    ht: Amount
    """Health (HT)."""
    iq: Amount = 10
    """Intelligence (IQ)."""
    hp: Positive | None = None
    """Hit points (HP). By default `st`, and at least 1."""
    fp: Amount | UnsetType | None = UNSET
    """Fatigue points (FP). By default, `ht`."""
    will: Amount | None = None
    """Will. By default, `iq`."""
    per: Amount | None = None
    """Perception (Per). By default, `iq`."""
    attacks: ActionCount = 1
    """The actions in each turn."""
    move: Amount | None = None
    """The yards of one `move`. By default (`dx` + `ht`) / 4, or 1 if a leg or foot is missing."""
    dodge: Number | None = None
    """By default, (`dx` + `ht`) / 4 + 3."""
    parry: Number | None = None
    """For a bare arm. By default, half the best of DX and the combat skills, + 3."""
    block: Number | None = None
    """For a block with either arm. For a shield that can be dropped, put `block` on the weapon."""
    db: Amount = 0
    """A bonus to every defence."""
    hard_to_kill: Amount = 0
    """A bonus to death rolls."""
    thrust: DiceText | None = None
    """The damage of a thrust. By default it follows from `st`: 1d-2 at 10, 3d at 30, 11d at 100,
    and then one more die for each 10."""
    swing: DiceText | None = None
    """The damage of a swing. By default it follows from `st`: 1d at 10, 5d+2 at 30, 13d at 100, and
    then one more die for each 10."""
    clothed: bool = True
    """Clothes catch fire more easily than a bare body."""
    missing_parts: Parts = ()
    """Any part but the torso. A missing arm or leg takes its hand or foot with it."""
    skills: Annotated[dict[Id, Amount], Meta(max_length=limits.SHEET_SKILLS)] = {}
    """Levels by name. Capitals, spaces and hyphens do not matter."""
    armor: Annotated[tuple[Armor, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    """Layers of armour, which add up."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    """Weapons, shields and natural attacks."""
    telekinesis: Telekinesis | None = None
    """The ability to grapple and shove from a distance."""
    speed: Annotated[float, Meta(ge=0, le=limits.AMOUNT, multiple_of=0.25)] | None = None
    """The highest goes first. It is given in quarters, such as 6.25, and changes neither `move` nor
    `dodge`. By default, (`dx` + `ht`) / 4."""
    size: Number = 0
    """Added to every roll to hit this combatant."""
    arms: Annotated[int, Meta(ge=2, le=len(HANDS))] = 2
    """Arms beyond the first two can hold, parry and grapple, but cannot be aimed at."""
    traits: Annotated[tuple[TraitName, ...], Meta(max_length=3)] = ()
    """With `high_pain_threshold`, injury causes no shock and `knockdown` rolls are at +3. With
    `no_breath`, a choke injures but never suffocates. With `constrictor`, one bodily hold at a time
    takes no hands."""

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

    def number(self, field: str) -> int | None:
        """With its default filled in."""
        usual = {"will": self.iq, "per": self.iq, **self.pools()}
        usual |= {"move": self.full_move, "dodge": self.full_dodge, "parry": self.full_parry}
        return value if isinstance(value := getattr(self, field), int) else usual.get(field)

    @cached_property
    def levels(self) -> dict[str, int]:
        """DX and the skills, by their keys."""
        return {skill_key(name): level for name, level in self.skills.items()} | {"dx": self.dx}

    def dx_or(self, *skills: str) -> Trait:
        """The best of those skills and DX. Of equals, the first."""
        levels, best = self.levels, "dx"
        for skill in reversed(skills):
            if skill in levels and levels[skill] >= levels[best]:
                best = skill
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


sheet_of = sheet_reader(Sheet)
