"""What follows when pools are set other than by damage: by healing, a correction or a carry."""

from collections.abc import Mapping

from tussle.events.facts import Restored
from tussle.messages import glossary
from tussle.projections.state import Combatant
from tussle.statemachine.kernel.moments import Healed
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene

_WORDS = glossary("healing", "hp")


def heal(scene: Scene, who: Combatant, pool: str, amount: int, cause: str = "healing") -> None:
    """No pool is healed past its full value."""
    healed = min(who.pools[pool] + amount, who.full[pool])
    restore(scene, who, {pool: max(healed, who.pools[pool])}, cause)


@rule
def within_bounds(
    rules: Ruleset, pools: Mapping[str, int], full: Mapping[str, int]
) -> dict[str, int]:
    """None above its full value, or below its floor."""
    return {
        pool: max(min(n, full[pool]), rules.floors.get(pool, min(n, 0)))
        for pool, n in pools.items()
    }


def own_within_bounds(
    rules: Ruleset, pools: Mapping[str, int], full: Mapping[str, int]
) -> dict[str, int]:
    """Those of the fight's content, which not even a correction takes out of their bounds."""
    return {
        pool: min(max(n, 0), full[pool]) for pool, n in pools.items() if pool in rules.own_pools
    }


def restore(scene: Scene, who: Combatant, pools: dict[str, int], cause: str) -> None:
    pools = pools | own_within_bounds(scene.rules, pools, who.full)
    gained = {pool: value - who.pools[pool] for pool, value in pools.items()}
    scene.record(Restored(who.id, cause, gained, pools))
    if of_the_body := {pool: n for pool, n in gained.items() if pool not in scene.rules.own_pools}:
        react(scene, who, of_the_body)


@rule
def react(scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
    collapse(scene, who)
    scene.after(Healed(who, dict(gained)))
    revive(scene, who, gained, "healing")


def collapse(scene: Scene, who: Combatant) -> None:
    """The consequences of low pools that need no roll."""
    if fate := scene.rules.fate(scene.state, who):
        scene.change_if_possible(who, *fate)


def revive(scene: Scene, who: Combatant, gained: Mapping[str, int], cause: str) -> None:
    if max(gained.values()) > 0 and (trigger := scene.rules.revival(scene.state, who, gained)):
        scene.change_if_possible(who, trigger, cause)
