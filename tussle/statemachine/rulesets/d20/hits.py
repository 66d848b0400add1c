"""What a blow does once no defence has stopped it."""

from tussle.events.facts import Square
from tussle.projections.state import Encounter
from tussle.statemachine import grid
from tussle.statemachine.dice import Modifiers
from tussle.statemachine.rulesets.d20 import attacks, harm, holds, rolls, seizing
from tussle.statemachine.rulesets.d20.attacks import Rider
from tussle.statemachine.rulesets.d20.blows import Blow
from tussle.statemachine.rulesets.d20.deflections import UNDEFLECTED, Outcome, deflect
from tussle.statemachine.rulesets.d20.riders import keeps_bonus, riders_of
from tussle.statemachine.rulesets.d20.sheet import sheet_of
from tussle.statemachine.scene import Scene


def land(scene: Scene, blow: Blow, *, may_deflect: bool = True, at: Square | None = None) -> None:
    """`at` is where a throw comes down, if it was aimed."""
    attack, who, target = blow.attack, blow.attacker, blow.target
    if blow.item and blow.item not in target.holding:
        return  # It was thrown in a simultaneous attack.
    if blow.means.dice:
        _hit(scene, blow, may_deflect, at)
    elif attack is attacks.ENTANGLE:
        part, using = (holds.WEAPON, blow.item.id) if blow.item else (blow.part or "arm", None)
        scene.hold(who, target, part, "entangle", attack.name, using=using)
    elif attack.grip:
        seizing.seize(
            scene, who, target, attack.grip, blow.part, attack.name, to_ground=blow.to_ground
        )
    elif blow.item:
        seizing.wrest(scene, who, target, blow.item)
    else:
        harm.paralyze(scene, target, who)


def _hit(scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
    attack, who, target = blow.attack, blow.attacker, blow.target
    riders, outcome = riders_of(blow), UNDEFLECTED
    if may_deflect:
        needs = rolls.to_beat(scene.state, blow.total)
        impact = not blow.means.ranged or blow.means.kind == "body"
        outcome = deflect(scene, target, needs, who, impact=impact, felling=attack.knocks_down)
    if attack is attacks.THROW:
        seizing.hurl(scene, target, at or _long_melee(scene.state, blow), attack.name)
    if outcome.halves:
        _hurt(scene, blow, riders, outcome)
    if attack.knocks_down and not outcome.stays_up:
        scene.change(target, "fall", attack.name)
        if attacks.PIN in riders:
            seizing.seize(scene, who, target, "pin", None, "pin")
    if attacks.KNOCKOUT in riders and not outcome.stays_awake:
        harm.knock_out_or_stun(scene, target, who)


def _long_melee(state: Encounter, blow: Blow) -> Square:
    steps = attacks.LONG_MELEE - grid.apart(blow.attacker, blow.target)
    return grid.pushed(state, blow.target.position, blow.attacker.position, steps)


def _bonuses(blow: Blow) -> Modifiers:
    attack = blow.attack
    if blow.means.shot:
        return {}
    own = sheet_of(blow.attacker).damage_bonus * attack.bonus_halves // 2
    return {"damage_bonus": own, attack.name: attack.extra_damage}


def _hurt(scene: Scene, blow: Blow, riders: list[Rider], outcome: Outcome) -> None:
    who, target, cause = blow.attacker, blow.target, blow.attack.name
    rule, doubling = cause if blow.attack.means else blow.means.name, 1
    if blow.means.items:
        rule = "weapon"
    for rider in riders:
        if rider.dice_times > 1:
            rule, doubling = rider.name, rider.dice_times
    bonuses = _bonuses(blow) if keeps_bonus(blow, riders) else {}
    if doubling > 1:
        bonuses = {name: value * doubling for name, value in bonuses.items()}
    amount = 0
    for dice in blow.means.dice:
        amount += scene.roll(who, "damage", dice.times(doubling), rule, bonuses)
        bonuses = {}

    steps = {}
    for rider in riders:
        if rider is attacks.PULL_PUNCH:
            of_the_weapon = sum(dice.plus for dice in blow.means.dice)
            steps[rider.name] = amount = (amount - of_the_weapon) // 2 + of_the_weapon
        elif rider.damage_times > 1:
            steps[rider.name] = amount = amount * rider.damage_times
    if outcome.halves < 2:
        steps[outcome.rule] = amount = amount * outcome.halves // 2
    deadly = attacks.DEATH_BLOW in riders
    harm.wound(scene, target, amount, cause, direct=deadly, by=who, steps=steps)
    if deadly:
        harm.stop_regeneration(scene, target, who, amount)
