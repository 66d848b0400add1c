"""A fight in plain words, one line for each event."""

from collections.abc import Iterable, Mapping

from tussle.events.facts import NO_STATUS
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.phrases import Data
from tussle.projections.timeline import combatants, commands, course, rolls, statuses
from tussle.projections.timeline.cast import Cast, Role, Wording

__all__ = ["Wording", "narrate"]

_TELLERS = course.TELLERS | commands.TELLERS | rolls.TELLERS | statuses.TELLERS | combatants.TELLERS


def narrate(
    events: Iterable[EventDocument], names: Mapping[str, str], wording: Wording | None = None
) -> list[LineDocument]:
    lines, cast = [], Cast(names, wording or Wording())
    for event in events:
        kind, data = event["type"], event["data"]
        role, tell = _TELLERS[kind]
        message = tell(data, cast)
        text, params = message.worded(cast.wording.phrases)
        line = LineDocument(
            seq=event["seq"],
            type=kind,
            at=event["at"],
            role=_role(kind, data, role),
            text=text,
            key=message.phrase.key,
            params=params,
        )
        if rule := data.get("rule") or data.get("cause") or data.get("remark"):
            line["rule"] = rule
        lines.append(line)
    return lines


def _role(kind: str, data: Data, usual: Role) -> Role:
    if kind == "actions" and "skips" in data:
        return "outcome"  # It is the reason for a skipped turn.
    if kind == "remark" and "remark" not in data:
        return "bookkeeping"  # The reader may not see it.
    moot = kind == "transition" and data["cause"] in ("fight_over", "collapse")
    return "bookkeeping" if moot and data["to"] == NO_STATUS else usual
