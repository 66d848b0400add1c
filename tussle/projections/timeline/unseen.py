"""Lines for events whose story is, in whole or in part, another team's secret."""

from tussle.messages import Message, Phrase
from tussle.projections.phrases import Data
from tussle.projections.timeline.cast import Cast, Tellers
from tussle.projections.timeline.commands import command_as_shown

HIDDEN = Phrase("line.hidden", "This is about {who}, and only their team can read it.")
_INSTRUCTED = Phrase("line.hidden_instructions", "{who} has new instructions, which are secret.")
_BRINGS = Phrase("line.hidden_supplies_brought", "{who} brings supplies.")
_SUPPLIED = Phrase("line.hidden_supplies", "{who}'s supplies change ({cause}).")


def _hidden(data: Data, cast: Cast) -> Message:
    return HIDDEN(who=cast(data["combatant"]))


def _supplied(data: Data, cast: Cast) -> Message:
    who, cause = cast(data["combatant"]), data["cause"]
    return _BRINGS(who=who) if cause == "carry" else _SUPPLIED(who=who, cause=cause)


TELLERS: Tellers = {
    "command": ("command", command_as_shown),
    "status": ("bookkeeping", _hidden),
    "adjusted": ("bookkeeping", _hidden),
    "marked": ("bookkeeping", _hidden),
    "remark": ("bookkeeping", _hidden),
    "supplied": ("outcome", _supplied),
    "delegated": ("bookkeeping", lambda data, cast: _INSTRUCTED(who=cast(data["combatant"]))),
}
