"""The moments that only `d20` has."""

from tussle.rules import Combatant, moments


class Attacking(moments.After, frozen=True):
    """`who` has begun an attack on `other`, which the game master may say is from `behind`."""

    other: Combatant
    behind: bool


class BeforeDefence(moments.Before, frozen=True):
    """`who` is about to be offered a defence or a deflection, unless that is `prevented`."""

    prevented: bool = False


class Defending(moments.After, frozen=True):
    """`who` has chosen a defence or a deflection."""
