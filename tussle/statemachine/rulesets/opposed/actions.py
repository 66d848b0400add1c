"""The `opposed` actions. Every roll is a contest, and a tie leaves things as they are."""

from dataclasses import replace
from typing import Any

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine import common, grid
from tussle.statemachine.dice import Check, Dice
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.opposed.harm import wound
from tussle.statemachine.rulesets.opposed.sheet import house_rules, sheet_of, skill_dice, skill_name
from tussle.statemachine.scene import Scene

REACH = 1
UNARMED = "unarmed"


def _beats(scene: Scene, who: Combatant, skill: str, target: Combatant, resisted_by: str) -> bool:
    ours = Check(scene.command.action, skill_dice(scene.state, who, skill))
    theirs = Check(resisted_by, skill_dice(scene.state, target, resisted_by))
    return scene.contest(who, ours, target, theirs) > 0


def _too_far(state: Encounter, who: Combatant, command: Command) -> str | None:
    return common.out_of_reach(who, state.who(command.target), REACH)


def _skills(who: Combatant) -> list[str]:
    return [skill for skill in sheet_of(who).ratings if skill != "reflex"] or ["brawn"]


def _trip(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    if _beats(scene, who, command.skill or "brawn", target, "reflex"):
        scene.change(target, "fall", "trip")


def _trips(state: Encounter, who: Combatant) -> list[Command]:
    near = grid.near(state, who, REACH)
    return [Command("trip", target=o.id, skill=skill) for o in near for skill in _skills(who)]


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
    if not _beats(scene, who, command.skill or command.weapon or "brawn", target, "reflex"):
        return
    amount = scene.roll(who, "damage", damage_of(state, who, command), "strike")
    wound(scene, target, max(amount, 0), "strike", lethal=command.lethal is not False, by=who)


def _strikes(state: Encounter, who: Combatant) -> list[Command]:
    in_hand = dict.fromkeys(item.id for item in who.holding)
    ways: list[tuple[str, str | None]] = [(id, id) for id in in_hand]
    armed = set(map(skill_name, in_hand))
    ways += [(skill, None) for skill in _skills(who) if skill not in armed]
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
    return _too_far(state, who, command)


def _between(who: Combatant, target: Combatant) -> list[Hold]:
    return [hold for hold in common.binding(who) if common.other_party(hold, who) == target.id]


def _grapple(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    if _beats(scene, who, command.skill or "brawn", target, "brawn"):
        scene.move(who, target.position, "grapple")
        scene.hold(who, target, "body", "grapple", "grapple", mutual=True)


def _cannot_grapple(state: Encounter, who: Combatant, command: Command) -> str | None:
    target = state.who(command.target)
    if _between(who, target):
        return f"{who.name} and {target.name} are grappling already."
    if who.grappling and target.position != who.position:
        return f"{who.name} is grappling, and cannot step over to {target.name}."
    return _too_far(state, who, command)


def _break_free(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    if _beats(scene, who, "brawn", target, "brawn"):
        for hold in target.grips_on(who):
            scene.free(hold, "break_free", "escape")


def _escapes(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("break_free", target=hold.holder) for hold in who.held_by]


def _cannot_break_free(state: Encounter, who: Combatant, command: Command) -> str | None:
    target = state.who(command.target)
    if who.grips_on(target):
        return f"{who.name} began this grapple, and can release it."
    return None if target.grips_on(who) else f"{target.name} is not holding {who.name}."


def _defenceless(who: Combatant) -> bool:
    return not who.conscious or who.mobility == "helpless"


def _disarm(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    item = target.in_hand(command.item)
    if item and (_defenceless(target) or _beats(scene, who, "brawn", target, "brawn")):
        scene.drop(target, item, "disarm")


def _disarms(state: Encounter, who: Combatant) -> list[Command]:
    return [
        Command("disarm", target=other.id, item=id)
        for other in grid.near(state, who, REACH)
        for id in dict.fromkeys(item.id for item in other.holding)
    ]


def _cannot_disarm(state: Encounter, who: Combatant, command: Command) -> str | None:
    target = state.who(command.target)
    if not target.in_hand(command.item):
        return f"{target.name} is not holding the {command.item}."
    if not (target.grappling or _defenceless(target)):
        return f"{target.name} must be grappling, unconscious or helpless to be disarmed."
    return _too_far(state, who, command)


def _steps(state: Encounter, who: Combatant) -> int:
    return house_rules(state).move_squares if who.posture == "standing" else 1


def _move(scene: Scene, who: Combatant, command: Command) -> None:
    scene.move(who, command.to or who.position, "move")


def _moves(state: Encounter, who: Combatant) -> list[Command]:
    squares = grid.destinations(state, who, _steps(state, who))
    return [Command("move", to=square) for square in squares]


def _cannot_move(state: Encounter, who: Combatant, command: Command) -> str | None:
    if who.grappling:
        return f"{who.name} cannot move while grappling."
    return grid.walk_objection(state, who, command.to, _steps(state, who))


def _move_span(state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
    return {"to": {"from": list(who.position), "squares": _steps(state, who)}}


AIMED = ("target",)
_STRIKE_TAKES = ("skill", "weapon", "attack", "lethal")

ACTIONS = (
    Action("strike", _strike, _strikes, _cannot_strike, AIMED, _STRIKE_TAKES),
    Action("trip", _trip, _trips, _too_far, AIMED, ("skill",)),
    Action(
        "grapple",
        _grapple,
        common.at_those_within(REACH, "grapple"),
        _cannot_grapple,
        AIMED,
        ("skill",),
    ),
    Action("disarm", _disarm, _disarms, _cannot_disarm, ("target", "item")),
    Action("break_free", _break_free, _escapes, _cannot_break_free, AIMED),
    Action("move", _move, _moves, _cannot_move, ("to",), span=_move_span),
    replace(common.RELEASE, takes=()),
    common.STAND,
    common.PICK_UP,
    common.DROP,
    common.PASS,
)
