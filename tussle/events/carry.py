"""What a combatant brings into a fight, and takes out of it in the same shape."""

from typing import Annotated

from msgspec import Meta

from tussle import limits
from tussle.events.inputs import Amount, Id, Input, Number

Supplies = Annotated[dict[Id, Amount], Meta(max_length=limits.SUPPLIES)]


class CarriedCondition(Input, frozen=True):
    """A condition with the time that it has left. With 0 `turns`, it ends with the next turn."""

    name: Id
    turns: Amount | None = None
    rounds: Amount | None = None
    actions: Amount | None = None
    level: Number = 0

    def __post_init__(self) -> None:
        if (self.turns, self.rounds, self.actions).count(None) < 2:
            raise ValueError("A condition has one of `turns`, `rounds` and `actions`")


class Carry(Input, frozen=True):
    """`injuries` are parts of the body. `lost` items are on the sheet, but not in this fight."""

    pools: Annotated[dict[Id, Number], Meta(max_length=limits.LABELS)] = {}
    conditions: Annotated[
        tuple[Id | CarriedCondition, ...], Meta(max_length=2 * limits.CONTENT_STATUSES)
    ] = ()
    injuries: Annotated[tuple[Id, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    supplies: Supplies = {}
    lost: Annotated[tuple[Id, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
