"""A strike: a skill against Reflex, for the damage of a weapon or a bare hand."""

from tussle.rules import Action, Combatant, Command, Dice, Encounter, Item, Scene, grid
from tussle.rulesets.opposed.contests import REACH, attack_skills, beats, too_far
from tussle.rulesets.opposed.harm import wound
from tussle.rulesets.opposed.sheet import house_rules, sheet_of, skill_name

UNARMED = "unarmed"


def _weapon(who: Combatant, command: Command) -> Item | None:
    """The one that the command names, or one named like its skill, or else the first in hand."""
    if command.weapon:
        return who.in_hand(command.weapon)
    skill = skill_name(command.skill or "")
    if UNARMED in (command.attack, skill) or not who.holding:
        return None
    return next((item for item in who.holding if skill_name(item.id) == skill), who.holding[0])


def damage_of(state: Encounter, who: Combatant, command: Command) -> Dice:
    damage = house_rules(state).unarmed_damage
    if item := _weapon(who, command):
        damage = next(w.damage for w in sheet_of(state.who(item.owner)).weapons if w.id == item.id)
    return Dice.parse(damage)


def _strike(scene: Scene, who: Combatant, command: Command) -> None:
    state, target = scene.state, scene.state.who(command.target)
    skill = command.skill or command.weapon or "brawn"
    if not (beats(scene, who, skill, target, "reflex") and scene.succeeds(target)):
        return
    amount = scene.roll(who, "damage", damage_of(state, who, command), "strike")
    wound(scene, target, max(amount, 0), "strike", lethal=command.lethal is not False, by=who)


def _strikes(state: Encounter, who: Combatant) -> list[Command]:
    in_hand = dict.fromkeys(item.id for item in who.holding)
    ways: list[tuple[str, str | None]] = [(id, id) for id in in_hand]
    armed = set(map(skill_name, in_hand))
    ways += [(skill, None) for skill in attack_skills(who) if skill not in armed]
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


def _cannot_strike(state: Encounter, who: Combatant, command: Command) -> str | None:
    if command.weapon and command.attack:
        return "A strike is made with a `weapon` or unarmed, not both."
    if command.weapon and not who.in_hand(command.weapon):
        return f"{who.name} is not holding the {command.weapon}."
    return too_far(state, who, command)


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
RECORDS = (STRIKE,)
