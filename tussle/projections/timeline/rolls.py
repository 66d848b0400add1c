"""Lines for dice."""

from tussle.messages import Message, Phrase
from tussle.projections.phrases import Data, roll_message
from tussle.projections.timeline.cast import BECAUSE, Cast, Tellers

_ROLL = Phrase("line.roll", "{who} rolls {purpose}{rule}: {outcome}.")
_PURPOSES = {
    "contest": Phrase("roll.contest", "in the contest"),
    "check": Phrase("roll.check", "a check"),
    "pain": Phrase("roll.pain", "against pain"),
    "duration": Phrase("roll.duration", "for how long it lasts"),
}


def _roll(data: Data, cast: Cast) -> Message:
    who, purpose = cast(data["combatant"]), data["purpose"]
    rule = None if data["rule"] == purpose else BECAUSE(cause=data["rule"])
    own = cast.wording.phrases  # A ruleset can word the rolls of a purpose, or of one rule.
    phrase = own.get(f"purpose.{purpose}.{data['rule']}") or own.get(f"purpose.{purpose}")
    phrase = phrase or _PURPOSES.get(purpose)
    what = phrase() if phrase else purpose
    return _ROLL(who=who, purpose=what, rule=rule, outcome=roll_message(data))


_TIE = Phrase("line.contest_tied", "The contest ({rule}) is a tie.")
_WON = Phrase("line.contest_won", "{who} wins the contest ({rule}).")
_WON_BY = Phrase("line.contest_won_by", "{who} wins the contest ({rule}) by {margin}.")


def _contest(data: Data, cast: Cast) -> Message:
    if "winner" not in data:
        return _TIE(rule=data["rule"])
    if "margin" not in data:
        return _WON(who=cast(data["winner"]), rule=data["rule"])
    return _WON_BY(who=cast(data["winner"]), rule=data["rule"], margin=data["margin"])


TELLERS: Tellers = {
    "roll": ("outcome", _roll),
    "contest": ("outcome", _contest),
}
