"""Lines for dice."""

from tussle.messages import Message, Phrase
from tussle.projections.phrases import THEN, Data, roll_message
from tussle.projections.timeline.cast import BECAUSE, Cast, Tellers

_ROLL = Phrase("line.roll", "{who} rolls {purpose}{rule}: {outcome}.")
_PURPOSES = {
    "contest": Phrase("roll.contest", "in the contest"),
    "check": Phrase("roll.check", "a check"),
    "pain": Phrase("roll.pain", "against pain"),
    "duration": Phrase("roll.duration", "for how long it lasts"),
}
_AMOUNTS = ("damage", "healing")
_LEAST = Phrase("roll.never_negative", "{purpose} is never less than 0")
TOLD_BY_THE_SEQUEL = (*_AMOUNTS, "duration", "initiative", "contest")
"""Where the reader may not see such a roll, the events after it tell all that there is."""


def _roll(data: Data, cast: Cast) -> Message:
    who, purpose = cast(data["combatant"]), data["purpose"]
    rule = None if data["rule"] == purpose else BECAUSE(cause=data["rule"])
    own = cast.wording.phrases  # A ruleset can word the rolls of a purpose, or of one rule.
    phrase = own.get(f"purpose.{purpose}.{data['rule']}") or own.get(f"purpose.{purpose}")
    phrase = phrase or _PURPOSES.get(purpose)
    what = phrase() if phrase else purpose
    outcome = roll_message(data)
    if purpose in _AMOUNTS and (total := data.get("total", 1)) < 1:
        least = own.get(f"least.{purpose}.{data['rule']}")
        if least or total < 0:
            outcome = THEN(first=outcome, second=least() if least else _LEAST(purpose=purpose))
    return _ROLL(who=who, purpose=what, rule=rule, outcome=outcome)


_TIE = Phrase("line.contest_tied", "The contest ({rule}) is a tie, and the attempt fails.")
_WON = Phrase("line.contest_won", "{who} wins the contest ({rule}).")
_WON_BY = Phrase("line.contest_won_by", "{who} wins the contest ({rule}) by {margin}.")
_LOST = Phrase(
    "line.contest_lost", "{who} wins the contest{by}, so {other}'s attempt ({rule}) fails."
)
_BY = Phrase("clause.by_margin", " by {margin}")


def _contest(data: Data, cast: Cast) -> Message:
    if "winner" not in data:
        return _TIE(rule=data["rule"])
    who, rule, margin = cast(data["winner"]), data["rule"], data.get("margin")
    if who.id != data["initiator"]:
        by = _BY(margin=margin) if margin else None
        return _LOST(who=who, by=by, other=cast(data["initiator"]), rule=rule)
    return _WON_BY(who=who, rule=rule, margin=margin) if margin else _WON(who=who, rule=rule)


TELLERS: Tellers = {
    "roll": ("outcome", _roll),
    "contest": ("outcome", _contest),
}
