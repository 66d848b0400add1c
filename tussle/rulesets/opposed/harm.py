"""Lethal and non-lethal damage."""

from tussle.rules import Combatant, Encounter, Listener, Remark, Scene, glossary, healing, moments
from tussle.rulesets.opposed.sheet import house_rules

LETHAL = "lethal_damage"
_WORDS = glossary(LETHAL, "health_below_zero", "non_lethal")


def wound(
    scene: Scene,
    who: Combatant,
    amount: int,
    cause: str,
    *,
    lethal: bool,
    by: Combatant | None = None,
    kind: str | None = None,
) -> None:
    """`kind` is a type of damage that the fight's content names."""
    lethality = "lethal" if lethal else "non_lethal"
    harm = scene.harm(who, amount, cause, by=by, kind=kind or lethality)
    amount = harm.amount
    scene.hurt(who, {"hp": amount}, cause, steps=harm.steps, by=by, kind=harm.type)
    if lethal:
        scene.mark(who, LETHAL, who.marks.get(LETHAL, 0) + amount)
    multiple = house_rules(scene.state).death_multiple
    if lethal and who.marks.get(LETHAL, 0) >= multiple * who.full["hp"]:
        scene.change(who, "die", "lethal_damage")
    else:
        healing.collapse(scene, who)


def fate(state: Encounter, who: Combatant) -> tuple[str, str] | None:
    lethal = min(who.marks.get(LETHAL, 0), who.full["hp"] - who.pools["hp"])
    if lethal >= house_rules(state).death_multiple * who.full["hp"] and who.awareness != "dead":
        return "die", "lethal_damage"
    return ("knock_out", "health_below_zero") if who.pools["hp"] < 0 else None


def _mend(scene: Scene, healed: moments.Healed) -> None:
    """Healing takes non-lethal damage first."""
    who = healed.who
    missing = max(who.full["hp"] - who.pools["hp"], 0)
    scene.mark(who, LETHAL, min(who.marks.get(LETHAL, 0), missing))


LETHAL_SO_FAR = Remark(
    LETHAL, "{who} has {value} lethal damage in all.", ends="{who} has no lethal damage left."
)
RECORDS = (LETHAL_SO_FAR, Listener("lethal_damage", moments.Healed, _mend, at_once=True))
