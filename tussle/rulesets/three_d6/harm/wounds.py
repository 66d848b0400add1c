"""From damage to injury, and what an injury does."""

from tussle.rules import Combatant, Encounter, Scene, glossary, rule
from tussle.rulesets.three_d6.body import limbs
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.rolls import against
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.body.shock import jolt
from tussle.rulesets.three_d6.harm.armor import blunt_trauma, through_armor
from tussle.rulesets.three_d6.harm.crippling import cripple
from tussle.rulesets.three_d6.harm.death import face_death
from tussle.rulesets.three_d6.harm.fire import catch_fire

# Injury for each two points that get through: to the torso, to the neck, and to a limb.
WOUNDING = {
    "crushing": (2, 3, 2),
    "cutting": (3, 4, 3),
    "impaling": (4, 4, 2),
    "piercing": (2, 2, 2),
    "burning": (2, 2, 2),
}
_PLAIN = (2, 2, 2)  # For a type that a fight's content names.
_STOICAL = 3
_COLUMN = {"torso": 0, "neck": 1}
_WORDS = glossary(
    *("blunt_trauma", "to_a_crippled_part", "least_that_cripples"),
    *("major_wound", "high_pain_threshold"),
)


def _step(kind: str, part: str) -> str:
    return f"after_{kind}_the_{part}"


_STEPS = glossary(
    *(_step(k, part) for k in WOUNDING for part in PARTS if WOUNDING[k][_COLUMN.get(part, 2)] != 2)
)


@rule
def takes_no_more(state: Encounter, who: Combatant, part: str) -> bool:
    return part in limbs.CRIPPLED and limbs.has_crippled(who, part)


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
    blow: bool = True,
) -> int:
    """Returns the injury. `ignores` is a kind of armour, or `ALL_ARMOR`.

    The burns that come `as_turn_starts` light no new fire, and their shock is for that turn. Only a
    `blow` can bruise through flexible armour.
    """
    dealt = max(damage, 0)
    harm = scene.harm(who, dealt, cause, by=by, kind=kind)
    damage, armored = harm.amount, through_armor(who, harm.amount, kind, part, ignores)
    injury = min(armored.values())
    steps = {"damage": dealt, **harm.steps, **dict(list(armored.items())[1:])}
    if injury and (halves := WOUNDING.get(kind, _PLAIN)[_COLUMN.get(part, 2)]) != 2:
        injury = steps[_step(kind, part)] = injury * halves // 2
    if blow and house(scene.state).blunt_trauma and (bruise := blunt_trauma(armored, kind)):
        injury = steps["blunt_trauma"] = bruise
    if injury and takes_no_more(scene.state, who, part):
        injury = steps["to_a_crippled_part"] = 0
    hp, full = who.pools["hp"], who.full["hp"]
    cripples = False
    if (share := PARTS[part].crippled_by) and injury * share > full:
        injury = steps["least_that_cripples"] = full // share + 1
        cripples = not limbs.has_crippled(who, part)

    scene.hurt(who, {"hp": injury}, cause, steps=steps, by=by, part=part, kind=kind)
    if kind == "burning" and not as_turn_starts:
        catch_fire(scene, who, damage, by)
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
    sheet = sheet_of(who)
    bonus = _STOICAL * ("high_pain_threshold" in sheet.traits)
    check = against("major_wound", {"ht": sheet.ht, "high_pain_threshold": bonus})
    rolled = scene.check(who, "knockdown", check)
    if rolled.success:
        return
    if rolled.natural - (rolled.level or 0) >= house(scene.state).knockout_margin:
        scene.change(who, "knock_out", "major_wound")
        return
    scene.change_if_possible(who, "stun", "major_wound")
    scene.change_if_possible(who, "fall", "major_wound")
    for item in who.holding:
        scene.drop(who, item, "major_wound")
