"""One attack on one target: what it is made with, whether it may be made, and its roll."""

from dataclasses import dataclass

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter, Item
from tussle.statemachine import grid
from tussle.statemachine.dice import Check, Dice, Modifiers
from tussle.statemachine.rulesets.d20 import attacks, holds, rolls, seizing
from tussle.statemachine.rulesets.d20.attacks import Attack, Means
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.sheet import house_of, sheet_of, weapon_of
from tussle.statemachine.scene import Scene

_DISARM_BONUSES = {"arm_hold": 4, "entangled_weapon": 3}


@dataclass(slots=True)
class Blow:
    attack: Attack
    attacker: Combatant
    target: Combatant
    means: Means
    part: str | None = None
    item: Item | None = None
    """The target's weapon that it is aimed at."""
    declare: str | None = None
    to_ground: bool = False
    behind: bool = False
    unaware: bool = False
    thrown: str | None = None
    """The combatant whose flying body makes the blow."""
    counters: int = 0
    """Its place in a chain of counter-attacks."""
    natural: int = 0
    total: int = 0


def words(name: str) -> str:
    return name.replace("_", " ")


def techniques_known(who: Combatant, attack: Attack) -> list[str]:
    return attack.techniques_among(sheet_of(who).advanced_attacks)


def weapon_means(state: Encounter, item: Item) -> Means | None:
    if (weapon := weapon_of(state, item)) is None:
        return None
    return Means(
        weapon.id,
        (Dice.parse(weapon.damage),),
        "arm",
        weapon.hands,
        weapon.nearest,
        weapon.farthest,
        weapon.kind,
        weapon.sharp or weapon.kind == "edged",
        (item,),
        weapon.parryable,
    )


def pair_of(state: Encounter, who: Combatant) -> list[Means]:
    """The two one-handed melee weapons of someone who fights with paired weapons, or none."""
    if not sheet_of(who).paired_weapons:
        return []
    in_hand = [weapon_means(state, item) for item in who.holding]
    pair = [means for means in in_hand if means and means.hands == 1 and not means.ranged][:2]
    return pair if len(pair) == 2 else []


def _both_weapons(state: Encounter, who: Combatant) -> Means | str:
    if not (pair := pair_of(state, who)):
        return f"{who.name} needs `paired_weapons` and a one-handed melee weapon in each hand."
    first, second = pair
    return first._replace(
        name=f"{first.name} and {second.name}",
        dice=first.dice + second.dice,
        hands=2,
        nearest=max(first.nearest, second.nearest),
        farthest=min(first.farthest, second.farthest),
        sharp=first.sharp or second.sharp,
        items=first.items + second.items,
    )


def means_of(state: Encounter, who: Combatant, attack: Attack, command: Command) -> Means | str:
    """What the command attacks with, or why it cannot."""
    if attack.means is not None:
        return attack.means
    paired = command.using == attacks.BOTH_WEAPONS
    if (command.attack is not None) + (command.weapon is not None) + paired > 1:
        return "Choose one of `attack`, `weapon` and `using`."
    if paired or command.weapon is not None:
        if not attack.armed:
            return f"{title(attack.name)} is made without a weapon."
        if paired:
            return _both_weapons(state, who)
        if (item := who.in_hand(command.weapon)) is None:
            return f"{who.name} is not holding the {command.weapon}."
        return weapon_means(state, item) or f"The {words(item.id)} is not a weapon."
    name = command.attack or techniques_known(who, attack)[0]
    if name not in attack.techniques:
        return f"{title(attack.name)} is made with: {', '.join(map(words, attack.techniques))}."
    if name in attacks.ADVANCED and name not in sheet_of(who).advanced_attacks:
        return f"{who.name} does not know the Advanced Attack {words(name)}."
    technique = attacks.TECHNIQUES[name]
    own = house_of(state).attack_damage
    for known, dice in own.items():
        if known == name:
            return technique._replace(dice=(Dice.parse(dice),))
    return technique


