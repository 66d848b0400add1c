"""A pulled blow does half of its dice, and none of the attacker's bonus."""

from tussle.rulesets.d20 import rolls
from tussle.rulesets.d20.blow import Blow
from tussle.rulesets.d20.entries import Entry
from tussle.rulesets.d20.rider import Rider

_PULLED_ON = 11


class _PullPunch(Rider):
    def comes_off(self, blow: Blow) -> bool:
        return blow.total + sum(rolls.trained(blow.attacker, (self.name,)).values()) >= _PULLED_ON

    def damage(self, blow: Blow, amount: int) -> int:
        of_the_weapon = sum(dice.plus for dice in blow.means.dice)
        return (amount - of_the_weapon) // 2 + of_the_weapon


RECORDS = (
    Entry("pull_punch", 45, rolled=True),
    _PullPunch("pull_punch", declared=True, melee_only=True, alone=True, drops_bonus=True),
)
