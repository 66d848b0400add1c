"""Softening a blow that has landed, or keeping one's feet."""

from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.combat.deflection import OUTCOMES, Deflected, Deflection

RECORDS = (
    *OUTCOMES,
    Entry("roll_with_impact", 46, rolled=True),
    Deflection(
        "roll_with_impact",
        Deflected("roll_with_impact", halves=1),
        description="Try to halve the damage.",
    ),
    Entry("break_fall", 15, ("roll_with_impact",), rolled=True),
    Deflection(
        "break_fall",
        Deflected("break_fall", halves=0, stays_awake=True),
        Deflected("break_fall", halves=1),
        cost=1,
        description="Take half the damage, or none if the roll succeeds.",
    ),
    Entry("maintain_balance", 39, rolled=True),
    Deflection(
        "maintain_balance",
        Deflected("maintain_balance", stays_up=True),
        description="Try to stay on your feet.",
    ),
)
