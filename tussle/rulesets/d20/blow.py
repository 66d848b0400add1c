"""One attack on one target: what it is made with, whether it may be made, and its roll."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tussle.rules import Check, Combatant, Command, Dice, Encounter, Item, Scene, Square, grid
from tussle.rulesets.d20 import holds, rolls
from tussle.rulesets.d20.entries import title, words
from tussle.rulesets.d20.means import (
    ADVANCED,
    BOTH_WEAPONS,
    D20,
    GRAPPLING,
    TECHNIQUES,
    Means,
    both_weapons,
    weapon_means,
)
from tussle.rulesets.d20.sheet import house_of, sheet_of

if TYPE_CHECKING:
    from tussle.rulesets.d20.attack import Attack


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
        if not self.own or scene.succeeds(self.target):
            self.attack.land(scene, self, may_deflect, at)


def means_of(state: Encounter, who: Combatant, attack: "Attack", command: Command) -> Means | str:
    """What the command attacks with, or why it cannot."""
    if attack.means is not None:
        return attack.means
    paired = command.using == BOTH_WEAPONS
    if (command.attack is not None) + (command.weapon is not None) + paired > 1:
        return "Choose one of `attack`, `weapon` and `using`."
    if paired or command.weapon is not None:
        if not attack.armed:
            return f"{title(attack.name)} is made without a weapon."
        if paired:
            return both_weapons(state, who)
        if (item := who.in_hand(command.weapon)) is None:
            return f"{who.name} is not holding the {command.weapon}."
        return weapon_means(state, item) or f"The {words(item.id)} is not a weapon."
    name = command.attack or attack.techniques_of(who)[0]
    if name not in attack.techniques:
        return f"{title(attack.name)} is made with: {', '.join(map(words, attack.techniques))}."
    if name in ADVANCED and name not in sheet_of(who).advanced_attacks:
        return f"{who.name} does not know the Advanced Attack {words(name)}."
    technique = TECHNIQUES[name]
    for known, dice in house_of(state).attack_damage.items():
        if known == name:
            return technique._replace(dice=(Dice.parse(dice),))
    return technique


def cannot_attack(
    state: Encounter, who: Combatant, target: Combatant, attack: "Attack", means: Means
) -> str | None:
    """What stands in the way of any attack, on one's own turn or in answer to another."""
    if who.awareness != "alert":
        return f"{who.name} is {words(who.awareness)}, and can take no offensive action."
    if (who.grips or who.held_by) and (reason := _hampered(state, who, target, attack, means)):
        return reason
    nearest, farthest = (0, attack.reach) if attack.reach else (means.nearest, means.farthest)
    if not nearest <= (gap := grid.apart(who, target)) <= farthest:
        what = attack.name if attack.reach or attack.means else means.name
        span = str(nearest) if nearest == farthest else f"{nearest} to {farthest}"
        return f"{target.name} is at distance {gap}, and the {words(what)} works at {span}."
    return attack.cannot_try(state, who, target)


def _hampered(
    state: Encounter, who: Combatant, target: Combatant, attack: "Attack", means: Means
) -> str | None:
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
            stopped = holds.stopped(state, who, grip, other, f"use the {words(means.name)}")
            return f"{stopped} Only what works at grappling range can be used."
    for grip in holds.grips_held_by(state, who):
        if reason := grip.hampers(state, who, means):
            return reason
    if who.grips and not all(holds.wields(who, item) for item in means.items):
        return f"{who.name} holds someone with the hand that has the {means.name}."
    if means.hands > usable and not follows_up:
        return f"{who.name} has too few hands free for that {words(attack.name)}."
    return None


def roll_attack(scene: Scene, blow: Blow) -> bool:
    """Whether it is on target."""
    who, attack = blow.attacker, blow.attack
    modifiers = rolls.trained(who, attack.bonuses) | attack.ease(blow.part)
    if blow.means.items:
        modifiers |= rolls.kata(scene.state, who, blow.means.items[0].id)
    later = attack.purchase(scene.state, blow)
    check = Check(
        attack.name, D20, modifiers, needs=attack.needs, against=blow.target.id, later=later
    )
    rolled = scene.check(who, "attack", check)
    blow.natural, blow.total = rolled.natural, rolled.total
    return bool(rolled.success)
