"""A disarm takes a weapon away, as an attack or as a defence."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Item,
    Modifiers,
    Reason,
    Scene,
    Square,
    Why,
    glossary,
    hands,
    reasons,
)
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import grip_of
from tussle.rulesets.d20.body.means import LEADING_ARM, ONE_HAND
from tussle.rulesets.d20.body.sheet import is_secured
from tussle.rulesets.d20.combat.attack import Attack, Reversal
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.defence import answer
from tussle.rulesets.d20.manoeuvres.items import SECURED

_WITH_AN_ARM_HOLD, _WITH_IT_ENTANGLED = 4, 3


_EMPTY_HANDED = Why("nothing_in_hand", "{target} is not holding anything.")
_EMPTY_HAND = Why("nothing_in_that_hand", "{target} is not holding anything in that hand.")
_WORDS = glossary("entangled_weapon")


class _Disarm(Attack):
    def item_aimed_at(self, state: Encounter, target: Combatant, command: Command) -> Item | None:
        if command.item is not None:
            return target.in_hand(command.item)
        if command.part in hands.PAIR:
            return next(iter(holds.items_in(state, target, command.part)), None)
        return next(iter(holds.items_in(state, target, LEADING_ARM) or target.holding), None)

    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        if (item := self.item_aimed_at(state, target, command)) is None:
            if command.item:
                return reasons.ITEM_NOT_HELD(who=target, item=command.item)
            return (_EMPTY_HAND if command.part else _EMPTY_HANDED)(target=target)
        if is_secured(state, item):
            return SECURED(who=target, item=item.id)
        return None

    def aimed(self, way: Command, target: Combatant) -> Iterator[Command]:
        for id in dict.fromkeys(item.id for item in target.holding):
            yield structs.replace(way, target=target.id, item=id)

    def bonus_from_holds(self, state: Encounter, blow: Blow) -> Modifiers:
        found = {}
        for hold in blow.attacker.grips_on(blow.target):
            if grip_of(state, hold).follow_up == self.name:
                found["arm_hold"] = _WITH_AN_ARM_HOLD
            elif blow.item and holds.traps(hold, blow.item):
                found["entangled_weapon"] = _WITH_IT_ENTANGLED
        return found

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        who, victim, item = blow.attacker, blow.target, blow.item
        assert item is not None
        if holds.has_room(scene.state, who, item):
            scene.take(who, item, victim, self.name)
        else:
            scene.drop(victim, item, self.name, who.position)
        holds.free_lost_weapons(scene, victim, self.name)


class AtTheAttackingHand(Reversal):
    """It goes for the weapon that attacks, or else for the limb."""

    def cannot_turn(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        if holds.usable_hands(state, who) < 1:
            return holds.NO_FREE_HAND(who=who, action=self.name)
        return None

    def answers(self, state: Encounter, blow: Blow, who: Combatant) -> Iterable[Command]:
        if blow.means.items:
            return (Command(self.name, item=blow.means.items[0].id),)
        return (answer(self.name, part=blow.means.limb),)


_NOTHING_TO_TAKE = Why(
    "no_weapon_to_take", "{attacker} is not attacking with a weapon that can be taken away."
)


class _DisarmInDefence(AtTheAttackingHand):
    def cannot_turn(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        if reason := super().cannot_turn(state, blow, who):
            return reason
        if not blow.means.items or is_secured(state, blow.means.items[0]):
            return _NOTHING_TO_TAKE(attacker=blow.attacker)
        return None


DISARM = _Disarm(
    "disarm",
    ("disarm",),
    ONE_HAND,
    parts=("arm",),
    at_the_guard=True,
    in_a_crowd=None,
    description="Take someone's weapon, or knock it to the ground if your hands are full.",
)
RECORDS = (
    Entry("disarm", 28, rolled=True),
    *DISARM.records(),
    _DisarmInDefence(
        "disarm", ("disarm",), turns="disarm", description="Stop the blow and take the weapon."
    ),
)
