"""A `d20` sheet, and the house rules. `entries` checks what a sheet has selected."""

from functools import cached_property
from typing import Annotated, Literal

from tussle.rules import (
    ActionCount,
    Combatant,
    Dice,
    DiceText,
    Encounter,
    Id,
    Input,
    Item,
    Meta,
    hands,
    limits,
)

Attribute = Annotated[int, Meta(ge=0, le=1000)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Times = Annotated[int, Meta(ge=0, le=1000)]
Squares = Annotated[int, Meta(ge=0, le=10_000)]
Names = Annotated[tuple[Id, ...], Meta(max_length=20)]
Kind = Literal["blunt", "edged", "thrown", "arrow", "bullet", "energy"]
TechniqueName = Literal[
    "punch",
    "elbow",
    "knee",
    "kick",
    "backhand",
    "knife_hand",
    "palm_strike",
    "snap_kick",
    "crescent_kick",
    "wheel_kick",
    "axe_kick",
]

MOST_DICE = 100
MELEE_KINDS = ("blunt", "edged")
KNOWN_TO_ALL = ("basic_attacks", "strike", "move", "dodge", "parry", "grab", "simultaneous_attack")


def _check_dice(text: str) -> None:
    if Dice.parse(text).number > MOST_DICE:
        raise ValueError(f'"{text}" may have at most {MOST_DICE} dice')


class Weapon(Input, frozen=True):
    id: Id
    damage: DiceText
    kind: Kind = "blunt"
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    range: Squares | None = None
    min_range: Squares | None = None
    sharp: bool = False
    parryable: bool = False
    secured: bool = False
    stowed: bool = False

    def __post_init__(self) -> None:
        _check_dice(self.damage)
        if self.nearest > self.farthest:
            raise ValueError(f"The {self.id} has a `min_range` beyond its `range`")
        if self.secured and (self.stowed or self.kind == "thrown"):
            raise ValueError(f"The {self.id} is `secured`, so it cannot be stowed or thrown")

    @property
    def nearest(self) -> int:
        return int(self.kind not in MELEE_KINDS) if self.min_range is None else self.min_range

    @property
    def farthest(self) -> int:
        if self.range is not None:
            return self.range
        return 1 if self.kind in MELEE_KINDS else 10 if self.kind == "thrown" else 100


class Sheet(Input, frozen=True, dict=True):
    level: Annotated[int, Meta(ge=1, le=100)]
    attacks: ActionCount
    hp: Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
    sdc: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 0
    ps: Attribute = 10
    pp: Attribute = 10
    pe: Attribute = 10
    spd: Attribute = 10
    weight: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 150
    damage_bonus: Bonus = 0
    escape_artist: Annotated[int, Meta(ge=0, le=100)] = 0
    armored: bool = False
    alive: bool = True
    regenerates: bool = False
    regeneration: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 0
    anatomy: Id = "human"
    known_anatomies: Names = ()
    paired_weapons: bool = False
    bonuses: Annotated[dict[Id, Bonus], Meta(max_length=60)] = {}
    actions: Annotated[dict[Id, Times], Meta(max_length=60)] = {}
    advanced_attacks: Names = ()
    improved: Annotated[dict[Id, Times], Meta(max_length=60)] = {}
    katas: Names = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=20)] = ()
    arms: Annotated[int, Meta(ge=2, le=len(hands.ARMS))] = 2

    @cached_property
    def known(self) -> dict[str, int]:
        """How many times each known entry was selected."""
        return dict.fromkeys(KNOWN_TO_ALL, 1) | {name: n for name, n in self.actions.items() if n}

    @cached_property
    def selected(self) -> frozenset[str]:
        """The names in `known`, as a key for what is worked out from them."""
        return frozenset(self.known)

    @cached_property
    def kata_weapons(self) -> tuple[str, ...]:
        """Those in `katas`, or else as many melee weapons as `weapon_kata` was selected."""
        melee = [weapon.id for weapon in self.weapons if weapon.kind in MELEE_KINDS]
        return self.katas or tuple(melee[: self.actions.get("weapon_kata", 0)])


class HouseRules(Input, frozen=True):
    ties: Literal["attacker", "defender"] = "attacker"
    save_vs_pain: Bonus = 14
    explosion_needs: Bonus = 14
    unconscious_rounds: DiceText = "1d6"
    lift_per_ps: Attribute = 20
    kata_levels: Annotated[int, Meta(ge=1, le=100)] = 3
    rounds_per_hour: Annotated[int, Meta(ge=1, le=3600)] = 240
    strict_back_flip: bool = False
    borrow_limit: Times | None = None
    counter_chain: Annotated[int, Meta(ge=1, le=8)] = 3
    attack_damage: dict[TechniqueName, DiceText] = {}
    parry_for: Literal["team", "anyone"] = "team"
    standing_defence_rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None

    def __post_init__(self) -> None:
        for dice in (self.unconscious_rounds, *self.attack_damage.values()):
            _check_dice(dice)


def sheet_of(who: Combatant) -> Sheet:
    return who.sheet.read_as(Sheet)


def house_of(state: Encounter) -> HouseRules:
    return state.house_rules.read_as(HouseRules)


def weapon_of(state: Encounter, item: Item) -> Weapon | None:
    """None for an item that is on no sheet, such as an arrow that was caught."""
    for weapon in sheet_of(state.combatants[item.owner]).weapons:
        if weapon.id == item.id:
            return weapon
    return None


def is_secured(state: Encounter, item: Item | None) -> bool:
    weapon = weapon_of(state, item) if item else None
    return weapon is not None and weapon.secured
