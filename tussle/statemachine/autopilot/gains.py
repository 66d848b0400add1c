"""What a trial has gained at once, where all of someone's health is worth 1."""

from collections.abc import Collection

from tussle.events.facts import Spent
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.scene import Scene

_DOWNING = 0.6
"""What it is worth to put someone out of the fight."""
_OWN_POOL = 0.3
"""What all of a game's own pool is worth, such as mana or stamina."""
_THRIFT = 0.1
"""How much of that is grudged when it pays for an action, since that is what it is for."""


def gain(scene: Scene) -> float:
    """To the team of whoever pictures it."""
    before, after, own = scene.start, scene.state, scene.rules.own_pools
    total = sum(
        sign_of(before, who) * _change(who, after.combatants[id], own)
        for id, who in before.combatants.items()
        if who.present
    )
    for fact in scene.recorded if own else ():
        if isinstance(fact, Spent):
            who = before.who(fact.combatant)
            paid = sum(n / max(who.full[pool], 1) for pool, n in fact.spent.items() if pool in own)
            total += sign_of(before, who) * paid * _OWN_POOL * (1 - _THRIFT)
    return total


def sign_of(world: Encounter, who: Combatant) -> int:
    return 1 if who.team == next(iter(world.combatants.values())).team else -1


def _change(before: Combatant, after: Combatant, own: Collection[str]) -> float:
    """The first pool is health. The ruleset's others stand before it, and count for less."""
    if not (before.fighting or after.fighting):
        return 0
    if before.fighting and after.surrendered:
        return -1 - _DOWNING
    change = 0.0
    for n, (pool, full) in enumerate(before.full.items() if before.pools != after.pools else ()):
        whole = sum(each for name, each in before.full.items() if name not in own) if n else full
        gained = after.pools[pool] - before.pools[pool]
        change += _OWN_POOL * gained / max(full, 1) if pool in own else gained / max(whole, 1)
    return max(change, -1) + _DOWNING * (after.fighting - before.fighting)


def health(state: Encounter, who: Combatant) -> float:
    """The part that is left of the ruleset's pools."""
    own = rules_of(state).own_pools
    full = sum(value for pool, value in who.full.items() if pool not in own)
    return max(points(state, who), 0) / max(full, 1)


def points(state: Encounter, who: Combatant) -> int:
    """What is left of the ruleset's pools."""
    own = rules_of(state).own_pools
    return sum(value for pool, value in who.pools.items() if pool not in own)
