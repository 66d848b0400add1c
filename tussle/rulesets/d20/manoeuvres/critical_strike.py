"""A critical strike doubles the dice and the bonuses."""

from tussle.rules import Remark
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.combat.rider import Rider

RECORDS = (
    Entry("critical_strike", 24, per_levels=3),
    Entry("critical_strike_behind", 25, ("critical_strike",), 6),
    Rider(
        "critical_strike",
        undeclared="critical_strike",
        from_behind="critical_strike_behind",
        dice_times=2,
    ),
    Remark("critical_strike", "{who} lands a critical strike on {other}."),
)
