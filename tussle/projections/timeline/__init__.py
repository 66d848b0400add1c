"""A fight in plain words, one line for each event.

A line is told from its own event alone, so it reads the same wherever a page begins.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter

from msgspec.json import encode

from tussle.events.facts import NO_STATUS
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.hidden_statuses import UNSEEN
from tussle.projections.phrases import Data
from tussle.projections.timeline import (
    combatants,
    commands,
    course,
    effects,
    rolls,
    statuses,
    unseen,
    waiting,
)
from tussle.projections.timeline.cast import Cast, Role, Wording
from tussle.projections.timeline.effects import ABSORBS, STACKS

__all__ = ["ABSORBS", "STACKS", "Wording", "narrate"]

_TELLERS = {
    kind: teller
    for family in (course, commands, waiting, rolls, statuses, combatants, effects)
    for kind, teller in family.TELLERS.items()
}
_WHEN_HIDDEN = _TELLERS | unseen.TELLERS


def narrate(
    events: Iterable[EventDocument],
    names: Mapping[str, str],
    wording: Wording | None = None,
    undone: Sequence[tuple[int, int]] = (),
) -> list[LineDocument]:
    """`undone` has the first and last seq of each stretch that was taken back, in order.

    Most events of a fight repeat an earlier one. Those are worded once, and share their `params`.
    """
    lines, cast = [], Cast(names, wording or Wording())
    told: dict[tuple[str, bool, bytes], LineDocument] = {}
    for event in events:
        content = event["type"], "hidden" in event, encode(event["data"])
        if content not in told:
            told[content] = _line(event, cast)
        line = told[content].copy()
        line["seq"], line["at"] = event["seq"], event["at"]
        if undone and _is_undone(event, undone):
            line["undone"] = True
        lines.append(line)
    return lines


def _is_undone(event: EventDocument, undone: Sequence[tuple[int, int]]) -> bool:
    if "note" in (event["type"], event["data"].get("command", {}).get("action")):
        return False
    place = bisect_left(undone, event["seq"], key=itemgetter(1))
    return place < len(undone) and undone[place][0] <= event["seq"]


def _line(event: EventDocument, cast: Cast) -> LineDocument:
    kind, data = event["type"], event["data"]
    role, tell = (_WHEN_HIDDEN if "hidden" in event else _TELLERS)[kind]
    message = tell(data, cast)
    text, params = message.worded(cast.wording.phrases)
    line: LineDocument = {
        "seq": event["seq"],
        "type": kind,
        "at": event["at"],
        "role": _role(kind, data, role, cast.wording),
        "text": text,
        "key": message.phrase.key,
        "params": params,
    }
    if rule := data.get("rule") or data.get("cause") or data.get("remark"):
        line["rule"] = rule
    return line


def _role(kind: str, data: Data, usual: Role, wording: Wording) -> Role:
    if kind == "actions" and "skips" in data:
        return "outcome"  # It is the reason for a skipped turn.
    if kind == "command" and (data["command"]["action"], data["sender"]) == ("end_beat", "choice"):
        return "bookkeeping"  # It only begins the next beat.
    if kind == "restored" and not any(data["gained"].values()):
        return "bookkeeping"
    if kind == "awaited" and "missed" in data:
        return "outcome"
    if kind == "roll" and "total" not in data and data["purpose"] in rolls.TOLD_BY_THE_SEQUEL:
        return "bookkeeping"
    return "bookkeeping" if kind == "transition" and _goes_without_saying(data, wording) else usual


def _goes_without_saying(change: Data, wording: Wording) -> bool:
    ends = change["to"] == NO_STATUS
    moment, status = ("ends", change["from"]) if ends else ("begins", change["to"])
    if status in wording.implied and change["trigger"] != "reveal":
        return f"{moment}.{status}" not in wording.own
    return change["machine"] == UNSEEN or (ends and change["cause"] in ("fight_over", "collapse"))
