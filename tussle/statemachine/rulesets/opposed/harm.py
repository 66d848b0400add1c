"""Lethal and non-lethal damage."""

from tussle.projections.state import Combatant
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
    if who.awareness != "dead" and who.marks.get(LETHAL, 0) >= 2 * who.full["hp"]:
        scene.change(who, "die", "lethal_damage")
    elif who.pools["hp"] < 0:
        scene.change(who, "knock_out", "health_below_zero")


def mend(scene: Scene, who: Combatant) -> None:
    """Healing takes non-lethal damage first, and wakes someone who is back at 0 or more."""
    missing = max(who.full["hp"] - who.pools["hp"], 0)
    scene.mark(who, LETHAL, min(who.marks.get(LETHAL, 0), missing))
    if who.awareness == "unconscious" and who.pools["hp"] >= 0:
        scene.change(who, "wake", "healing")
