"""What a parry is made with."""

from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.rulesets.d20 import attacks
from tussle.statemachine.rulesets.d20.blows import Blow
from tussle.statemachine.rulesets.d20.sheet import sheet_of, weapon_of

Guard = tuple[str | None, str | None]
"""The id of a weapon, or else a limb."""

_ARM, _LEG = (None, "arm"), (None, "leg")


def guards(state: Encounter, blow: Blow, who: Combatant) -> list[Guard]:
    """Weapons come before limbs. Of either, one under attack comes last, and a kata first."""
    limbs: list[Guard] = [_LEG, _ARM] if is_aimed_at(blow, who, _ARM) else [_ARM]
    if not who.holding:
        return limbs
    katas = sheet_of(who).kata_weapons
    weapons: list[Guard] = [(item.id, None) for item in who.holding if weapon_of(state, item)]
    if len(weapons) > 1:
        weapons = sorted(
            dict.fromkeys(weapons),
            key=lambda guard: (is_aimed_at(blow, who, guard), guard[0] not in katas),
        )
    return weapons + limbs


def best_guard(state: Encounter, blow: Blow, who: Combatant) -> Guard:
    """For a combination, whose answer chooses the counter-attack and not the guard."""
    return next(guard for guard in guards(state, blow, who) if not is_aimed_at(blow, who, guard))


def is_aimed_at(blow: Blow, who: Combatant, guard: Guard) -> bool:
    if who is not blow.target or blow.attack not in (attacks.DISARM, attacks.ENTANGLE):
        return False
    return guard == ((blow.item.id, None) if blow.item else (None, blow.part))
