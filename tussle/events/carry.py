"""What a combatant brings into a fight, and takes out of it in the same shape."""

from typing import Annotated

from msgspec import Meta

from tussle import limits
from tussle.events.inputs import Amount, Id, Input, Number

Supplies = Annotated[dict[Id, Amount], Meta(max_length=limits.SUPPLIES)]


class CarriedCondition(Input, frozen=True):
    """A condition with the time that it has left. With 0 `turns`, it ends with the next turn."""

    name: Id
    """A condition of the ruleset, or a status in the new fight's content."""
    turns: Amount | None = None
    """The bearer's turns that are left. With no time given, it lasts for its usual time."""
    rounds: Amount | None = None
    """The rounds that are left."""
    actions: Amount | None = None
    """The bearer's actions that are left, as for paralysis in `d20`."""
    level: Number = 0
    """Its strength, for a status that has one."""

    def __post_init__(self) -> None:
        if (self.turns, self.rounds, self.actions).count(None) < 2:
            raise ValueError("A condition has one of `turns`, `rounds` and `actions`")


class Carry(Input, frozen=True):
    """`injuries` are parts of the body. `lost` items are on the sheet, but not in this fight."""

    pools: Annotated[dict[Id, Number], Meta(max_length=limits.LABELS)] = {}
    """Current values, such as `{"hp": 4}`. The sheet still gives the full ones."""
    conditions: Annotated[
        tuple[Id | CarriedCondition, ...], Meta(max_length=2 * limits.CONTENT_STATUSES)
    ] = ()
    """Each is a name, or a name with the time that is left."""
    injuries: Annotated[tuple[Id, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    """Crippled parts in `3d6`, such as `left_arm`, and broken joints in `d20`."""
    supplies: Supplies = {}
    """Counts under any names, such as `{"potion": 2}`. One that reaches 0 stays listed."""
    lost: Annotated[tuple[Id, ...], Meta(max_length=limits.SHEET_ITEMS)] = ()
    """The ids of items that are on the sheet, but not in this fight."""
