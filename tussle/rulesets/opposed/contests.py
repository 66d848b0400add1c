"""Every roll is a contest, and a tie leaves things as they are."""

from tussle.rules import (
    AVOIDED,
    Check,
    Combatant,
    Command,
    Encounter,
    Reason,
    Remark,
    Roll,
    Scene,
    Why,
    common,
    glossary,
    modifiers_on,
    rule,
)
from tussle.rulesets.opposed.sheet import house_rules, sheet_of, skill_dice, skill_for, skill_name

REACH = 1
_WORDS = glossary("brawn", "reflex")

UNRESISTED = Remark("unresisted", "{who} is {condition}, and cannot resist.")


@rule
def resists(scene: Scene, who: Combatant) -> bool:
    return who.can_resist


def tell_unresisted(scene: Scene, who: Combatant) -> None:
    out = "dead" if who.looks_dead else who.awareness
    scene.remark(who, UNRESISTED.name, condition=who.mobility if who.conscious else out)


def beats(
    scene: Scene,
    who: Combatant,
    skill: str,
    target: Combatant,
    resisted_by: str,
    *,
    attack: bool = True,
) -> bool:
    """In an `attack`, the two also have what modifies an attack and a defence."""
    if not resists(scene, target):
        tell_unresisted(scene, target)
        return True
    state, action = scene.state, scene.command.action
    if attack:
        scene.face(target, who.position, resisted_by)
    offence = modifiers_on(state, who, Roll("attack", action, target)) if attack else {}
    defence = modifiers_on(state, target, Roll("defense", resisted_by, who)) if attack else {}
    ours = Check(
        action, skill_dice(state, who, skill), offence, counts_as="attack" if attack else None
    )
    theirs = Check(
        resisted_by,
        skill_dice(state, target, resisted_by),
        defence,
        counts_as="defense" if attack else None,
    )
    if scene.contest(who, ours, target, theirs) <= 0:
        return False
    return not (attack and scene.react(target, who) is AVOIDED)


def too_far(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    return common.out_of_reach(who, state.who(command.target), REACH)


def attack_skills(state: Encounter, who: Combatant) -> list[str]:
    if house_rules(state).attack_skills == "any":
        return [skill for skill in sheet_of(who).ratings if skill != "reflex"] or ["brawn"]
    wielded = (skill_name(skill_for(state, item)) for item in who.holding)
    return list(dict.fromkeys(("brawn", *wielded)))


_WRONG_SKILL = Why("skill_not_wielded", "{who} cannot attack with {skill}. Use: {skills}.")


def cannot_attack(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if command.skill and house_rules(state).attack_skills == "wielded":
        allowed = attack_skills(state, who)
        if skill_name(command.skill) not in allowed:
            return _WRONG_SKILL(who=who, skill=command.skill, skills=allowed)
    return too_far(state, who, command)
