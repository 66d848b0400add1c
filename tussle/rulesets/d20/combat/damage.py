"""An attack that does damage."""

from dataclasses import dataclass

from tussle.rules import Modifiers, Scene, Square, glossary
from tussle.rulesets.d20.body import harm, rolls
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.attack import Attack
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.deflection import UNDEFLECTED, Deflected, deflect
from tussle.rulesets.d20.combat.rider import Rider, Struck, riders_of

_WORDS = glossary("damage_bonus")


@dataclass(frozen=True)
class Hit(Attack):
    knocks_down: bool = False
    bonus_halves: int = 2
    """How much of the damage bonus it adds, in halves."""
    extra_damage: int = 0

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        riders, deflected = riders_of(scene, blow), UNDEFLECTED
        if may_deflect:
            needs = rolls.to_beat(scene.state, blow.total)
            impact = not blow.means.ranged or blow.means.kind == "body"
            deflected = deflect(
                scene, blow.target, needs, blow.attacker, impact=impact, felling=self.knocks_down
            )
        self.displace(scene, blow, at)
        amount = self._hurt(scene, blow, riders, deflected) if deflected.halves else 0
        if self.knocks_down and not deflected.stays_up:
            scene.change_if_possible(blow.target, "fall", self.name)
        names = tuple(rider.name for rider in riders)
        scene.after(Struck(blow.target, blow, names, amount, deflected))

    def displace(self, scene: Scene, blow: Blow, at: Square | None) -> None:
        """Moves the target, if it does, before the damage."""

    def _bonuses(self, scene: Scene, blow: Blow, riders: list[Rider]) -> Modifiers:
        gambled = blow.declare is not None and scene.rules.all(Rider)[blow.declare].gamble
        if blow.means.shot or gambled or any(rider.drops_bonus for rider in riders):
            return {}
        own = sheet_of(blow.attacker).damage_bonus * self.bonus_halves // 2
        return {"damage_bonus": own, self.name: self.extra_damage}

    def _hurt(self, scene: Scene, blow: Blow, riders: list[Rider], deflected: Deflected) -> int:
        who, means, doubling = blow.attacker, blow.means, 1
        rule = "weapon" if means.items else self.name if self.means else means.name
        for rider in riders:
            if rider.dice_times > 1:
                rule, doubling = rider.name, rider.dice_times
        bonuses = {name: n * doubling for name, n in self._bonuses(scene, blow, riders).items()}
        first, *others = (dice.times(doubling) for dice in means.dice)
        amount = scene.roll(who, "damage", first, rule, bonuses, against=blow.target)
        amount += sum(scene.roll(who, "damage", dice, rule, unaided=True) for dice in others)

        steps = {}
        for rider in riders:
            if (changed := rider.damage(blow, amount)) is not None:
                steps[rider.name] = amount = changed
        if deflected.halves < 2:
            steps[deflected.rule] = amount = amount * deflected.halves // 2
        direct = any(rider.direct for rider in riders)
        harm.wound(
            scene,
            blow.target,
            amount,
            self.name,
            direct=direct,
            by=who,
            steps=steps,
            means=means.kind,
        )
        return amount