def item_aimed_at(attack: Attack, target: Combatant, command: Command) -> Item | None:
    if command.item is not None:
        return target.in_hand(command.item)
    hand = int(command.part == attacks.OFF_ARM)
    return target.holding[hand] if attack is attacks.DISARM and len(target.holding) > hand else None


def cannot_attack(
    state: Encounter, who: Combatant, target: Combatant, attack: Attack, means: Means
) -> str | None:
    """What stands in the way of any attack, on one's own turn or in answer to another."""
    if who.awareness != "alert":
        return f"{who.name} is {words(who.awareness)}, and can take no offensive action."
    if holds.tied(who) and (reason := _hampered(state, who, target, attack, means)):
        return reason
    nearest, farthest = (0, attack.reach) if attack.reach else (means.nearest, means.farthest)
    if not nearest <= (gap := grid.apart(who, target)) <= farthest:
        what = attack.name if attack.reach or attack.means else means.name
        span = str(nearest) if nearest == farthest else f"{nearest} to {farthest}"
        return f"{target.name} is at distance {gap}, and the {words(what)} works at {span}."
    if attack is attacks.THROW:
        return cannot_lift(state, who, target)
    return None


def cannot_lift(state: Encounter, who: Combatant, target: Combatant) -> str | None:
    if sheet_of(target).weight > sheet_of(who).ps * house_of(state).lift_per_ps:
        return f"{who.name} cannot lift {target.name}, and a throw needs that."
    return None


def _hampered(
    state: Encounter, who: Combatant, target: Combatant, attack: Attack, means: Means
) -> str | None:
    follows_up = False
    for grip, side, other in holds.ties(who):
        if side is grip.holder and grip.follow_up == attack.name and other == target.id:
            follows_up = True
        elif "attack" in side.forbids:
            return holds.stopped(state, who, grip, other, "attack")
        elif side.close and means.nearest > attacks.GRAPPLING:
            reason = holds.stopped(state, who, grip, other, f"use the {words(means.name)}")
            return f"{reason} Only what works at grappling range can be used."
    for item in means.items:
        if any(holds.traps(hold, item) for hold in who.held_by):
            return f"{who.name}'s {item.id} is entangled, and cannot attack."
        if holds.in_entangled_arm(who, item):
            return f"{who.name}'s arm is entangled, and cannot attack with the {item.id}."
    if not means.items and holds.entangled(who, means.limb):
        return f"{who.name}'s {means.limb} is entangled, and cannot attack."
    if means.hands > holds.usable_hands(who) and not follows_up:
        return f"{who.name} has too few hands free for that {words(attack.name)}."
    return None


def roll(scene: Scene, blow: Blow) -> bool:
    """Rolls the attack, and says whether it is on target."""
    who, attack = blow.attacker, blow.attack
    modifiers = rolls.trained(who, attack.bonuses)
    if blow.means.items:
        modifiers |= rolls.kata(scene.state, who, blow.means.items[0].id)
    if attack is attacks.JOINT_LOCK:
        modifiers |= rolls.lock_bonus(blow.part)
    if holds.tied(who):
        modifiers |= rolls.leverage(who, blow.target)
        if attack is attacks.DISARM:
            modifiers |= _purchase(blow)
    check = Check(attack.name, attacks.D20, modifiers, needs=attack.needs)
    rolled = scene.check(who, "attack", check)
    blow.natural, blow.total = rolled.natural, rolled.total
    return bool(rolled.success)


def _purchase(blow: Blow) -> Modifiers:
    found = []
    for hold in blow.attacker.grips_on(blow.target):
        if holds.grip_of(hold).follow_up == "disarm":
            found.append("arm_hold")
        elif blow.item and holds.traps(hold, blow.item):
            found.append("entangled_weapon")
    return {name: _DISARM_BONUSES[name] for name in found}


def cannot_take_hold(state: Encounter, who: Combatant, target: Combatant, rule: str) -> str | None:
    """For a hold that is not an attack of its own: a pin, or one taken in defence."""
    if holds.usable_hands(who) < 2:
        return f"{who.name} needs both hands for {title(rule)}."
    return seizing.cannot_close_in(state, who, target)
