"""A knockout stuns someone who saves against the pain, and knocks out anyone else."""

from tussle.rules import Listener, Remark, Scene
from tussle.rulesets.d20.body import harm
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import D4, D6
from tussle.rulesets.d20.body.sheet import Sheet
from tussle.rulesets.d20.combat.rider import Rider, Struck


def _knock_out(scene: Scene, struck: Struck) -> None:
    who, by = struck.who, struck.blow.attacker
    if "knockout" not in struck.riders or struck.deflected.stays_awake:
        return
    if harm.is_past_knocking_out(scene, who):
        return
    if harm.bears_pain(scene, who, {}):
        length = scene.roll(by, "duration", D4, "knockout")
        harm.afflict(scene, who, "stunned", "knockout", length)
    else:
        harm.black_out(scene, who, by, "knockout", D6)


def _check_automatic(entry: Entry, sheet: Sheet) -> None:
    if sheet.known.get(entry.name, 0) > sheet.known.get("knockout", 0):
        raise entry.broken("cannot be selected more often than `knockout`")


RECORDS = (
    Entry("knockout", 36, per_levels=2),
    Entry("automatic_knockout", 7, ("knockout",), 5, repeats=True, check=_check_automatic),
    Entry("knockout_behind", 37, ("knockout",), 6),
    Rider(
        "knockout",
        declared=True,
        gamble=True,
        undeclared="automatic_knockout",
        from_behind="knockout_behind",
        melee_only=True,
        drops_bonus=True,
    ),
    Listener("knockout", Struck, _knock_out, at_once=True),
    Remark("knockout", "{who} lands a knockout blow on {other}."),
    Remark("knockout_fails", "{who} hits {other}, but it is no knockout blow."),
)
