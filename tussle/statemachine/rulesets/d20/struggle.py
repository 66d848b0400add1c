"""What is done within a hold: keeping up a choke or crush, breaking free, and letting go."""

from dataclasses import replace

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine import common
from tussle.statemachine.dice import Check
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.d20 import harm, holds, movement, seizing
from tussle.statemachine.rulesets.d20.attacks import D20, D100
from tussle.statemachine.rulesets.d20.blows import words
from tussle.statemachine.rulesets.d20.defences import able
from tussle.statemachine.rulesets.d20.holds import Grip, grip_of
from tussle.statemachine.rulesets.d20.sheet import is_secured, sheet_of
from tussle.statemachine.scene import Scene


def _squeezes(who: Combatant) -> list[Hold]:
    return [hold for hold in who.grips if grip_of(hold).squeeze]


def _maintain(scene: Scene, who: Combatant, command: Command) -> None:
    movement.begin_action(scene, who)
    target = scene.state.who(command.target)
    hold = next(hold for hold in _squeezes(who) if hold.held == target.id)
    dice = grip_of(hold).squeeze
    assert dice is not None
    if hold.state == "crushed":
        bonus = {"damage_bonus": sheet_of(who).damage_bonus}
        harm.wound(scene, target, scene.roll(who, "damage", dice, "crush", bonus), "crush", by=who)
    else:
        amount = scene.roll(who, "damage", dice, "choke")
        harm.wound(scene, target, amount, "choke", direct=True, by=who)
        _strangle(scene, who, target)


def _strangle(scene: Scene, who: Combatant, target: Combatant) -> None:
    if target.looks_dead:
        return
    if seizing.CHOKED_OUT in target.marks:
        scene.change(target, "die", "choke")
        return
    count = who.marks.get(seizing.CHOKE_COUNT, 0) + 1
    scene.mark(who, seizing.CHOKE_COUNT, count)
    beyond = count - max(sheet_of(target).pe, 1)
    if beyond >= 0 and not harm.bears_pain(scene, target, {"long_choke": -beyond}):
        harm.black_out(scene, target, who, "choke")
        scene.mark(target, seizing.CHOKED_OUT, 1)


def _maintainable(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("maintain", target=hold.held) for hold in _squeezes(who)]


def _cannot_maintain(state: Encounter, who: Combatant, command: Command) -> str | None:
    if all(hold.held != command.target for hold in _squeezes(who)):
        return f"{who.name} is not choking or crushing {state.who(command.target).name}."
    if who.awareness == "stunned":
        return f"{who.name} is stunned, and can take no offensive action."
    return None


def _bonds(who: Combatant, command: Command) -> list[Hold]:
    return [
        hold
        for hold in common.binding(who)
        if common.other_party(hold, who) == command.target and command.part in (None, hold.part)
    ]


def _bond_to_break(who: Combatant, command: Command) -> Hold | None:
    """Of several holds between the two, the latest that this way out works on."""
    bonds = _bonds(who, command)[::-1]
    return next((hold for hold in bonds if command.using in (None, *grip_of(hold).escapes)), None)


def _break_free(scene: Scene, who: Combatant, command: Command) -> None:
    movement.begin_action(scene, who)
    other, hold = scene.state.who(command.target), _bond_to_break(who, command)
    assert hold is not None
    grip = grip_of(hold)
    if not able(other) or _struggles_out(scene, who, other, command.using or grip.escapes[0]):
        scene.free(hold, "break_free", "escape")
        _break_joint(scene, who, other, grip, hold.part)


def _struggles_out(scene: Scene, who: Combatant, other: Combatant, using: str) -> bool:
    ours, theirs = ({using: getattr(sheet_of(side), using)} for side in (who, other))
    if using == "escape_artist":
        return bool(scene.check(who, "check", Check(using, D100, ours, under=True)).success)
    return scene.contest(who, Check("break_free", D20, ours), other, Check("hold", D20, theirs)) > 0


