"""The game master's scripted rolls."""

from collections import deque
from collections.abc import Mapping

from tussle.errors import Invalid
from tussle.events.validation import unknown
from tussle.projections.state import Encounter
from tussle.statemachine.basics.dice import Dice

Rolls = Mapping[str, int | tuple[int, ...]]

PURPOSES = (
    *("attack", "damage", "defense", "deflection", "contest", "balance", "knockdown"),
    *("consciousness", "death", "recovery", "pain", "duration", "initiative", "check"),
)


def check_rolls(state: Encounter, rolls: Rolls, dice_for: Mapping[str, Dice | None]) -> None:
    """Refuses what is wrong whatever happens. `dice_for` has None where the dice vary."""
    for key, totals in rolls.items():
        who, dot, purpose = key.rpartition(".")
        if not dot:
            raise Invalid(f'"{key}" in `rolls` must be written as <combatant>.<purpose>.')
        if who not in state.combatants:
            raise unknown("rolls", who, state.combatants, "combatant")
        if purpose not in dice_for:
            raise unknown("rolls", purpose, dice_for, "purpose")
        for total in _listed(totals):
            if (dice := dice_for[purpose]) and not dice.can_show(total):
                raise _misfit(key, total, dice)
            if total < 1:
                raise Invalid(f"`rolls` gives {key} as {total}, which no dice can show.")


class Script:
    """The totals that are still to be used in one exchange."""

    def __init__(self) -> None:
        self._totals: dict[str, deque[int]] = {}
        self._refusable: set[str] = set()

    def add(self, rolls: Rolls, *, refusable: bool) -> None:
        """Rolls are `refusable` while the command that brought them is still being decided."""
        self._totals |= {key: deque(_listed(totals)) for key, totals in rolls.items()}
        if refusable:
            self._refusable.update(rolls)

    @property
    def unchecked(self) -> bool:
        return any(self._totals[key] for key in self._refusable)

    def take(self, key: str, dice: Dice) -> int | None:
        if not (totals := self._totals.get(key)):
            return None
        total = totals.popleft()
        if dice.can_show(total):
            return total
        if key in self._refusable:
            raise _misfit(key, total, dice)
        # Refusing now would punish the answer for the attack's mistake, and block the fight.
        return None


def _listed(totals: int | tuple[int, ...]) -> tuple[int, ...]:
    return (totals,) if isinstance(totals, int) else totals


def _misfit(key: str, total: int, dice: Dice) -> Invalid:
    return Invalid(
        f"`rolls` gives {key} as {total}, but {dice.number}d{dice.sides} shows "
        f"{dice.number} to {dice.number * dice.sides}. Give the total before any modifier."
    )
