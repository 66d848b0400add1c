"""The reply with a fight's dice statistics."""

from typing import TypedDict


class Total(TypedDict):
    total: int
    observed: int
    expected: float


class Distribution(TypedDict):
    """The rolls of one kind of dice. `totals` is empty for dice with too many to list."""

    dice: str
    rolls: int
    mean: float
    expected_mean: float
    totals: list[Total]


class CombatantLuck(TypedDict):
    """`luck` is in standard deviations, and above zero is good.

    `chance` is how often fair dice take any of the fight's combatants as far, either way. It is
    null with too few rolls.
    """

    combatant: str
    name: str
    rolls: int
    luck: float
    chance: float | None
    summary: str
    dice: list[Distribution]


class Luck(TypedDict):
    """`chance` is how often fair dice take any of these combatants as far as the furthest one.

    `scripted`, `hidden` and `undone` count the rolls that were left out.
    """

    summary: str
    chance: float | None
    rolls: int
    scripted: int
    hidden: int
    undone: int
    dice: list[Distribution]
    combatants: list[CombatantLuck]
