"""From damage to injury, and what an injury does."""

from tussle.rules import Combatant, Scene
from tussle.rulesets.three_d6 import limbs
from tussle.rulesets.three_d6.crippling import cripple
from tussle.rulesets.three_d6.death import face_death
from tussle.rulesets.three_d6.fire import catch_fire
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.parts import PARTS
from tussle.rulesets.three_d6.rolls import against
from tussle.rulesets.three_d6.sheet import sheet_of
from tussle.rulesets.three_d6.shock import jolt

# Injury for each two points that get through: to the torso, to the neck, and to a limb.
WOUNDING = {
    "crushing": (2, 3, 2),
    "cutting": (3, 4, 3),
    "impaling": (4, 4, 2),
    "piercing": (2, 2, 2),
    "burning": (2, 2, 2),
}
ALL_ARMOR = "all"
_COLUMN = {"torso": 0, "neck": 1}


def wound(
    scene: Scene,
    who: Combatant,
    damage: int,
    cause: str,
    *,
    kind: str = "crushing",
    part: str = "torso",
    by: Combatant | None = None,
    ignores: str | None = None,
    as_turn_starts: bool = False,
) -> int:
    """Returns the injury. `ignores` is a kind of armour, or `ALL_ARMOR`.

    The burns that come `as_turn_starts` light no new fire, and their shock is for that turn.
    """
    injury = damage = max(damage, 0)
    steps = {"damage": damage}
    for armor, dr in sheet_of(who).protection[part].items():
        if injury and ignores not in (armor, ALL_ARMOR):
            injury = steps[f"after_{armor}_dr"] = max(injury - dr, 0)
    if injury and (halves := WOUNDING[kind][_COLUMN.get(part, 2)]) != 2:
        injury = steps[f"after_{kind}_the_{part}"] = injury * halves // 2
    hp, full = who.pools["hp"], who.full["hp"]
    cripples = False
    if (share := PARTS[part].crippled_by) and injury * share > full:
        injury = steps["least_that_cripples"] = full // share + 1
        cripples = not limbs.has_crippled(who, part)

    scene.hurt(who, {"hp": injury}, cause, steps=steps, by=by, part=part, kind=kind)
    if kind == "burning" and not as_turn_starts:
        catch_fire(scene, who, damage)
    if not injury:
        return 0
    if cripples:
        cripple(scene, who, part)
    face_death(scene, who, hp)
    if who.conscious and (cripples or 2 * injury > full):
        _risk_knockdown(scene, who)
    if who.conscious:
        jolt(scene, who, injury, as_turn_starts=as_turn_starts)
    return injury


def _risk_knockdown(scene: Scene, who: Combatant) -> None:
    ht = sheet_of(who).ht
    rolled = scene.check(who, "knockdown", against("major_wound", {"ht": ht}))
    if rolled.success:
        return
    if rolled.natural - ht >= house(scene.state).knockout_margin:
        scene.change(who, "knock_out", "major_wound")
        return
    scene.change_if_possible(who, "stun", "major_wound")
    scene.change_if_possible(who, "fall", "major_wound")
    for item in who.holding:
        scene.drop(who, item, "major_wound")


def revival(who: Combatant) -> str | None:
    if all(left > 0 for left in who.pools.values()):
        return "wake"
    return "stir" if who.pools["hp"] > -who.full["hp"] else None
