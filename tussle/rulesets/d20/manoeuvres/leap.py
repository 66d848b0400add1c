"""A leap strikes up to three who share a square. It lands with the last of its three attacks."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import structs

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Listener,
    Reason,
    Remark,
    Scene,
    Status,
    Why,
    glossary,
    grid,
    is_spared,
    moments,
    rooted,
)
from tussle.rulesets.d20.body import holds, movement
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import LONG_MELEE, MELEE, TECHNIQUES, Means
from tussle.rulesets.d20.combat.attack import Attack
from tussle.rulesets.d20.combat.blow import cannot_attack, means_of
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.defence import able
from tussle.rulesets.d20.combat.moments import Defending
from tussle.rulesets.d20.combat.offers import Around
from tussle.rulesets.d20.manoeuvres.strike import ON_A_BLOW

_TARGETS = 3
_COST = 3
_IN_THE_AIR = "leap"


_SCATTERED = Why(
    "targets_scattered", "{action:title} takes up to {most} targets, who must share a square."
)
_WORDS = glossary(f"become_{_IN_THE_AIR}", "landing", "brought_down", "broken_off")


class Leap(Hit):
    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        targets = command.targets or ()
        if len(targets) > _TARGETS or any(
            state.who(id).position != target.position for id in targets
        ):
            return _SCATTERED(action=self.name, most=_TARGETS)
        return None

    def aimed(self, way: Command, target: Combatant) -> Iterator[Command]:
        yield structs.replace(way, targets=(target.id,))

    def more_offers(
        self, state: Encounter, who: Combatant, way: Command, around: Around
    ) -> Iterable[Command]:
        groups: dict[object, list[str]] = {}
        for _, other in around:
            groups.setdefault(other.position, []).append(other.id)
            groups.setdefault((other.position, other.team), []).append(other.id)
        for ids in dict.fromkeys(tuple(group[:_TARGETS]) for group in groups.values()):
            if len(ids) > 1:
                yield structs.replace(way, targets=ids)

    def span(self, state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
        found = super().span(state, who, command)
        if command.targets and len(command.targets) > 1:
            at = state.who(command.targets[0]).position
            among = [other.id for other in state.others(who) if other.position == at]
            found["targets"] = {"among": among, "most": _TARGETS}
        return found

    def launch(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        """Free turns have no order to wait in, so there all three pass at once.

        An action of the fight's content that is like a leap takes as many turns as it costs.
        """
        scene.apply(who, _IN_THE_AIR, f"become_{_IN_THE_AIR}")
        later = scene.rules.by_name[scene.command.action].cost_of(command) - 1
        if not (scene.turn_is_one_action and later > 0 and scene.put_off(who, _IN_THE_AIR, later)):
            self.come_down(scene, who, command)

    def come_down(self, scene: Scene, who: Combatant, command: Command) -> None:
        """On those who are still within reach, and share a square with the first of them."""
        state = scene.state
        aimed_at = map(state.who, command.targets or ())
        if targets := [other for other in aimed_at if self._reaches(state, who, other, command)]:
            together = [other for other in targets if other.position == targets[0].position]
            super().launch(scene, who, together, command)
        else:
            scene.remark(who, "leap_in_vain")
        scene.clear(who, _IN_THE_AIR, "landing")

    def _reaches(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> bool:
        return (
            target.present
            and not is_spared(state, target)
            and not (grid.apart(who, target) != MELEE and rooted(state, who))
            and not grid.wall_between(state, who.position, target.position)
            and movement.melee_square(state, who.position, target.position) is not None
            and not self.is_stopped(state, who, target, command)
        )

    def make(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        for target in targets:
            # A defence against an earlier blow may have stopped the rest.
            if not who.has(_IN_THE_AIR) or self.is_stopped(scene.state, who, target, command):
                break
            super().make(scene, who, [target], command)

    def is_stopped(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> bool:
        means = means_of(state, who, self, command)
        if not isinstance(means, Means) or brought_down(who):
            return True
        return cannot_attack(state, who, target, self, means) is not None


def brought_down(who: Combatant) -> bool:
    return who.posture != "standing" or holds.tied(who)


def _last_turn(scene: Scene, who: Combatant, command: Command) -> None:
    """The command may be an action of the fight's content that is like a leap."""
    action = scene.rules.by_name[command.action]
    leap = scene.rules.all(Attack)[action.like or action.name]
    assert isinstance(leap, Leap)
    blows = partial(leap.come_down, scene, who, command)
    if not able(who) or brought_down(who):
        scene.clear(who, _IN_THE_AIR, "brought_down")
        return
    scene.remark(who, "leap_lands")
    if action.conclude:
        action.conclude(scene, who, blows)
    else:
        blows()


def _break_off(scene: Scene, defending: Defending) -> None:
    scene.clear(defending.who, _IN_THE_AIR, "broken_off")


def _bring_down(scene: Scene, changed: moments.Changed) -> None:
    who = changed.who
    if brought_down(who) or who.awareness != "alert" or who.mobility != "free":
        scene.clear(who, _IN_THE_AIR, "brought_down" if who.conscious else "collapse")


LEAP = Leap(
    "leap_attack",
    ("strike",),
    techniques=tuple(TECHNIQUES),
    armed=True,
    riders=ON_A_BLOW,
    cost=_COST,
    reach=LONG_MELEE,
    acrobatic=True,
    lands_in_melee=True,
    aimed_by="targets",
    extra_damage=3,
    contains=("strike",),
    borrows=True,
    description="Leap at up to three who share a square, for extra damage.",
)
RECORDS = (
    Entry("leap_attack", 38, level=4),
    *LEAP.records(),
    Listener("leap_broken_off", Defending, _break_off, _IN_THE_AIR, at_once=True),
    Listener("leap_attack", moments.Changed, _bring_down, _IN_THE_AIR, at_once=True),
    Status(
        _IN_THE_AIR, resume=_last_turn, fleeting=True, begins="leaps", ends="is no longer leaping"
    ),
    Remark("leap_lands", "This is the last turn of {who}'s leap, and its blows fall."),
    Remark("leap_in_vain", "{who} can no longer strike anyone that the leap was aimed at."),
)
