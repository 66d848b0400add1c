"""Dice expressions, and checks made with them."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct

from tussle import limits

DiceText = Annotated[
    str, Meta(max_length=32, description="Dice, such as 2d6, 3d+3, d8-1 or 1d4x10")
]
Modifiers = dict[str, int]

_PLUS = r"(?: ?([+-] ?\d{1,9}))?"
_EXPRESSION = re.compile(
    rf"(\d{{0,9}}) ?d ?(\d{{0,9}}){_PLUS}(?: ?x ?(\d{{1,9}}){_PLUS})?", re.ASCII
)
_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{MULTIPLICATION SIGN}*", "--xx")


class Dice(Struct, frozen=True, gc=False, order=True):
    number: int
    sides: int
    plus: int = 0
    factor: int = 1
    """What the dice are multiplied by, before `plus` is added."""

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Dice":
        """Raises ValueError, which a sheet's `__post_init__` turns into an error with a path."""
        match = _EXPRESSION.fullmatch(" ".join(text.lower().translate(_SIGNS).split()))
        if match is None:
            raise ValueError(f'"{text}" is not dice. Write them as 2d6, 3d+3 or d8-1')
        before, after = (int((match[n] or "0").replace(" ", "")) for n in (3, 5))
        factor = int(match[4] or 1)
        dice = Dice(int(match[1] or 1), int(match[2] or 6), before * factor + after, factor)
        if not 1 <= factor <= limits.DICE_FACTOR:
            raise ValueError(f'"{text}" may be multiplied by 1 to {limits.DICE_FACTOR}')
        if not (1 <= dice.number <= limits.DICE and 1 <= dice.sides <= limits.DIE_SIDES):
            raise ValueError(
                f'"{text}" must have 1 to {limits.DICE} dice of 1 to {limits.DIE_SIDES} sides'
            )
        if abs(dice.plus) > limits.AMOUNT:
            raise ValueError(f'"{text}" may add or take at most {limits.AMOUNT}')
        return dice

    @property
    def thrown(self) -> str:
        """The dice alone, such as `3d6`."""
        return f"{self.number}d{self.sides}"

    def times(self, factor: int) -> "Dice":
        """So many times as many dice."""
        return Dice(self.number * factor, self.sides, self.plus * factor, self.factor)

    def can_show(self, natural: int) -> bool:
        return self.number <= natural <= self.number * self.sides

    def ways(self) -> dict[int, int]:
        """For each natural total, how many of the `sides ** number` throws give it."""
        counts = [1]
        for _ in range(self.number):
            sums = list(accumulate(counts + [0] * (self.sides - 1)))
            counts = [a - b for a, b in zip(sums, [0] * self.sides + sums, strict=False)]
        return dict(enumerate(counts, start=self.number))

    def __str__(self) -> str:
        factor = f"x{self.factor}" if self.factor > 1 else ""
        return f"{self.thrown}{factor}{self.plus:+}".removesuffix("+0")


class Check(Struct, frozen=True, gc=False):
    """A roll that succeeds or fails.

    With `under`, the modifiers add up to a level, and the dice must come at or under it.
    Otherwise they are added to the dice, which must reach `needs`. A natural total in `sure`
    always succeeds, and one in `hopeless` always fails.
    """

    rule: str
    dice: Dice
    modifiers: Modifiers = {}
    under: bool = False
    needs: int = 0
    sure: tuple[int, ...] = ()
    hopeless: tuple[int, ...] = ()
    using: tuple[str, ...] = ()
    """The limbs, parts or items that it is made with, for modifiers that depend on them."""
    against: str | None = None
    """The id of the combatant that it is made against, for the same."""
    later: Modifiers = {}
    """More modifiers, which are listed after those of holds, items and statuses."""
    counts_as: str | None = None
    """A second purpose whose modifiers it has, as a contest may be an attack."""
    keep: str | None = None
    """It is rolled twice, and the `best` or the `worst` counts."""

    def rank(self, natural: int) -> tuple[bool, int]:
        """The greater is the better for whoever rolls."""
        return self.succeeds(natural), self.margin(natural)

    def margin(self, natural: int) -> int:
        dice = self.dice
        rolled = natural * dice.factor + dice.plus
        modifiers = sum(self.modifiers.values()) if self.modifiers else 0
        return modifiers - rolled if self.under else rolled + modifiers - self.needs

    def succeeds(self, natural: int) -> bool:
        return natural in self.sure or (natural not in self.hopeless and self.margin(natural) >= 0)
