"""An attack as a record: its restrictions, and how it is made. A manoeuvre adds its effect."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from msgspec import structs

from tussle.rules import (
    Action,
    Combatant,
    Command,
    Encounter,
    Item,
    Modifiers,
    Phrase,
    Reason,
    RuleRecord,
    Scene,
    Square,
    Why,
    facing,
    glossary,
    grid,
    reasons,
    rooted,
    rules_of,
    title,
    titles,
)
from tussle.rulesets.d20.body import holds, movement
from tussle.rulesets.d20.body.entries import unknown_to
from tussle.rulesets.d20.body.means import BASIC, BOTH_WEAPONS, LIMB_OF, MELEE, Means
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.blow import Blow, cannot_attack, means_of
from tussle.rulesets.d20.combat.defence import Attempt, Choice, Defence, able, resolve
from tussle.rulesets.d20.combat.moments import Attacking
from tussle.rulesets.d20.combat.offers import Around, offers
from tussle.rulesets.d20.combat.rider import Rider

_WRONG_MEANS = Why("cannot_be_made_using", "That {action} cannot be made using {means}.")
_CANNOT_DECLARE = Why("cannot_declare", "{effect:title} cannot be declared on {action:title}.")
_NOT_STANDING = Why("must_be_standing", "{who} must be standing for {action:title}.")
_NOT_MELEE = Why(
    "needs_melee_blow", "{action:title} needs a blow or a melee weapon that works at melee range."
)
_NOWHERE_TO_LAND = Why(
    "nowhere_to_land",
    "{action:title} must end at melee range, and obstacles leave no square for that.",
)
_WRONG_PART = Why("wrong_part", "{action:title} takes one of these parts: {parts}.")


@dataclass(frozen=True)
class Attack(RuleRecord):
    bonuses: tuple[str, ...]
    means: Means | None = None
    """None where the attacker chooses one of `techniques`, or a weapon if it is `armed`."""
    techniques: tuple[str, ...] = ()
    armed: bool = False
    riders: tuple[str, ...] = ()
    needs: int = 5
    cost: int = 1
    reach: int | None = None
    """How far it carries the blow, in place of the reach of its means."""
    acrobatic: bool = False
    lands_in_melee: bool = False
    parried: bool = True
    defence_penalty: int = 0
    only_free_defences: bool = False
    parts: tuple[str, ...] = ()
    """The first is the default."""
    at_the_guard: bool = False
    """It is aimed at a limb, which may be named with its side, or at an item."""
    grabs: bool = False
    steps_back: bool = False
    """The options show it once with a step back after it."""
    in_a_crowd: int | None = 1
    """How many of its variants the options list against each of a crowd."""
    aimed_by: str = "target"
    takes: tuple[str, ...] = ("then_to",)
    """The command's fields, beyond `to` and those that follow from the rest of this record."""
    description: str = ""
    contains: tuple[str, ...] = ()
    """The actions that it is made of. What forbids one of them forbids it."""
    borrows: bool = False

    def records(self) -> tuple["Attack", Action]:
        """For an attack that can be commanded."""
        fields = {
            "attack": self.techniques,
            "weapon": self.armed,
            "using": self.armed,
            "part": self.parts,
            "item": self.at_the_guard,
            "declare": self.riders,
        }
        takes = (*(field for field, taken in fields.items() if taken), "to", *self.takes)
        return self, Action(
            self.name,
            self.run,
            partial(offers, self),
            self.objection,
            (self.aimed_by,),
            takes,
            self.cost,
            self.span,
            can_fail=True,
            description=self.description,
            borrows=self.borrows,
        )

    def phrases(self) -> tuple[Phrase, ...]:
        return *glossary(self.name), *titles(self.name)

    def techniques_of(self, who: Combatant) -> tuple[str, ...]:
        return _known(self.techniques, sheet_of(who).advanced_attacks)

    # What it needs.

    def objection(self, state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
        reason: Reason | str | None
        if reason := unknown_to(who, self.name):
            return reason
        if not isinstance(means := means_of(state, who, self, command), Means):
            return means
        if command.using not in (None, self.using(command)):
            return _WRONG_MEANS(action=self.name, means=command.using)
        if command.to is not None:
            if command.then_to is not None:
                return reasons.CONFLICTING_FIELDS(action=self.name, fields=("to", "then_to"))
            if reason := movement.COMBAT_PACE.objection(state, who, command.to):
                return reason
            who = structs.replace(who, position=command.to)
        targets = _targets(state, command)
        for target in targets:
            if reason := cannot_attack(state, who, target, self, means):
                return reason
            if command.declare and (
                reason := self._cannot_declare(state, who, target, means, command.declare)
            ):
                return reason
        return (
            (self.acrobatic and self._cannot_tumble(state, who, targets[0], means))
            or (command.part and self._cannot_aim_at(command.part))
            or self.cannot_command(state, who, targets[0], command)
            or (command.then_to and self._cannot_move_on(state, who, targets[0], command))
            or None
        )

    def using(self, command: Command) -> str | None:
        """The one word that the command may have in `using`."""
        return BOTH_WEAPONS

    def cannot_try(self, state: Encounter, who: Combatant, target: Combatant) -> Reason | None:
        """Its own restrictions, however it comes to be made."""
        return None

    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        """Its own restrictions on a command."""
        return None

    def _cannot_declare(
        self, state: Encounter, who: Combatant, target: Combatant, means: Means, name: str
    ) -> Reason | None:
        if reason := unknown_to(who, name):
            return reason
        if name not in self.riders:
            return _CANNOT_DECLARE(effect=name, action=self.name)
        return rules_of(state).all(Rider)[name].cannot_declare(state, who, target, means)

    def _cannot_tumble(
        self, state: Encounter, who: Combatant, target: Combatant, means: Means
    ) -> Reason | None:
        if who.posture != "standing":
            return _NOT_STANDING(who=who, action=self.name)
        if reason := holds.rooted(state, who):
            return reason
        if self.lands_in_melee:
            if means.ranged or not means.nearest <= MELEE <= means.farthest:
                return _NOT_MELEE(action=self.name)
            if (at := movement.melee_square(state, who.position, target.position)) is None:
                return _NOWHERE_TO_LAND(action=self.name)
            if at != who.position:
                return rooted(state, who)
        return None

    def _cannot_aim_at(self, part: str) -> Reason | None:
        if (LIMB_OF.get(part, part) if self.at_the_guard else part) not in self.parts:
            return _WRONG_PART(action=self.name, parts=self.parts)
        return None

    def _cannot_move_on(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | str | None:
        if self.lands_in_melee:
            at = movement.melee_square(state, who.position, target.position)
            who = structs.replace(who, position=at)
        return movement.COMBAT_PACE.objection(state, who, command.then_to)

    # How it is offered.

    def aimed(self, way: Command, target: Combatant) -> Iterator[Command]:
        """Its variants against one target."""
        for part in self.parts or (None,):
            yield structs.replace(way, target=target.id, part=part)

    def more_offers(
        self, state: Encounter, who: Combatant, way: Command, around: Around
    ) -> Iterable[Command]:
        """Those that are not simply aimed at one of the combatants within reach."""
        return ()

    def span(self, state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
        if not (command.to or command.then_to):
            return {}
        return {"to" if command.to else "then_to": movement.COMBAT_PACE.span(state, who)}

    # How it is attempted, and what success does.

    def run(self, scene: Scene, who: Combatant, command: Command) -> None:
        if command.to is not None:
            scene.move(who, command.to, movement.COMBAT.name)
        self.launch(scene, who, _targets(scene.state, command), command)

    def launch(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        """Everything that follows the move before it."""
        state, move = scene.state, movement.COMBAT
        if self.lands_in_melee:
            at = movement.melee_square(state, who.position, targets[0].position)
            scene.move(who, at or who.position, self.name)
            scene.face(who, targets[0].position, self.name)
        self.make(scene, who, targets, command)
        if (
            (after := command.then_to)
            and able(who)
            and not (move.cannot_travel(state, who) or rooted(state, who))
            and not grid.walk_objection(state, who, after, move.steps(state, who))
        ):
            scene.face(who, after, move.name)
            scene.move(who, after, move.name)

    def make(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        means, situation = means_of(scene.state, who, self, command), command.situation or ()
        assert isinstance(means, Means)
        target = targets[0]
        scene.after(Attacking(who, target, "behind" in situation))
        part = command.part or (self.parts[0] if self.parts else None)
        blow = Blow(
            self,
            who,
            target,
            means,
            part,
            self.item_aimed_at(scene.state, target, command),
            command.declare,
            command.using,
            "behind" in situation or facing.is_behind(scene.start, who, target),
            "unaware" in situation or facing.is_unaware(scene.state, target),
            own=True,
        )
        self.deliver(scene, blow, command)

    def item_aimed_at(self, state: Encounter, target: Combatant, command: Command) -> Item | None:
        return target.in_hand(command.item)

    def bonus_for_part(self, part: str | None) -> Modifiers:
        """What the part that it is aimed at adds to its roll."""
        return {}

    def bonus_from_holds(self, state: Encounter, blow: Blow) -> Modifiers:
        """What the attacker's holds add to this attack in particular."""
        return {}

    def deliver(self, scene: Scene, blow: Blow, command: Command) -> None:
        resolve(scene, blow)

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        raise NotImplementedError(f"{title(self.name)} needs a `land` that says what it does.")


@dataclass(frozen=True)
class BodilyGrab(Attack):
    """An attack that takes the attacker into the target's square."""

    takes: tuple[str, ...] = ()
    grabs: bool = True

    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        return holds.cannot_close_in(state, who, target)


_NOT_BY_HAND = Why(
    "needs_attack_by_hand",
    "{action:title} needs an attack that is made by hand from within melee range.",
)
_RANGED = Why("not_against_ranged", "{action:title} does not work against a ranged weapon.")


@dataclass(frozen=True)
class Reversal(Defence):
    """A defence whose success has the effect of the attack named `turns`, with no other roll."""

    turns: str = ""

    def attack(self, state: Encounter) -> Attack:
        return rules_of(state).all(Attack)[self.turns]

    def cannot_use(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        if grid.apart(who, blow.attacker) > MELEE or blow.means.kind in ("thrown", "body"):
            return _NOT_BY_HAND(action=self.name)
        return self.cannot_turn(state, blow, who)

    def cannot_turn(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        if blow.means.ranged:
            return _RANGED(action=self.name)
        if holds.usable_hands(state, who, blow.attacker) < 2:
            return reasons.NEEDS_BOTH_HANDS(who=who, action=self.name)
        return None

    def succeed(self, scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
        attack = self.attack(scene.state)
        assert attack.means is not None
        turned = Blow(attack, choice.defender, blow.attacker, attack.means, choice.answer.part)
        turned.declare = choice.answer.declare
        turned.natural, turned.total = attempt.natural, attempt.total
        turned.item = blow.means.items[0] if choice.answer.item else None
        turned.land(scene)


@lru_cache(maxsize=1024)
def _known(techniques: tuple[str, ...], advanced: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in techniques if name in BASIC or name in advanced)


def _targets(state: Encounter, command: Command) -> list[Combatant]:
    return list(map(state.who, command.targets or (command.target,)))
