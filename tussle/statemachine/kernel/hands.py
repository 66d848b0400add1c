"""Which hand has what. An item stays in its hand, and a hold occupies the hands that it needs."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING

from tussle.projections.state import Combatant, Encounter, Item
from tussle.statemachine.kernel.overlay import rule, rules_of

if TYPE_CHECKING:
    from tussle.statemachine.kernel.ruleset import Ruleset

Hands = tuple[str, ...]

PAIR: Hands = ("right_arm", "left_arm")
ARMS: Hands = (*PAIR, *(f"arm_{n}" for n in range(3, 21)))


@rule
def deal_out(rules: "Ruleset", hands: Hands, needed: Iterable[int]) -> tuple[Hands, ...]:
    """The hands of each item that a combatant enters with. Too many go round the hands again."""
    turn = cycle(hands)
    return tuple(tuple(islice(turn, min(count, len(hands)))) for count in needed)


def unoccupied(state: Encounter, who: Combatant) -> Hands:
    """The sound hands that no hold of `who`'s occupies, whatever items they have."""
    sound = rules_of(state).hands(who)
    if not who.grips:
        return sound
    occupied = {hand for hold in who.grips for hand in hold.hands}
    return tuple(hand for hand in sound if hand not in occupied)


def empty(state: Encounter, who: Combatant) -> Hands:
    return tuple(hand for hand in unoccupied(state, who) if not who.items_in(hand))


@rule
def choose(
    state: Encounter, who: Combatant, count: int, among: Sequence[str] | None = None
) -> Hands:
    """Up to so many hands for a new item or hold: of the unoccupied ones, the emptiest."""
    hands = unoccupied(state, who) if among is None else among
    if who.item_hands:
        hands = sorted(hands, key=lambda hand: len(who.items_in(hand)))
    return tuple(hands[:count])


def needed_for(state: Encounter, item: Item) -> int:
    rules = rules_of(state)
    return rules.hands_for(state.who(item.owner).sheet.read_as(rules.sheet), item.id)


def can_take(state: Encounter, who: Combatant, item: Item) -> bool:
    return len(empty(state, who)) >= needed_for(state, item)
