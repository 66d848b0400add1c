"""The parries, and what a parry is made with."""

from collections.abc import Iterable
from dataclasses import dataclass

from tussle.rules import (
    ITEM,
    Combatant,
    Command,
    Encounter,
    Modifier,
    Modifiers,
    Reason,
    Roll,
    Why,
    reasons,
    rules_of,
)
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.sheet import sheet_of, weapon_of
from tussle.rulesets.d20.combat.blow import HAND_HOLDING, Blow
from tussle.rulesets.d20.combat.defence import Choice, Defence, answer

Guard = tuple[str | None, str | None]
"""The id of a weapon, or else a limb."""

_ARM, _LEG = (None, "arm"), (None, "leg")


def _guards(state: Encounter, blow: Blow, who: Combatant) -> list[Guard]:
    """Weapons come before limbs. Of either, one under attack comes last, and a kata first."""
    limbs: list[Guard] = [_LEG, _ARM] if _is_aimed_at(blow, who, _ARM) else [_ARM]
    if not who.holding:
        return limbs
    katas = sheet_of(who).kata_weapons
    weapons: list[Guard] = [
        (item.id, None)
        for item in who.holding
        if weapon_of(state, item) and holds.wields(who, item)
    ]
    if len(weapons) > 1:
        weapons = sorted(
            dict.fromkeys(weapons),
            key=lambda guard: (_is_aimed_at(blow, who, guard), guard[0] not in katas),
        )
    return weapons + limbs


def best_guard(state: Encounter, blow: Blow, who: Combatant) -> Guard:
    """For a combination, whose answer chooses the counter-attack and not the guard."""
    return next(guard for guard in _guards(state, blow, who) if not _is_aimed_at(blow, who, guard))


def _is_aimed_at(blow: Blow, who: Combatant, guard: Guard) -> bool:
    if who is not blow.target or not blow.attack.at_the_guard:
        return False
    return guard == ((blow.item.id, None) if blow.item else (None, blow.part))


_UNPARRIED = Why("cannot_be_parried", "{action:title} cannot be parried.")
_FROM_BEHIND = Why(
    "attack_from_behind", "{action:title} does not work against an attack from behind."
)


def cannot_parry(
    blow: Blow, who: Combatant, name: str, *, all_round: bool = False
) -> Reason | None:
    if not blow.attack.parried:
        return _UNPARRIED(action=blow.attack.name)
    if who.grips and len(holds.occupied_hands(who)) == sheet_of(who).arms:
        return reasons.HANDS_HOLDING(who=who)
    if blow.means.shot and not blow.means.parryable:
        return reasons.CANNOT_PARRY_SHOT()
    if blow.behind and who is blow.target and not all_round:
        return _FROM_BEHIND(action=name)
    return None


_TOO_SHARP = Why("needs_weapon_to_parry", "{who} needs a weapon to parry the {means}.")


def cannot_block(blow: Blow, who: Combatant, weapon: str | None) -> Reason | None:
    if weapon is not None:
        if (item := who.in_hand(weapon)) is None:
            return reasons.ITEM_NOT_HELD(who=who, item=weapon)
        return None if holds.wields(who, item) else HAND_HOLDING(who=who, means=ITEM(id=weapon))
    if blow.means.sharp:
        return _TOO_SHARP(who=who, means=blow.means.told)
    return None


@dataclass(frozen=True)
class Parry(Defence):
    for_others: bool = True
    all_round: bool = False

    def cannot_use(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        return cannot_parry(blow, who, self.name, all_round=self.all_round)

    def answers(self, state: Encounter, blow: Blow, who: Combatant) -> Iterable[Command]:
        for weapon, limb in _guards(state, blow, who):
            if weapon or not blow.means.sharp:
                yield answer(self.name, weapon, limb)

    def cannot_answer(
        self, state: Encounter, blow: Blow, who: Combatant, tried: Command
    ) -> Reason | None:
        return cannot_block(blow, who, tried.weapon)

    def made_with(
        self, state: Encounter, blow: Blow, choice: Choice
    ) -> tuple[tuple[str, ...], bool]:
        guard = choice.answer.weapon, choice.answer.part
        return (guard[0],) if guard[0] else (), _is_aimed_at(blow, choice.defender, guard)


def _kata(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    """A part in `using`, as of a lock, may have the name of a weapon."""
    parries = roll.using and "parry" in rules_of(state).all(Defence)[roll.rule].bonuses
    return rolls.kata(state, who, roll.using[0]) if parries else {}


_CIRCULAR = Parry(
    "circular_parry",
    ("parry", "circular_parry"),
    cost=0,
    stands=True,
    all_round=True,
    description="Parry on all sides at no cost, and keep the roll for later attacks.",
)
RECORDS = (
    Entry("parry", 43, rolled=True),
    Parry("parry", ("parry",), description="Turn the blow aside."),
    Entry("automatic_parry", 8, ("parry",), rolled=True),
    Parry(
        "automatic_parry",
        ("parry", "automatic_parry"),
        cost=0,
        description="Turn the blow aside, at no cost.",
    ),
    Entry("circular_parry", 18, ("parry",), 4, rolled=True),
    _CIRCULAR,
    _CIRCULAR.status(),
    Modifier("weapon_kata", ("defense",), _kata),
)
