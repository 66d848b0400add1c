"""A leap strikes up to three who share a square. It takes three attacks, and all of that time."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import structs

from tussle.rules import Combatant, Command, Encounter, Scene
from tussle.rulesets.d20 import holds
from tussle.rulesets.d20.blow import cannot_attack, means_of
from tussle.rulesets.d20.damage import Hit
from tussle.rulesets.d20.entries import Entry, title
from tussle.rulesets.d20.hooks import Hooks
from tussle.rulesets.d20.manoeuvres.strike import ON_A_BLOW
from tussle.rulesets.d20.means import LONG_MELEE, TECHNIQUES
from tussle.rulesets.d20.offers import Around

_TARGETS = 3
_COST = 3
# Counts the leap's turns that are not yet over. The blows are struck in the first.
_TURNS = "leap_turns"


class _Leap(Hit):
    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> str | None:
        targets = command.targets or ()
        if len(targets) > _TARGETS or any(
            state.who(id).position != target.position for id in targets
        ):
            return f"{title(self.name)} takes up to {_TARGETS} targets, who must share a square."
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

    def make(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        scene.mark(who, _TURNS, _COST)
        for n, target in enumerate(targets):
            # A defence against an earlier blow may have stopped the rest.
            if n and self._is_stopped(scene.state, who, target, command):
                _break_off(scene, who)
                break
            super().make(scene, who, [target], command)
        if _brought_down(who):
            _break_off(scene, who)
        _count_turn(scene, who)

    def _is_stopped(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> bool:
        means = means_of(state, who, self, command)
        if isinstance(means, str) or _brought_down(who) or who.marks.get(_TURNS) != _COST:
            return True
        return cannot_attack(state, who, target, self, means) is not None


def _brought_down(who: Combatant) -> bool:
    return who.posture != "standing" or holds.tied(who)


def _break_off(scene: Scene, who: Combatant) -> None:
    scene.mark(who, _TURNS, 0)


def _count_turn(scene: Scene, who: Combatant) -> None:
    """Free turns have no order to wait in, so there all three pass at once."""
    if _TURNS in who.marks:
        ordered = scene.state.terms.turns == "ordered"
        scene.mark(who, _TURNS, who.marks[_TURNS] - 1 if ordered else 0)


class _InTheAir(Hooks):
    def start_turn(self, scene: Scene, who: Combatant) -> None:
        _count_turn(scene, who)

    def is_too_busy(self, who: Combatant) -> bool:
        """The blows are over, but the turns that they cost are not."""
        return 0 < who.marks.get(_TURNS, 0) < _COST

    def defends(self, scene: Scene, who: Combatant) -> None:
        _break_off(scene, who)

    def end_round(self, scene: Scene, who: Combatant) -> None:
        _break_off(scene, who)


LEAP = _Leap(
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
    description="Leap at up to three who share a square, for extra damage.",
)
RECORDS = (Entry("leap_attack", 38, level=4), *LEAP.records(), _InTheAir("leap_attack"))
