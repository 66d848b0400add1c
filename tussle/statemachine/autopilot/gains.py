"""What a change to someone is worth to them, where all their health is worth 1."""

from tussle.projections.state import Combatant, Encounter

_DOWNING = 0.6
"""What it is worth to put someone out of the fight."""


def gain(before: Encounter, after: Encounter) -> float:
    """To the team of whoever pictures it."""
    return sum(
        sign_of(before, who) * _change(who, after.combatants[id])
        for id, who in before.combatants.items()
        if who.present
    )


def sign_of(world: Encounter, who: Combatant) -> int:
    return 1 if who.team == next(iter(world.combatants.values())).team else -1


def _change(before: Combatant, after: Combatant) -> float:
    """The first pool is health. The others stand before it or beside it, and count for less."""
    change = 0.0
    if before.pools is not after.pools and (before.fighting or after.fighting):
        for n, (pool, full) in enumerate(before.full.items()):
            whole = sum(before.full.values()) if n else full
            change += (after.pools[pool] - before.pools[pool]) / max(whole, 1)
    return max(change, -1) + _DOWNING * (after.fighting - before.fighting)
