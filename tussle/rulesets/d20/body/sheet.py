"""A `d20` sheet, and the house rules. `entries` checks what a sheet has selected."""

from functools import cached_property
from typing import Annotated, Literal

from tussle.rules import (
    ActionCount,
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
    """The name by which commands refer to it."""
    damage: DiceText
    """Up to 100 dice, perhaps with a multiplier, as in `1d4x10`."""
    kind: Kind = "blunt"
    """`blunt` and `edged` are melee weapons, and the rest are ranged. A sling shot is an
    `arrow`."""
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    """The hands that it takes."""
    range: Squares | None = None
    """Its longest distance, in squares. By default 1 for a melee weapon, 10 for a thrown one, and
    otherwise 100."""
    min_range: Squares | None = None
    """Its shortest distance. By default 0 for a melee weapon, and otherwise 1."""
    sharp: bool = False
    """Whether only a weapon can parry it, as if it were edged. Use it for a thrown spear or
    knife."""
    parryable: bool = False
    """Whether an `arrow`, `bullet` or `energy` weapon can be parried."""
    secured: bool = False
    """Whether it is built in or strapped on, so that it is never dropped or taken away."""
    stowed: bool = False
    """Whether it starts put away."""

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
    """The level of hand-to-hand training, which decides the entries that can be selected."""
    attacks: ActionCount
    """The actions in each round."""
    hp: Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
    """Hit points."""
    sdc: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 0
    """Structural damage capacity (S.D.C.), which takes damage before hit points do."""
    ps: Attribute = 10
    """Physical strength (PS)."""
    pp: Attribute = 10
    """Physical prowess (PP)."""
    pe: Attribute = 10
    """Physical endurance (PE)."""
    spd: Attribute = 10
    """Speed (Spd)."""
    weight: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 150
    """In pounds. A thrower must be able to lift it."""
    damage_bonus: Bonus = 0
    """Added to damage."""
    escape_artist: Annotated[int, Meta(ge=0, le=100)] = 0
    """The percentage chance to slip out of a hold."""
    armored: bool = False
    """A death blow does not work on someone in armour."""
    alive: bool = True
    """A death blow works only on the living."""
    regenerates: bool = False
    """Whether a death blow records damage that cannot be regenerated."""
    regeneration: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 0
    """The hit points regained as each round ends. Any number above 0 implies `regenerates`."""
    anatomy: Id = "human"
    """A death blow works only on the attacker's own anatomy, or on one that they know."""
    known_anatomies: Names = ()
    """The other anatomies that this combatant knows."""
    paired_weapons: bool = False
    """Whether it fights with a one-handed melee weapon in each hand."""
    bonuses: Annotated[dict[Id, Bonus], Meta(max_length=60)] = {}
    """By the name of an entry that has a roll, or `initiative`, or a save such as
    `save_vs_pain`."""
    actions: Annotated[dict[Id, Times], Meta(max_length=60)] = {}
    """The entries that were selected, each with the number of times."""
    advanced_attacks: Names = ()
    """The techniques learned through the entry `advanced_attack`."""
    improved: Annotated[dict[Id, Times], Meta(max_length=60)] = {}
    """For the entry `improve_combat_action`: how many times each action was improved."""
    katas: Names = ()
    """For the entry `weapon_kata`: the ids of the weapons. Without this, the count in `actions`
    applies to the first melee weapons."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=20)] = ()
    """The first starts in the leading hand, which is the right one."""
    arms: Annotated[int, Meta(ge=2, le=len(hands.ARMS))] = 2
    """Each pair of arms that is free can take a hold."""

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
    """Who wins when a defence or a deflection equals the attack."""
    save_vs_pain: Bonus = 14
    """The total that a save needs."""
    explosion_needs: Bonus = 14
    """The total that deflects an explosion."""
    unconscious_rounds: DiceText = "1d6"
    """How long someone is unconscious after a choke or a broken joint."""
    lift_per_ps: Attribute = 20
    """The pounds that a thrower can lift for each point of PS."""
    kata_levels: Annotated[int, Meta(ge=1, le=100)] = 3
    """The levels for each +1 of a weapon kata."""
    rounds_per_hour: Annotated[int, Meta(ge=1, le=3600)] = 240
    """Used for the hours in which a death blow cannot be regenerated."""
    strict_back_flip: bool | None = None
    """Whether a back flip attack needs a target who is behind. By default it does, unless the fight
    has no facing."""
    borrow_limit: Times | None = None
    """The most attacks that defences can borrow from the next round. By default, the sheet's
    `attacks`."""
    counter_chain: Annotated[int, Meta(ge=1, le=8)] = 3
    """How many counter-attacks can answer one another."""
    attack_damage: dict[TechniqueName, DiceText] = {}
    """Other dice for techniques, such as `{"punch": "1d6"}`."""
    parry_for: Literal["team", "anyone"] = "team"
    """Who in the target's square may parry for the target."""
    standing_defence_rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    """For how many rounds the die of a multiple dodge or circular parry can be used again. By
    default there is no limit."""

    def __post_init__(self) -> None:
        for dice in (self.unconscious_rounds, *self.attack_damage.values()):
            _check_dice(dice)


sheet_of = sheet_reader(Sheet)
house_of = house_rules_reader(HouseRules)


def weapon_of(state: Encounter, item: Item) -> Weapon | None:
    """None for an item that is on no sheet, such as an arrow that was caught."""
    for weapon in sheet_of(state.combatants[item.owner]).weapons:
        if weapon.id == item.id:
            return weapon
    return None


def is_secured(state: Encounter, item: Item | None) -> bool:
    weapon = weapon_of(state, item) if item else None
    return weapon is not None and weapon.secured
