"""Damage, pain, regeneration, and the conditions that run out."""

from tussle.rules import Check, Combatant, Dice, Modifiers, Scene, facts, healing
from tussle.rulesets.d20 import rolls
from tussle.rulesets.d20.means import D4, D20
from tussle.rulesets.d20.sheet import house_of, sheet_of

STUNNED = "stunned_rounds"
UNCONSCIOUS = "unconscious_rounds"
PARALYZED = "paralyzed_actions"
UNREGENERATED = "unregenerated_damage"
UNREGENERATED_ROUNDS = "unregenerated_rounds"


def wound(
    scene: Scene,
    who: Combatant,
    amount: int,
    cause: str,
    *,
    direct: bool = False,
    by: Combatant | None = None,
    steps: dict[str, int] | None = None,
    kind: str | None = None,
) -> None:
    """S.D.C. takes what it can, unless the damage goes `direct` to hit points."""
    amount = max(amount, 0)
    absorbed = 0 if direct else max(min(amount, who.pools["sdc"]), 0)
    lost = {"sdc": absorbed} if absorbed else {}
    if amount > absorbed or not absorbed:
        lost["hp"] = amount - absorbed
    scene.hurt(who, lost, cause, steps=steps, by=by, kind=kind)
    healing.collapse(scene, who)


def fate(who: Combatant) -> tuple[str, str] | None:
    if (hp := who.pools["hp"]) > 0:
        return None
    return "die" if hp < -sheet_of(who).pe else "knock_out", "hit_points"


def healed(scene: Scene, who: Combatant, gained: int) -> None:
    if gained > 0 and UNREGENERATED in who.marks:
        left = max(who.marks[UNREGENERATED] - gained, 0)
        scene.mark(who, UNREGENERATED, left)
        if not left:
            scene.mark(who, UNREGENERATED_ROUNDS, 0)


def revival(who: Combatant, gained: int) -> str | None:
    revived = who.pools["hp"] - gained <= 0 < who.pools["hp"]
    return (
        "wake"
        if revived and who.awareness == "unconscious" and UNCONSCIOUS not in who.marks
        else None
    )


def stop_regeneration(scene: Scene, who: Combatant, by: Combatant, amount: int) -> None:
    sheet = sheet_of(who)
    if amount > 0 and (sheet.regenerates or sheet.regeneration) and not who.looks_dead:
        hours = scene.roll(by, "duration", D4, "death_blow")
        at_least(scene, who, UNREGENERATED_ROUNDS, hours * house_of(scene.state).rounds_per_hour)
        scene.mark(who, UNREGENERATED, who.marks.get(UNREGENERATED, 0) + amount)


def regenerate(scene: Scene, who: Combatant) -> None:
    hp = who.pools["hp"]
    gained = min(sheet_of(who).regeneration, who.full["hp"] - who.marks.get(UNREGENERATED, 0) - hp)
    if gained > 0 and not who.looks_dead:
        scene.record(facts.Restored(who.id, "regeneration", {"hp": gained}, {"hp": hp + gained}))
        healing.revive(scene, who, {"hp": gained}, "regeneration")


def bears_pain(scene: Scene, who: Combatant, penalties: Modifiers) -> bool:
    modifiers = rolls.trained(who, ("save_vs_pain",)) | penalties
    check = Check("save_vs_pain", D20, modifiers, needs=house_of(scene.state).save_vs_pain)
    return bool(scene.check(who, "pain", check).success)


def black_out(
    scene: Scene, who: Combatant, by: Combatant, cause: str, rounds: Dice | None = None
) -> None:
    if who.conscious:
        dice = rounds or Dice.parse(house_of(scene.state).unconscious_rounds)
        length = max(scene.roll(by, "duration", dice, cause), 1)
        scene.change(who, "knock_out", cause)
        scene.mark(who, UNCONSCIOUS, length)


def at_least(scene: Scene, who: Combatant, mark: str, length: int) -> None:
    scene.mark(who, mark, max(length, who.marks.get(mark, 0)))


def _runs_out(scene: Scene, who: Combatant, mark: str, passed: int) -> bool:
    if mark not in who.marks:
        return False
    scene.mark(who, mark, max(who.marks[mark] - passed, 0))
    return mark not in who.marks


def count_round(scene: Scene, who: Combatant) -> None:
    if _runs_out(scene, who, STUNNED, 1):
        scene.change_if_possible(who, "recover", "duration_over")
    if _runs_out(scene, who, UNCONSCIOUS, 1) and who.pools["hp"] > 0:
        scene.change_if_possible(who, "wake", "duration_over")
    if _runs_out(scene, who, UNREGENERATED_ROUNDS, 1):
        scene.mark(who, UNREGENERATED, 0)


def count_actions(scene: Scene, who: Combatant, count: int) -> None:
    if _runs_out(scene, who, PARALYZED, count):
        scene.change_if_possible(who, "loosen", "duration_over")


_TIMERS = {"stunned": STUNNED, "unconscious": UNCONSCIOUS, "paralyzed": PARALYZED}


def stop_counting(scene: Scene, who: Combatant, change: facts.Transitioned) -> None:
    if timer := _TIMERS.get(change.source):
        scene.mark(who, timer, 0)
