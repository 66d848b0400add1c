"""One attack on one target: what it is made with, whether it may be made, and its roll."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tussle.rules import (
    Check,
    Combatant,
    Command,
    Dice,
    Encounter,
    Item,
    Reason,
    Scene,
    Square,
    Why,
    grid,
    reasons,
    titles,
)
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.means import (
    ADVANCED,
    BOTH_WEAPONS,
    D20,
    GRAPPLING,
    TECHNIQUES,
    Means,
    both_weapons,
    weapon_means,
)
from tussle.rulesets.d20.body.sheet import house_of, sheet_of

if TYPE_CHECKING:
    from tussle.rulesets.d20.combat.attack import Attack


@dataclass(slots=True)
class Blow:
    attack: "Attack"
    attacker: Combatant
    target: Combatant
    means: Means
    part: str | None = None
    item: Item | None = None
    """The target's weapon that it is aimed at."""
    declare: str | None = None
    using: str | None = None
    behind: bool = False
    unaware: bool = False
    thrown: str | None = None
    """The combatant whose flying body makes the blow."""
    counters: int = 0
    """Its place in a chain of counter-attacks."""
    natural: int = 0
    total: int = 0
    certain: str | None = None
    """A rider that it sets off whatever the roll."""
    own: bool = False
    """Whether it is the one that the command is about, and not one that follows from it."""

    def land(self, scene: Scene, *, may_deflect: bool = True, at: Square | None = None) -> None:
        """No defence has stopped it. `at` is where a throw comes down, if it was aimed."""
        if self.item and self.item not in self.target.holding:
            return  # It was thrown in a simultaneous attack.
        if not self.own:
            scene.hits(self.attacker, self.target, self.attack.name)
        if not self.own or scene.succeeds(self.target):
            self.attack.land(scene, self, may_deflect, at)


_UNARMED = Why("made_unarmed", "{action:title} is made without a weapon.")
_NO_WEAPON = Why("not_a_weapon", "The {item} is not a weapon.")
_WRONG_TECHNIQUE = Why("wrong_technique", "{action:title} is made with: {techniques}.")
_TITLES = titles(*ADVANCED)


def means_of(
    state: Encounter, who: Combatant, attack: "Attack", command: Command
) -> Means | Reason:
    """What the command attacks with, or why it cannot."""
    if attack.means is not None:
        return attack.means
    paired = command.using == BOTH_WEAPONS
    if (command.attack is not None) + (command.weapon is not None) + paired > 1:
        return reasons.CONFLICTING_FIELDS(action=attack.name, fields=("attack", "weapon", "using"))
    if paired or command.weapon is not None:
        if not attack.armed:
            return _UNARMED(action=attack.name)
        if paired:
            return both_weapons(state, who)
        if (item := who.in_hand(command.weapon)) is None:
            return reasons.ITEM_NOT_HELD(who=who, item=command.weapon)
        return weapon_means(state, item) or _NO_WEAPON(item=item.id)
    name = command.attack or attack.techniques_of(who)[0]
    if name not in attack.techniques:
        return _WRONG_TECHNIQUE(action=attack.name, techniques=attack.techniques)
    if name in ADVANCED and name not in sheet_of(who).advanced_attacks:
        return reasons.DOES_NOT_KNOW(who=who, action=name)
    technique = TECHNIQUES[name]
    if name in (damage := house_of(state).attack_damage):
        return technique._replace(dice=(Dice.parse(damage[name]),))
    return technique


NO_OFFENCE = Why("no_offensive_action", "{who} is {condition}, and can take no offensive action.")
_TOO_CLOSE = Why(
    "too_close", "{target} is at distance {distance}, and the {means} needs at least {least}."
)


def cannot_attack(
    state: Encounter, who: Combatant, target: Combatant, attack: "Attack", means: Means
) -> Reason | None:
    """What stands in the way of any attack, on one's own turn or in answer to another."""
    if who.awareness != "alert":
        return NO_OFFENCE(who=who, condition=who.awareness)
    if (who.grips or who.held_by) and (reason := _hampered(state, who, target, attack, means)):
        return reason
    nearest, farthest = (0, attack.reach) if attack.reach else (means.nearest, means.farthest)
    if (gap := grid.apart(who, target)) > farthest:
        return reasons.OUT_OF_REACH(who=who, target=target, distance=gap, reach=farthest)
    if gap < nearest:
        return _TOO_CLOSE(target=target, distance=gap, means=means.told, least=nearest)
    return attack.cannot_try(state, who, target)


_CRAMPED = Why(
    "needs_grappling_range",
    "{who} cannot use the {means} during the {hold} with {other}. "
    "Only what works at grappling range can be used.",
)
HAND_HOLDING = Why("weapon_hand_holding", "{who} holds someone with the hand that has the {means}.")


def _hampered(
    state: Encounter, who: Combatant, target: Combatant, attack: "Attack", means: Means
) -> Reason | None:
    follows_up = who.grips and any(
        holds.grip_of(state, hold).follow_up == attack.name for hold in who.grips_on(target)
    )
    two_handed = means.hands > 1 and not means.items
    usable = holds.usable_hands(state, who, target if two_handed else None)
    # Each pair of hands that is still free can take a hold of its own.
    in_spite_of_holding = follows_up or (attack.grabs and usable > 1)
    for grip, side, other in holds.ties(state, who):
        if "attack" in side.forbids and not (side.hands and in_spite_of_holding):
            return holds.stopped(state, who, grip, other, "attack")
        if side.close and means.nearest > GRAPPLING:
            return _CRAMPED(who=who, means=means.told, hold=grip.label, other=state.who(other))
    for grip in holds.grips_held_by(state, who) if who.held_by else ():
        if reason := grip.hampers(state, who, means):
            return reason
    for item in means.items:
        if not holds.wields(who, item):
            return HAND_HOLDING(who=who, means=means.told)
    if means.hands > usable and not follows_up:
        why = reasons.NEEDS_BOTH_HANDS if means.hands > 1 else holds.NO_FREE_HAND
        return why(who=who, action=attack.name)
    return None


def roll_attack(scene: Scene, blow: Blow) -> bool:
    """Whether it is on target."""
    who, attack = blow.attacker, blow.attack
    modifiers = rolls.trained(who, attack.bonuses)
    modifiers |= attack.bonus_for_part(blow.part)
    if blow.means.items:
        modifiers |= rolls.kata(scene.state, who, blow.means.items[0].id)
    later = attack.bonus_from_holds(scene.state, blow)
    check = Check(
        attack.name, D20, modifiers, needs=attack.needs, against=blow.target.id, later=later
    )
    rolled = scene.check(who, "attack", check)
    blow.natural, blow.total = rolled.natural, rolled.total
    return bool(rolled.success)
