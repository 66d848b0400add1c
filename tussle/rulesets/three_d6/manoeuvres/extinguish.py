"""Putting out a fire, one's own or a neighbour's, takes one Ready, or several, and a DX roll."""

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Reason,
    Scene,
    Why,
    common,
    grid,
    is_only_timed,
)
from tussle.rulesets.three_d6.body.holds import cannot_use_hands
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.rolls import against, dexterity_in_turn
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.harm.fire import READIES


def _extinguish(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target or who.id)
    readies, needed = target.marks.get(READIES, 0) + 1, house(scene.state).ablaze_readies
    if target.fire == "ablaze" and readies < needed:
        scene.mark(target, READIES, readies)
        scene.remark(who, "beats_flames", target, done=readies, needed=needed)
        return
    scene.mark(target, READIES, 0)
    check = against("extinguish", dexterity_in_turn(scene.state, who, ("dx", sheet_of(who).dx)))
    if scene.check(who, "check", check).success and scene.succeeds(target):
        scene.change(target, "put_out", "extinguish")


def _fires(state: Encounter, who: Combatant) -> list[Command]:
    others = (other.id for other in grid.near(state, who, 1) if other.fire != "clear")
    return [Command("extinguish", target=id) for id in (None, *others)]


_NOT_ON_FIRE = Why("not_on_fire", "{target} is not on fire.")
_TIMED = Why("fire_timed", "Only time puts out the fire on {target}.")


def _cannot_extinguish(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    target = state.who(command.target or who.id)
    if target.fire == "clear":
        return _NOT_ON_FIRE(target=target)
    # Whether a fire has a time is a secret of its team, so others may try, and fail.
    if target.team == who.team and is_only_timed(target, target.fire):
        return _TIMED(target=target)
    return cannot_use_hands(state, who) or common.out_of_reach(who, target, 1)


EXTINGUISH = Action(
    "extinguish",
    _extinguish,
    _fires,
    _cannot_extinguish,
    takes=("target",),
    can_fail=True,
    attacks=False,
    description="Beat out the flames on yourself, or on someone within a yard.",
)
RECORDS = (EXTINGUISH,)
