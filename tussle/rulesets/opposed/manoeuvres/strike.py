"""A strike: a skill against Reflex, for the damage of a weapon or a bare hand."""

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Dice,
    Encounter,
    Item,
    Reason,
    Scene,
    grid,
    reasons,
)
from tussle.rulesets.opposed.approach import after_a_move
from tussle.rulesets.opposed.contests import REACH, attack_skills, beats, cannot_attack
from tussle.rulesets.opposed.harm import wound
from tussle.rulesets.opposed.sheet import house_rules, skill_for, skill_name, weapon_of

UNARMED = "unarmed"


def _weapon(state: Encounter, who: Combatant, command: Command) -> Item | None:
    """The one that the command names, or one that has its skill, or else the first in hand."""
    if command.weapon:
        return who.in_hand(command.weapon)
    skill = skill_name(command.skill or "")
    if UNARMED in (command.attack, skill) or not who.holding:
        return None
    suited = (item for item in who.holding if skill_name(skill_for(state, item)) == skill)
    return next(suited, who.holding[0])


def damage_of(state: Encounter, who: Combatant, command: Command) -> Dice:
    item = _weapon(state, who, command)
    return Dice.parse(weapon_of(state, item).damage if item else house_rules(state).unarmed_damage)


def _strike(scene: Scene, who: Combatant, command: Command) -> None:
    state, target = scene.state, scene.state.who(command.target)
    named = who.in_hand(command.weapon)
    skill = command.skill or (skill_for(state, named) if named else "brawn")
    if not (beats(scene, who, skill, target, "reflex") and scene.succeeds(target)):
        return
    amount = scene.roll(who, "damage", damage_of(state, who, command), "strike")
    wound(scene, target, max(amount, 0), "strike", lethal=command.lethal is not False, by=who)


def _strikes(state: Encounter, who: Combatant) -> list[Command]:
    in_hand = {item.id: skill_for(state, item) for item in who.holding}
    ways: list[tuple[str, str | None]] = [(skill, id) for id, skill in in_hand.items()]
    armed = set(map(skill_name, in_hand.values()))
    ways += [(skill, None) for skill in attack_skills(state, who) if skill not in armed]
    bare = UNARMED if in_hand else None
    return [
        Command(
            "strike",
            target=other.id,
            skill=skill,
            weapon=weapon,
            attack=None if weapon else bare,
            lethal=lethal,
        )
        for other in grid.near(state, who, REACH)
        for skill, weapon in ways
        for lethal in (None, False)
    ]


def _cannot_strike(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if command.weapon and command.attack:
        return reasons.CONFLICTING_FIELDS(action="strike", fields=("weapon", "attack"))
    if command.weapon and not who.in_hand(command.weapon):
        return reasons.ITEM_NOT_HELD(who=who, item=command.weapon)
    return cannot_attack(state, who, command)


STRIKE = Action(
    "strike",
    _strike,
    _strikes,
    _cannot_strike,
    ("target",),
    ("skill", "weapon", "attack", "lethal"),
    can_fail=True,
    description="Hit someone with a weapon or a bare hand.",
)
RECORDS = (after_a_move(STRIKE),)
