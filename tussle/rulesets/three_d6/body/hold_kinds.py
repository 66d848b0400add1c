"""What a hold can be taken with: the body, telekinesis, or whatever an extension adds."""

from dataclasses import dataclass

from tussle.rules import (
    Combatant,
    Dice,
    Encounter,
    Modifiers,
    Reason,
    RuleRecord,
    Why,
    common,
    glossary,
    rules_of,
)
from tussle.rulesets.three_d6.body.rolls import dexterity_in_turn
from tussle.rulesets.three_d6.body.sheet import Telekinesis, sheet_of

BODY, TELEKINESIS = "body", "telekinesis"

_SNAP = -4
_WORDS = glossary("telekinetic_st", "telekinetic_snap")

NO_STRENGTH = Why("no_strength", "{who} has no ST to {action} with.")
_NO_TELEKINESIS = Why("no_telekinesis", "{who} has no telekinesis.")


@dataclass(frozen=True)
class HoldKind(RuleRecord):
    """Its name is the `using` of a command and of a hold. The methods are those of a body."""

    takes_hands: bool = True
    bodily: bool = True
    """The holder steps in, falls if a takedown fails, and loses the hold to knockback."""
    invisible: bool = False

    @property
    def using(self) -> str | None:
        return None if self.name == BODY else self.name

    def needs_hands(self, who: Combatant) -> bool:
        return self.takes_hands and not (
            self.name == BODY and "constrictor" in sheet_of(who).traits
        )

    def lacks(self, who: Combatant, doing: str) -> Reason | None:
        """Why `who` can never use it."""
        return NO_STRENGTH(who=who, action=doing) if sheet_of(who).st is None else None

    def reach(self, who: Combatant) -> int:
        return 1

    def out_of_reach(self, who: Combatant, target: Combatant) -> Reason | None:
        return common.out_of_reach(who, target, self.reach(who))

    def skill(self, state: Encounter, who: Combatant, arms: tuple[str, ...] = ()) -> Modifiers:
        return dexterity_in_turn(state, who, sheet_of(who).grappling, arms)

    def strength(self, who: Combatant) -> Modifiers:
        return strength(who)

    def twist(self, who: Combatant, rule: str) -> tuple[Modifiers, Dice]:
        """The level and the damage of a neck snap or a wrench."""
        return self.strength(who) | {rule: _SNAP}, sheet_of(who).swing_dice


class _Telekinetic(HoldKind):
    def lacks(self, who: Combatant, doing: str) -> Reason | None:
        return None if sheet_of(who).telekinesis else _NO_TELEKINESIS(who=who)

    def reach(self, who: Combatant) -> int:
        return _power(who).range

    def skill(self, state: Encounter, who: Combatant, arms: tuple[str, ...] = ()) -> Modifiers:
        return dexterity_in_turn(state, who, (TELEKINESIS, _power(who).grapple))

    def strength(self, who: Combatant) -> Modifiers:
        return {"telekinetic_st": _power(who).st}

    def twist(self, who: Combatant, rule: str) -> tuple[Modifiers, Dice]:
        power = _power(who)
        if power.snap is None:
            return self.strength(who) | {rule: _SNAP}, power.snap_dice
        return {"telekinetic_snap": power.snap}, power.snap_dice


def _power(who: Combatant) -> Telekinesis:
    """Someone whose sheet was amended may have lost it with a hold still on."""
    return sheet_of(who).telekinesis or Telekinesis(0, 0, 0, range=0)


def strength(who: Combatant) -> Modifiers:
    return {"st": sheet_of(who).st or 0}


def kind_of(state: Encounter, using: str | None) -> HoldKind:
    """A hold that names no kind of the ruleset's is bodily."""
    kinds = rules_of(state).all(HoldKind)
    return kinds.get(using or BODY) or kinds[BODY]


RECORDS = (
    HoldKind(BODY),
    _Telekinetic(TELEKINESIS, takes_hands=False, bodily=False, invisible=True),
)