def _break_joint(scene: Scene, who: Combatant, holder: Combatant, grip: Grip, joint: str) -> None:
    if grip.breaks is None:
        return
    cause = f"broken_{joint}"
    if grip.breaks_grasp and who.holding and not is_secured(scene.state, who.holding[0]):
        scene.drop(who, who.holding[0], cause)
        seizing.untangle(scene, who, cause)
    amount = scene.roll(who, "damage", grip.breaks, cause)
    harm.wound(scene, who, amount, cause, direct=True, by=holder)
    if who.conscious and not harm.bears_pain(scene, who, {cause: grip.pain}):
        harm.black_out(scene, who, holder, cause)


def _ways_out(state: Encounter, who: Combatant) -> list[Command]:
    found = [
        (common.other_party(hold, who), using)
        for hold in common.binding(who)
        for using in grip_of(hold).escapes
    ]
    return [Command("break_free", target=id, using=using) for id, using in dict.fromkeys(found)]


def _cannot_break_free(state: Encounter, who: Combatant, command: Command) -> str | None:
    if not (bonds := _bonds(who, command)):
        where = f" by the {command.part}" if command.part else ""
        return f"{state.who(command.target).name} is not holding {who.name}{where}."
    if _bond_to_break(who, command) is None:
        grip = grip_of(bonds[0])
        return f"The ways out of the {words(grip.name)} are: {', '.join(grip.escapes)}."
    if command.using == "escape_artist" and not sheet_of(who).escape_artist:
        return f"{who.name} does not have the Escape Artist skill."
    return None


def _releasable(state: Encounter, who: Combatant, command: Command) -> list[Hold]:
    target = state.who(command.target)
    grips = [hold for hold in who.grips_on(target) if command.part in (None, hold.part)]
    return [hold for hold in grips if not (hold.mutual and able(target))]


def _release(scene: Scene, who: Combatant, command: Command) -> None:
    for hold in _releasable(scene.state, who, command):
        scene.free(hold, "release")


def _cannot_release(state: Encounter, who: Combatant, command: Command) -> str | None:
    if _releasable(state, who, command):
        return None
    if any(hold.mutual for hold in _bonds(who, command)):
        return f"A grapple is mutual, so {who.name} cannot just end it. Use `break_free`."
    return common.RELEASE.objection(state, who, command)


def _pass(scene: Scene, who: Combatant, command: Command) -> None:
    movement.begin_action(scene, who)
    for hold in _squeezes(who):
        scene.free(hold, "not_maintained")


def _drop(scene: Scene, who: Combatant, command: Command) -> None:
    common.DROP.run(scene, who, command)
    seizing.untangle(scene, who, "drop")


def _cannot_drop(state: Encounter, who: Combatant, command: Command) -> str | None:
    if is_secured(state, who.in_hand(command.item)):
        return f"The {command.item} is secured to {who.name}."
    return None


def _cannot_pick_up(state: Encounter, who: Combatant, command: Command) -> str | None:
    if reason := holds.forbids(state, who, "attack", "pick anything up"):
        return reason
    return None if holds.empty_hands(state, who) > 0 else f"{who.name} has no empty hand."


def _on_own_turn(action: Action) -> Action:
    def run(scene: Scene, who: Combatant, command: Command) -> None:
        movement.begin_action(scene, who)
        action.run(scene, who, command)

    return replace(action, run=run)


STRUGGLE = (
    Action("maintain", _maintain, _maintainable, _cannot_maintain, ("target",)),
    Action(
        "break_free", _break_free, _ways_out, _cannot_break_free, ("target",), ("using", "part")
    ),
    replace(common.RELEASE, run=_release, objection=_cannot_release),
    _on_own_turn(common.STAND).unless(lambda state, who, _: holds.forbids(state, who, "rise")),
    _on_own_turn(common.PICK_UP).unless(_cannot_pick_up),
    replace(common.DROP, run=_drop).unless(_cannot_drop),
    replace(common.PASS, run=_pass),
)
