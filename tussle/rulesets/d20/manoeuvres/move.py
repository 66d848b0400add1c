"""The four paces, and getting up."""

from tussle.rules import common, move_action
from tussle.rulesets.d20.body import holds, movement
from tussle.rulesets.d20.body.entries import Entry

SHUFFLE = movement.Move("shuffle", squares=1, guard=5, crawls=True)
CAUTIOUS = movement.Move("cautious_move", 15)
RUN = movement.Move("run", 30, guard=-3)

_USUAL = CAUTIOUS.pace("cautious")
PACES = (SHUFFLE.pace("shuffle"), movement.COMBAT_PACE, _USUAL, RUN.pace("run"))

RECORDS = (
    Entry("move", 40),
    *SHUFFLE.records(),
    CAUTIOUS,
    *RUN.records(),
    move_action(
        *PACES,
        usual=_USUAL,
        description="A shuffle helps your defence, a run harms it, and a combat move is free.",
    ),
    common.STAND.unless(lambda state, who, _: holds.forbids(state, who, "rise")),
)
