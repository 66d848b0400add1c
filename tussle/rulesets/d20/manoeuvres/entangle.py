"""Trapping a limb or a weapon, as an attack or as a defence."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tussle.rules import Combatant, Command, Encounter, Reason, Scene, Square, Why, hands, reasons
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import BY_PS, WEAPON, Grip, Side
from tussle.rulesets.d20.body.means import LEADING_ARM, LIMB_OF, ONE_HAND, Means
from tussle.rulesets.d20.combat.attack import Attack
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.manoeuvres.disarm import AtTheAttackingHand

_ARMS = {"arm": LEADING_ARM} | {arm: arm for arm in hands.PAIR}


def _entangled_parts(who: Combatant) -> set[str]:
    return {hold.part for hold in who.held_by if hold.state == "entangled"}


def entangled_arms(who: Combatant) -> set[str]:
    return {_ARMS[h.part] for h in who.held_by if h.state == "entangled" and h.part in _ARMS}


_ITEM_ENTANGLED = Why("item_entangled", "{who}'s {item} is entangled, and cannot attack.")
_ARM_ENTANGLED = Why(
    "weapon_arm_entangled", "{who}'s arm is entangled, and cannot attack with the {item}."
)
_LIMB_ENTANGLED = Why("limb_entangled", "{who}'s {part} is entangled, and cannot attack.")


class _Entanglement(Grip):
    def hampers(self, state: Encounter, who: Combatant, means: Means) -> Reason | None:
        for item in means.items:
            if any(holds.traps(hold, item) for hold in who.held_by):
                return _ITEM_ENTANGLED(who=who, item=item.id)
            if any(item in holds.items_in(state, who, arm) for arm in entangled_arms(who)):
                return _ARM_ENTANGLED(who=who, item=item.id)
        # A limb that is named without a side is the one that would attack.
        parts, limb = _entangled_parts(who), means.limb
        if not means.items and (limb in parts or {f"left_{limb}", f"right_{limb}"} <= parts):
            return _LIMB_ENTANGLED(who=who, part=limb)
        return None


_ALREADY = Why("entangled_already", "{who} has {target}'s {part} entangled already.")


def _entangled_already(who: Combatant, target: Combatant, part: str) -> Reason | None:
    part = LIMB_OF.get(part, part)
    if any(LIMB_OF.get(hold.part, hold.part) == part for hold in who.grips_on(target)):
        return _ALREADY(who=who, target=target, part=part)
    return None


class _Entangle(Attack):
    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        if command.item and not target.in_hand(command.item):
            return reasons.ITEM_NOT_HELD(who=target, item=command.item)
        if command.item and command.part:
            return reasons.CONFLICTING_FIELDS(action=self.name, fields=("item", "part"))
        return _entangled_already(who, target, WEAPON if command.item else command.part or "arm")

    def aimed(self, way: Command, target: Combatant) -> Iterator[Command]:
        for id in dict.fromkeys(item.id for item in target.holding):
            yield structs.replace(way, target=target.id, item=id)
        yield from super().aimed(way, target)

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        part, using = (WEAPON, blow.item.id) if blow.item else (blow.part or "arm", None)
        holds.take_hold(scene, blow.attacker, blow.target, "entangle", part, self.name, using=using)


_NO_LIMB = Why("no_limb_to_entangle", "{attacker} attacks with no one limb to entangle.")


class _EntangleInDefence(AtTheAttackingHand):
    def cannot_turn(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        attacker, means = blow.attacker, blow.means
        if reason := super().cannot_turn(state, blow, who):
            return reason
        if means.limb is None:
            return _NO_LIMB(attacker=attacker)
        return _entangled_already(who, attacker, WEAPON if means.items else means.limb)


_TANGLED = Side(offence=2, defence=-2)
ENTANGLE = _Entangle(
    "entangle",
    ("entangle",),
    ONE_HAND,
    parts=("arm", "leg"),
    at_the_guard=True,
    takes=(),
    description="Trap a limb or a weapon, so that it cannot attack and neither of you can move.",
)
RECORDS = (
    Entry("entangle", 30, rolled=True),
    *ENTANGLE.records(),
    _EntangleInDefence(
        "entangle",
        ("entangle",),
        turns="entangle",
        description="Stop the blow and trap the limb or the weapon that made it.",
    ),
    _Entanglement(
        "entanglement", "entangled", replace(_TANGLED, hands=1), _TANGLED, BY_PS, loose=True
    ),
)
