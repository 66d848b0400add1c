"""A pulled blow does half of its dice, and none of the attacker's bonus."""

from collections.abc import Iterable

from tussle.rules import Combatant, Command, Encounter, Remark, Scene, rule
from tussle.rulesets.d20.body import holds, rolls
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.defence import answer
from tussle.rulesets.d20.combat.rider import Rider, riders_of

_PULLED_ON = 11
_PULLED_HOLD = "pulled_hold"


class _PullPunch(Rider):
    def comes_off(self, blow: Blow) -> bool:
        return blow.total + sum(rolls.trained(blow.attacker, (self.name,)).values()) >= _PULLED_ON

    def damage(self, blow: Blow, amount: int) -> int:
        of_the_weapon = sum(dice.plus for dice in blow.means.dice)
        return (amount - of_the_weapon) // 2 + of_the_weapon


@rule
def pulled(state: Encounter, who: Combatant, answers: Iterable[Command]) -> list[Command]:
    """Those counter-attacks again, pulled, for someone who knows how."""
    if "pull_punch" not in sheet_of(who).known:
        return []
    return [answer(way.action, way.weapon, way.part, way.attack, "pull_punch") for way in answers]


def begin_hold(scene: Scene, blow: Blow) -> None:
    """A choke or a crush that is pulled as it lands stays pulled."""
    if any(rider.name == "pull_punch" for rider in riders_of(scene, blow)):
        scene.mark(blow.attacker, holds.mark_for(_PULLED_HOLD, blow.attacker, blow.target), 1)


def end_hold(scene: Scene, holder: Combatant, held: Combatant) -> None:
    scene.mark(holder, holds.mark_for(_PULLED_HOLD, holder, held), 0)


def is_pulled(holder: Combatant, held: Combatant) -> bool:
    return holds.mark_for(_PULLED_HOLD, holder, held) in holder.marks


RECORDS = (
    Entry("pull_punch", 45, rolled=True),
    _PullPunch("pull_punch", declared=True, melee_only=True, alone=True, drops_bonus=True),
    Remark("pull_punch", "{who} holds back, and does {other} only half the harm."),
    Remark("pull_punch_fails", "{who} fails to hold back, and {other} takes the full force."),
    Remark(_PULLED_HOLD, "{who} keeps the hold gentle.", ends="{who}'s gentle hold is over."),
)
