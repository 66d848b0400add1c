"""Death, apparent death, and telling them apart.

Other teams watch the events, so both kinds of death must leave the same ones, now and later.
"""

from tussle.events.commands import Command
from tussle.events.facts import Revealed
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import common, grid
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.three_d6.holds import cannot_use_body
from tussle.statemachine.rulesets.three_d6.house_rules import house
from tussle.statemachine.rulesets.three_d6.rolls import against
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.scene import Scene

_UNTRAINED = -6
_COLLAPSED = "round_of_collapse"


def certain_death_at(state: Encounter, who: Combatant) -> int:
    return -house(state).certain_death_multiple * who.full["hp"]


def face_death(scene: Scene, who: Combatant, hp_before: int) -> None:
    hp, full = who.pools["hp"], who.full["hp"]
    if hp > -full:
        return
    if hp <= (certain := certain_death_at(scene.state, who)):
        if hp_before > certain or not who.looks_dead:
            scene.change(who, "die", "certain_death")
        return
    crossed = -hp // full - max(-hp_before // full, 0)
    if not crossed:
        return
    sheet = sheet_of(who)
    check = against("death", {"ht": sheet.ht, "hard_to_kill": sheet.hard_to_kill})
    unaided = against("death", {"ht": sheet.ht})
    rolls = [scene.check(who, "death", check, secret=True) for _ in range(crossed)]
    if who.awareness == "dead" or not all(rolled.success for rolled in rolls):
        scene.change(who, "die", "death_roll")
    elif who.looks_dead or not all(unaided.succeeds(rolled.natural) for rolled in rolls):
        scene.change(who, "seem_dead", "death_roll")


def note_collapse(scene: Scene, who: Combatant) -> None:
    """The truly dead get the mark too, or its event would tell the two apart."""
    since = who.marks.get(_COLLAPSED, scene.state.round)
    scene.mark(who, _COLLAPSED, since if who.looks_dead else 0)


def come_round(scene: Scene, who: Combatant) -> None:
    """At the end of a round."""
    if who.awareness == "apparently_dead":
        rounds = scene.state.round - who.marks[_COLLAPSED] + 1
        if rounds >= house(scene.state).apparent_death_rounds:
            scene.change(who, "wake", "recovery")


def _diagnose(scene: Scene, who: Combatant, command: Command) -> None:
    sheet, target = sheet_of(who), scene.state.who(command.target)
    skill = sheet.levels.get("diagnosis")
    modifiers = {"iq": sheet.iq, "untrained": _UNTRAINED} if skill is None else {"diagnosis": skill}
    rolled = scene.check(who, "check", against("diagnosis", modifiers))
    if rolled.success and who.team not in target.revealed_to:
        scene.record(Revealed(target.id, who.team))


def _bodies(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("diagnose", target=o.id) for o in grid.near(state, who, 1) if o.looks_dead]


def _cannot_diagnose(state: Encounter, who: Combatant, command: Command) -> str | None:
    target = state.who(command.target)
    if not target.looks_dead:
        return f"{target.name} is plainly alive. Diagnosis is for someone who looks dead."
    return common.out_of_reach(who, target, 1) or cannot_use_body(who)


DIAGNOSE = Action("diagnose", _diagnose, _bodies, _cannot_diagnose, needs=("target",))
