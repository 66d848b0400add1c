"""Lethal and non-lethal damage."""

from tussle.projections.state import Combatant
from tussle.statemachine.rulesets.opposed.sheet import house_rules
from tussle.statemachine.scene import Scene

LETHAL = "lethal_damage"


def wound(
    scene: Scene,
    who: Combatant,
    amount: int,
    cause: str,
    *,
    lethal: bool,
    by: Combatant | None = None,
) -> None:
    scene.hurt(who, {"hp": amount}, cause, by=by, kind="lethal" if lethal else "non_lethal")
    if lethal:
        scene.mark(who, LETHAL, who.marks.get(LETHAL, 0) + amount)
    multiple = house_rules(scene.state).death_multiple
    if lethal and who.marks.get(LETHAL, 0) >= multiple * who.full["hp"]:
        scene.change(who, "die", "lethal_damage")
    elif who.pools["hp"] < 0:
        scene.change(who, "knock_out", "health_below_zero")


def mend(scene: Scene, who: Combatant, gained: int) -> None:
    """Healing takes non-lethal damage first. A correction may take health away instead."""
    missing = max(who.full["hp"] - who.pools["hp"], 0)
    scene.mark(who, LETHAL, min(who.marks.get(LETHAL, 0), missing))
    if gained < 0 and who.pools["hp"] < 0:
        scene.change(who, "knock_out", "health_below_zero")
    elif gained > 0 and who.awareness == "unconscious" and who.pools["hp"] >= 0:
        scene.change(who, "wake", "healing")
