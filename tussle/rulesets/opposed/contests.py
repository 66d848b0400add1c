"""Every roll is a contest, and a tie leaves things as they are."""

from tussle.rules import Check, Combatant, Command, Encounter, Scene, common
from tussle.rulesets.opposed.sheet import sheet_of, skill_dice

REACH = 1


def beats(scene: Scene, who: Combatant, skill: str, target: Combatant, resisted_by: str) -> bool:
    ours = Check(scene.command.action, skill_dice(scene.state, who, skill))
    theirs = Check(resisted_by, skill_dice(scene.state, target, resisted_by))
    return scene.contest(who, ours, target, theirs) > 0


def too_far(state: Encounter, who: Combatant, command: Command) -> str | None:
    return common.out_of_reach(who, state.who(command.target), REACH)


def attack_skills(who: Combatant) -> list[str]:
    return [skill for skill in sheet_of(who).ratings if skill != "reflex"] or ["brawn"]
