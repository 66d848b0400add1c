"""Putting out a fire takes one Ready, or several, and a DX roll."""

from tussle.rules import Action, Combatant, Command, Encounter, Scene, common
from tussle.rulesets.three_d6.fire import READIES
from tussle.rulesets.three_d6.holds import cannot_use_hands
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.rolls import against, dexterity_in_turn
from tussle.rulesets.three_d6.sheet import sheet_of


def _extinguish(scene: Scene, who: Combatant, command: Command) -> None:
    readies = who.marks.get(READIES, 0) + 1
    if who.fire == "ablaze" and readies < house(scene.state).ablaze_readies:
        scene.mark(who, READIES, readies)
        return
    scene.mark(who, READIES, 0)
    check = against("extinguish", dexterity_in_turn(scene.state, who, ("dx", sheet_of(who).dx)))
    if scene.check(who, "check", check).success and scene.succeeds(who):
        scene.change(who, "put_out", "extinguish")


def _cannot_extinguish(state: Encounter, who: Combatant, command: Command) -> str | None:
    return f"{who.name} is not on fire." if who.fire == "clear" else cannot_use_hands(state, who)


EXTINGUISH = Action(
    "extinguish",
    _extinguish,
    common.just("extinguish"),
    _cannot_extinguish,
    can_fail=True,
    description="Beat out the flames.",
)
RECORDS = (EXTINGUISH,)
