"""The offensive actions: each row of `attacks` as a command, with its restrictions."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.ruleset import Action
from tussle.statemachine.rulesets.d20 import (
    attacks,
    blows,
    bout,
    facing,
    holds,
    leaping,
    movement,
    riders,
    seizing,
)
from tussle.statemachine.rulesets.d20.attacks import Attack, Means
from tussle.statemachine.rulesets.d20.blows import Blow, words
from tussle.statemachine.rulesets.d20.defences import able
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.offers import LEAP_TARGETS, offers
from tussle.statemachine.rulesets.d20.sheet import is_secured, sheet_of
from tussle.statemachine.scene import Scene


def _targets(state: Encounter, command: Command) -> list[Combatant]:
    return [state.who(id) for id in command.targets or (command.target,)]


def _objection(attack: Attack, state: Encounter, who: Combatant, command: Command) -> str | None:
    if attack.name not in sheet_of(who).known:
        return f"{who.name} does not know {title(attack.name)}."
    means = blows.means_of(state, who, attack, command)
    if isinstance(means, str):
        return means
    if command.using not in (None, _using(attack, command)):
        return f"That {words(attack.name)} cannot be made using {words(command.using or '')}."
    if command.to is not None:
        if command.then_to is not None:
            return "A combat move comes before an attack or after it, not both."
        if reason := movement.cannot_move(state, who, movement.COMBAT, command.to):
            return reason
        who = replace(who, position=command.to)
    targets = _targets(state, command)
    unplaced = attack is attacks.BACK_FLIP_ATTACK and "behind" not in (command.situation or ())
    if unplaced and (reason := facing.cannot_flip_at(state, who, targets[0])):
        return reason
    for target in targets:
        if reason := blows.cannot_attack(state, who, target, attack, means):
            return reason
        if command.declare and (
            reason := riders.cannot_declare(state, who, target, attack, means, command.declare)
        ):
            return reason
    return (
        (attack.acrobatic and _cannot_tumble(state, who, targets, attack, means))
        or (attack.means is not None and _cannot_lay_hands(state, who, targets[0], attack, command))
        or (command.then_to is not None and _cannot_move_on(state, who, attack, command))
        or None
    )


def _using(attack: Attack, command: Command) -> str | None:
    if attack.armed:
        return attacks.BOTH_WEAPONS
    return holds.ON_THE_GROUND if command.part in (None, "body") else None


def _cannot_tumble(
    state: Encounter, who: Combatant, targets: list[Combatant], attack: Attack, means: Means
) -> str | None:
    name, at = title(attack.name), targets[0].position
    if who.posture != "standing":
        return f"{who.name} must be standing for {name}."
    if reason := holds.rooted(state, who, f"use {name}"):
        return reason
    if len(targets) > LEAP_TARGETS or any(target.position != at for target in targets):
        return f"{name} takes up to {LEAP_TARGETS} targets, who must share a square."
    if attack.lands_in_melee:
        if means.ranged or not means.nearest <= attacks.MELEE <= means.farthest:
            return f"{name} needs a blow or a melee weapon that works at melee range."
        if movement.melee_square(state, who.position, at) is None:
            return f"{name} must end at melee range, and obstacles leave no square for that."
    return None


def _cannot_lay_hands(
    state: Encounter, who: Combatant, target: Combatant, attack: Attack, command: Command
) -> str | None:
    part = attacks.LIMB_OF.get(command.part or "", command.part) if attack.sided else command.part
    if part is not None and part not in attack.parts:
        return f"{title(attack.name)} takes one of these parts: {', '.join(attack.parts)}."
    if attack.bodily:
        grappling = any(hold.mutual for hold in target.grips_on(who)) or any(
            hold.state != "entangled" for hold in who.grips_on(target)
        )
        if attack.grip == "grab" and grappling:
            return f"{who.name} has hold of {target.name} already."
        if attack is attacks.GRAB_KICK:
            if isinstance(
                kick := blows.means_of(state, who, attacks.KICK_AFTER_GRAB, command), str
            ):
                return kick
            if holds.entangled(who, kick.limb):
                return f"{who.name}'s leg is entangled, and cannot attack."
        return seizing.cannot_close_in(state, who, target)
    if attack is attacks.THROW:
        return _cannot_aim(state, who, target, command)
    item = blows.item_aimed_at(attack, target, command)
    if item is None and (command.item or attack is attacks.DISARM):
        what = f"the {command.item}" if command.item else "anything"
        what += " in that hand" if command.part and not command.item else ""
        return f"{target.name} is not holding {what}."
    if attack is attacks.ENTANGLE:
        if command.item and command.part:
            return "Entangle takes `item` or `part`, not both."
        return holds.cannot_entangle(who, target, holds.WEAPON if item else command.part or "arm")
    if item and is_secured(state, item):
        return f"The {item.id} is secured to {target.name}, and cannot be disarmed."
    return None


def _cannot_aim(
    state: Encounter, who: Combatant, target: Combatant, command: Command
) -> str | None:
    if command.into is not None and command.onto is not None:
        return "A throw is aimed `into` someone or `onto` a square, not both."
    if command.into == target.id:
        return f"{target.name} is the one who is thrown. Name another in `into`."
    aim = state.who(command.into).position if command.into else command.onto
    if aim is not None and grid.distance(who.position, aim) > attacks.LONG_MELEE:
        return f"A throw carries to long melee range: {attacks.LONG_MELEE} squares."
    return None


def _cannot_move_on(
    state: Encounter, who: Combatant, attack: Attack, command: Command
) -> str | None:
    if attack.lands_in_melee:
        at = movement.melee_square(state, who.position, _targets(state, command)[0].position)
        who = replace(who, position=at)
    return movement.cannot_move(state, who, movement.COMBAT, command.then_to)


def _run(attack: Attack, scene: Scene, who: Combatant, command: Command) -> None:
    state, situation = scene.state, command.situation or ()
    movement.begin_action(scene, who, moves=bool(command.to or command.then_to))
    if command.to is not None:
        scene.move(who, command.to, movement.COMBAT.label)
    targets = _targets(state, command)
    if attack.lands_in_melee:
        at = movement.melee_square(state, who.position, targets[0].position)
        scene.move(who, at or who.position, attack.name)
    if attack is attacks.LEAP:
        leaping.take_off(scene, who)
    # On a back flip attack, it is the target who is behind, and so sees it coming.
    behind = "behind" in situation and attack is not attacks.BACK_FLIP_ATTACK
    for target in targets:
        # A defence against an earlier blow of a leap may have stopped the rest.
        means = blows.means_of(state, who, attack, command)
        if isinstance(means, str) or (
            target is not targets[0] and _interrupted(state, who, target, attack, means)
        ):
            leaping.break_off(scene, who)
            break
        facing.note_attack(scene, who, target, behind=behind)
        blow = Blow(
            attack,
            who,
            target,
            means,
            command.part or (attack.parts[0] if attack.parts else None),
            blows.item_aimed_at(attack, target, command),
            command.declare,
            to_ground=command.using == holds.ON_THE_GROUND,
            behind=behind,
            unaware="unaware" in situation,
        )
        _deliver(scene, blow, command)
    if attack is attacks.LEAP:
        if _brought_down(who):
            leaping.break_off(scene, who)
        leaping.count_turn(scene, who)
    after = command.then_to
    if after and able(who) and not movement.cannot_travel(state, who, movement.COMBAT, after):
        scene.move(who, after, movement.COMBAT.label)


def _interrupted(
    state: Encounter, who: Combatant, target: Combatant, attack: Attack, means: Means
) -> bool:
    if _brought_down(who) or not leaping.aloft(who):
        return True
    return blows.cannot_attack(state, who, target, attack, means) is not None


def _brought_down(who: Combatant) -> bool:
    return who.posture != "standing" or holds.tied(who)


def _deliver(scene: Scene, blow: Blow, command: Command) -> None:
    state, who, target = scene.state, blow.attacker, blow.target
    if command.into or command.onto:
        bout.throw(scene, blow, state.who(command.into) if command.into else None, command.onto)
    elif blow.attack is attacks.CHOKE and seizing.has_neck_hold(who, target):
        bout.choke_from_hold(scene, blow)
    elif bout.attack(scene, blow) and blow.attack is attacks.GRAB_KICK:
        kick = attacks.KICK_AFTER_GRAB
        means = blows.means_of(state, who, kick, command)
        if not isinstance(means, str) and not blows.cannot_attack(state, who, target, kick, means):
            second = Blow(kick, who, target, means, declare=blow.declare, behind=blow.behind)
            bout.attack(scene, second)


def _span(state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if command.to or command.then_to:
        found["to" if command.to else "then_to"] = movement.span(who, movement.COMBAT)
    if command.onto:
        found["onto"] = {"from": list(who.position), "squares": attacks.LONG_MELEE}
    if command.into:
        near = grid.near(state, who, attacks.LONG_MELEE)
        found["into"] = {"among": [other.id for other in near if other.id != command.target]}
    if command.targets and len(command.targets) > 1:
        at = state.who(command.targets[0]).position
        among = [other.id for other in state.others(who) if other.position == at]
        found["targets"] = {"among": among, "most": LEAP_TARGETS}
    return found


def _action(attack: Attack) -> Action:
    fields = {
        "attack": bool(attack.techniques) or attack is attacks.GRAB_KICK,
        "weapon": attack.armed,
        "using": attack.armed or attack is attacks.HOLD,
        "part": bool(attack.parts),
        "item": attack in (attacks.DISARM, attacks.ENTANGLE),
        "declare": bool(attack.riders),
        "into": attack is attacks.THROW,
        "onto": attack is attacks.THROW,
        "to": True,
        "then_to": attack.grip is None,
    }
    return Action(
        attack.name,
        partial(_run, attack),
        partial(offers, attack, partial(_objection, attack)),
        partial(_objection, attack),
        needs=("targets",) if attack is attacks.LEAP else ("target",),
        takes=tuple(field for field, taken in fields.items() if taken),
        cost=attack.cost,
        span=_span,
    )


OFFENCE = tuple(_action(attack) for attack in attacks.ATTACKS)
