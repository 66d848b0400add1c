"""An extra effect of a hit, such as a critical strike or a knockout, as a record."""

from dataclasses import dataclass

from tussle.rules import Combatant, Encounter, Reason, Remark, RuleRecord, Scene, Why, moments
from tussle.rulesets.d20.body.means import Means
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.deflection import Deflected

MELEE_ONLY = Why("melee_only", "{effect:title} cannot be used with a ranged weapon.")


@dataclass(frozen=True)
class Rider(RuleRecord):
    """An entry that is selected n times sets it off on a natural 21 - n."""

    declared: bool = False
    gamble: bool = False
    """Declaring it gives up the damage bonus and every other rider, even if it fails."""
    joins: bool = False
    """When it is declared, those that need no declaration still come with it."""
    undeclared: str | None = None
    """The entry whose natural roll sets it off without a declaration."""
    from_behind: str | None = None
    always: str | None = None
    melee_only: bool = False
    alone: bool = False
    """No other rider joins it."""
    drops_bonus: bool = False
    dice_times: int = 1
    damage_times: int = 1
    direct: bool = False
    """The damage goes straight to hit points."""

    def cannot_declare(
        self, state: Encounter, who: Combatant, target: Combatant, means: Means
    ) -> Reason | None:
        if self.melee_only and means.ranged:
            return MELEE_ONLY(effect=self.name)
        return None

    def can_work(self, blow: Blow) -> bool:
        """Not an objection, since a refusal would give away the target's sheet."""
        return not (self.melee_only and blow.means.ranged)

    def comes_off(self, blow: Blow) -> bool:
        """Having been declared."""
        return blow.natural > 20 - sheet_of(blow.attacker).known[self.name] or self.is_set_off(blow)

    def is_set_off(self, blow: Blow) -> bool:
        known = sheet_of(blow.attacker).known
        return (
            blow.natural > 20 - known.get(self.undeclared or "", 0)
            or self.always in known
            or (blow.behind and blow.unaware and self.from_behind in known)
            or self.name == blow.certain
        )

    def damage(self, blow: Blow, amount: int) -> int | None:
        """The amount after this rider, if it changes it."""
        return amount * self.damage_times if self.damage_times > 1 else None


class Struck(moments.After, frozen=True):
    """A blow has hurt `who`, and has felled them if it does. `riders` are those in effect."""

    blow: Blow
    riders: tuple[str, ...]
    amount: int
    deflected: Deflected


def riders_of(scene: Scene, blow: Blow) -> list[Rider]:
    """Those that take effect. A `Remark` named like one, or with `_fails` added, tells of it."""
    riders = _in_effect(scene, blow)
    told = [rider.name for rider in riders]
    if blow.declare and blow.declare not in told:
        told.insert(0, f"{blow.declare}_fails")
    for name in told:
        if name in scene.rules.all(Remark):
            scene.remark(blow.attacker, name, blow.target)
    return riders


def _in_effect(scene: Scene, blow: Blow) -> list[Rider]:
    known = scene.rules.all(Rider)
    found = [
        rider
        for name in blow.attack.riders
        if (rider := known[name]).is_set_off(blow) and rider.can_work(blow)
    ]
    undeclared = [rider for rider in found if rider.alone] or found
    if blow.declare is None:
        return undeclared
    declared = known[blow.declare]
    if declared.comes_off(blow) and declared.can_work(blow):
        return [declared, *undeclared] if declared.joins else [declared]
    return [] if declared.gamble else undeclared
