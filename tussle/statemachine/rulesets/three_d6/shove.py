"""A shove does no injury, and double knockback."""

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import common, grid
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.three_d6 import holds, limbs
from tussle.statemachine.rulesets.three_d6.attacks import lands
from tussle.statemachine.rulesets.three_d6.holds import TELEKINESIS
from tussle.statemachine.rulesets.three_d6.knockback import knock_back
from tussle.statemachine.rulesets.three_d6.rolls import dexterity_in_turn
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.scene import Scene


def _shove(scene: Scene, who: Combatant, command: Command) -> None:
    sheet, target = sheet_of(who), scene.state.who(command.target)
    power = sheet.telekinesis if command.using == TELEKINESIS else None
    if power:
        skill, dice = dexterity_in_turn(who, (TELEKINESIS, power.shove)), power.shove_dice
    else:
        arm = limbs.freest(who, limbs.usable_arms(who))
        skill = dexterity_in_turn(who, sheet.dx_or("sumo_wrestling", "sumo"), (arm,))
        dice = sheet.thrust_dice
    if lands(scene, who, target, skill, invisible=power is not None):
        knock_back(scene, target, 2 * scene.roll(who, "damage", dice, "shove"), away_from=who)


def _shoves(state: Encounter, who: Combatant) -> list[Command]:
    shoves = [Command("shove", target=other.id) for other in grid.near(state, who, 1)]
    if power := sheet_of(who).telekinesis:
        in_range = grid.near(state, who, power.range)
        shoves += [Command("shove", target=other.id, using=TELEKINESIS) for other in in_range]
    return shoves


def _cannot_shove(state: Encounter, who: Combatant, command: Command) -> str | None:
    target = state.who(command.target)
    if command.using == TELEKINESIS:
        return holds.cannot_use_telekinesis(who, target)
    if sheet_of(who).st is None:
        return f"{who.name} has no ST to shove with."
    if not limbs.usable_arms(who):
        return f"{who.name} has no arm to shove with."
    return holds.cannot_use_hands(who) or common.out_of_reach(who, target, 1)


SHOVE = Action("shove", _shove, _shoves, _cannot_shove, needs=("target",), takes=("using",))
