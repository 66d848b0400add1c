"""A death blow does triple damage straight to hit points, and stops regeneration."""

from tussle.rules import Listener, Remark, Scene
from tussle.rulesets.d20.body import harm
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.sheet import Sheet, sheet_of
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.rider import Rider, Struck

_SELECTIONS_FOR_17 = 4


class _DeathBlow(Rider):
    def can_work(self, blow: Blow) -> bool:
        own, theirs = sheet_of(blow.attacker), sheet_of(blow.target)
        familiar = theirs.anatomy in (own.anatomy, *own.known_anatomies)
        return super().can_work(blow) and theirs.alive and familiar and not theirs.armored


def _keep_the_wound_open(scene: Scene, struck: Struck) -> None:
    if "death_blow" in struck.riders:
        harm.stop_regeneration(scene, struck.who, struck.blow.attacker, struck.amount)


def _check_automatic(entry: Entry, sheet: Sheet) -> None:
    if entry.name in sheet.known and sheet.known["death_blow"] < _SELECTIONS_FOR_17:
        needed = f"`death_blow` selected {_SELECTIONS_FOR_17} times"
        raise entry.broken(f"requires a Death Blow on 17 to 20: {needed}")


RECORDS = (
    Entry("death_blow", 27, level=8, per_levels=5),
    Entry("automatic_death_blow", 3, ("death_blow",), 15, check=_check_automatic),
    _DeathBlow(
        "death_blow",
        declared=True,
        gamble=True,
        always="automatic_death_blow",
        melee_only=True,
        alone=True,
        drops_bonus=True,
        damage_times=3,
        direct=True,
    ),
    Listener("death_blow", Struck, _keep_the_wound_open, at_once=True),
    Remark("death_blow", "{who} lands a death blow on {other}."),
    Remark("death_blow_fails", "{who} hits {other}, but it is no death blow."),
)
