"""A shove does no injury, and double knockback."""

from tussle.rules import Action, Combatant, Command, Encounter, Reason, Scene, common, grid
from tussle.rulesets.three_d6.body import holds, limbs
from tussle.rulesets.three_d6.body.hold_kinds import NO_STRENGTH, TELEKINESIS, kind_of
from tussle.rulesets.three_d6.body.rolls import dexterity_in_turn
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.attacks import lands
from tussle.rulesets.three_d6.combat.walking import step_in, with_a_step
from tussle.rulesets.three_d6.harm.knockback import knock_back


def _shove(scene: Scene, who: Combatant, command: Command) -> None:
    state, sheet, target = scene.state, sheet_of(who), scene.state.who(command.target)
    power = sheet.telekinesis if command.using == TELEKINESIS else None
    charging = step_in(scene, who, command)
    if power:
        skill, dice = dexterity_in_turn(state, who, (TELEKINESIS, power.shove)), power.shove_dice
    else:
        arm = limbs.freest(who, holds.spare_arms(state, who))
        skill = dexterity_in_turn(state, who, sheet.dx_or("sumo_wrestling", "sumo"), (arm,))
        dice = sheet.thrust_dice
    hits = lands(scene, who, target, skill, invisible=power is not None, charging=charging)
    if hits and scene.succeeds(target):
        damage = max(scene.roll(who, "damage", dice, "shove"), 0)
        scene.remark(who, "shoved", damage=damage, force=2 * damage)
        knock_back(scene, target, 2 * damage, away_from=who, tell_if_unmoved=True)


def _shoves(state: Encounter, who: Combatant) -> list[Command]:
    shoves = [Command("shove", target=other.id) for other in grid.near(state, who, 1)]
    if power := sheet_of(who).telekinesis:
        in_range = grid.near(state, who, power.range)
        shoves += [Command("shove", target=other.id, using=TELEKINESIS) for other in in_range]
    return shoves


def _after_a_step(state: Encounter, who: Combatant) -> list[tuple[Command, int]]:
    power = sheet_of(who).telekinesis
    from_afar = [(Command("shove", using=TELEKINESIS), power.range)] if power else []
    return [(Command("shove"), 1), *from_afar]


def _cannot_shove(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target = state.who(command.target)
    if command.using == TELEKINESIS:
        kind = kind_of(state, TELEKINESIS)
        return kind.lacks(who, "shove") or kind.out_of_reach(who, target)
    if sheet_of(who).st is None:
        return NO_STRENGTH(who=who, action="shove")
    if not limbs.usable_arms(who):
        return limbs.NO_ARM(who=who, action="shove")
    return holds.cannot_use_hands(state, who) or common.out_of_reach(who, target, 1)


SHOVE = Action(
    "shove",
    _shove,
    _shoves,
    _cannot_shove,
    needs=("target",),
    takes=("using",),
    can_fail=True,
    description="Push someone back without injury. They may fall.",
)
RECORDS = (with_a_step(SHOVE, _after_a_step),)
