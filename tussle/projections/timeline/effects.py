"""Lines for what only a fight's content brings about: costs, zones, positions and the like."""

from tussle.events.facts import NO_STATUS
from tussle.messages import Message, Phrase, glossary
from tussle.projections.hidden_statuses import UNSEEN
from tussle.projections.phrases import Data
from tussle.projections.timeline.cast import Cast, Tellers, why_of
from tussle.projections.timeline.unseen import HIDDEN

_WORDS = glossary(UNSEEN)

_SPENT = Phrase("line.spent", "{who} spends {costs} ({cause}).")
_COST = Phrase("clause.cost", "{spent} {pool}, leaving {left}")


def _spent(data: Data, cast: Cast) -> Message:
    costs = [
        _COST(spent=n, pool=pool, left=data["left"][pool]) for pool, n in data["spent"].items()
    ]
    return _SPENT(who=cast(data["combatant"]), costs=costs, cause=data["cause"])


_ZONE = Phrase("line.zone", "A zone ({zone}) now covers {square}{until}.")
_WIDE_ZONE = Phrase(
    "line.wide_zone",
    "A zone ({zone}) now covers {count} squares between {start:square} and {end:square}{until}.",
)
_ZONE_ENDS = Phrase("line.zone_ends", "A zone ({zone}) is gone.")
_UNTIL = Phrase("clause.until_round", ", until the end of round {round}")


def _zone(data: Data, cast: Cast) -> Message:
    if not (squares := data.get("squares")):
        return _ZONE_ENDS(zone=data["zone"])
    until = _UNTIL(round=data["until"]) if "until" in data else None
    if len(squares) == 1:
        return _ZONE(zone=data["zone"], square=squares[0], until=until)
    xs, ys = zip(*squares, strict=True)
    start, end = (min(xs), min(ys)), (max(xs), max(ys))
    return _WIDE_ZONE(zone=data["zone"], count=len(squares), start=start, end=end, until=until)


_ADJUSTED = Phrase("line.adjusted", "Statuses change what {who}'s sheet gives for: {fields}.")
_UNADJUSTED = Phrase("line.unadjusted", "No status changes {who}'s sheet any more.")


def _adjusted(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    if "fields" not in data:
        return _UNADJUSTED(who=who)
    return _ADJUSTED(who=who, fields=list(data["fields"]))


_POSITION = Phrase("line.position", "{holder} now has {who} in {position}{why}.")
_REVERSED = Phrase(
    "line.position_reversed", "{holder} reverses the hold, and now has {who} in {position}."
)
_POSITION_ENDS = Phrase("line.position_ends", "{holder} no longer has {who} in {position}{why}.")
_SHOWN = Phrase("line.status_revealed", "{who} turns out to be {status}.")


def own_change(data: Data, cast: Cast) -> Message | None:
    """The line for a transition of a position or a hidden status. None for any other."""
    who = cast(data["combatant"])
    if data["machine"] == "position" and "holder" in data:
        holder, why = cast(data["holder"]), why_of(data, data["to"])
        if data["to"] == NO_STATUS:
            return _POSITION_ENDS(who=who, holder=holder, position=data["from"], why=why)
        if data["trigger"] == "reverse":
            return _REVERSED(who=who, holder=holder, position=data["to"])
        return _POSITION(who=who, holder=holder, position=data["to"], why=why)
    if data.get("secret") and data["machine"] == UNSEEN:
        return HIDDEN(who=who)
    return _SHOWN(who=who, status=data["to"]) if data["trigger"] == "reveal" else None


ABSORBS = Phrase("clause.absorbs", "can absorb {level} more damage")
STACKS = Phrase("clause.stacks", "is stacked {level} deep")
OUT = Phrase("line.out", "{who} is out of the fight ({cause}).")

TELLERS: Tellers = {
    "spent": ("outcome", _spent),
    "zone": ("outcome", _zone),
    "adjusted": ("bookkeeping", _adjusted),
}
