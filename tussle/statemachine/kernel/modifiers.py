"""The one path by which holds, items and statuses change a roll."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from msgspec import Struct

from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics.dice import Modifiers
from tussle.statemachine.kernel.overlay import RuleRecord, rules_of


class Roll(Struct, frozen=True, gc=False):
    """What is being rolled. `using` has the limbs, parts or items that it is made with."""

    purpose: str
    rule: str = ""
    against: Combatant | None = None
    using: tuple[str, ...] = ()


@dataclass(frozen=True)
class Modifier(RuleRecord):
    """Gives named amounts for any roll with one of its `purposes`. A positive one helps."""

    purposes: Collection[str]
    amounts: Callable[[Encounter, Combatant, Roll], Modifiers]


def modifiers_on(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    """The ruleset's `Modifier` records, then each status of `who` under its own name."""
    rules = rules_of(state)
    found: Modifiers = {}
    for modifier in rules.modifiers_for.get(roll.purpose, ()):
        if amounts := modifier.amounts(state, who, roll):
            found |= amounts
    if by_status := rules.status_modifiers_for.get(roll.purpose):
        for status in who.states():
            if status in by_status:
                amount = by_status[status]
                found[status] = amount if isinstance(amount, int) else amount(state, who)
    return found
