"""Lines for commands that are kept for later, and for what is dropped or taken back."""

from tussle.messages import Message, Phrase, Worded
from tussle.projections.phrases import Data, command_message
from tussle.projections.timeline.cast import Cast, Tellers
from tussle.projections.timeline.commands import commander

_BEAT = Phrase("line.beat", "Beat {number}. To choose: {everyone}.")
_EMPTY_BEAT = Phrase("line.empty_beat", "Nobody can act. The game master moves the fight on.")
_AWAITED = Phrase("line.awaited", "Still to choose: {everyone}.")
_NOBODY_AWAITED = Phrase("line.nobody_awaited", "Nobody is left to choose.")
_MISSED = Phrase("line.missed", "No choice came in time from {everyone}, so they pass the round.")


def _beat(data: Data, cast: Cast) -> Message:
    everyone = [cast(id) for id in data["waiting_for"]]
    return _BEAT(number=data["number"], everyone=everyone) if everyone else _EMPTY_BEAT()


def _awaited(data: Data, cast: Cast) -> Message:
    if missed := data.get("missed"):
        return _MISSED(everyone=[cast(id) for id in missed])
    everyone = [cast(id) for id in data["waiting_for"]]
    return _AWAITED(everyone=everyone) if everyone else _NOBODY_AWAITED()


_CHOSEN = Phrase("line.chosen", "{who} chooses: {command}.")
_CHOSEN_UNSEEN = Phrase("line.hidden_choice", "{who} has chosen.")


def _chosen(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    if "command" not in data:
        return _CHOSEN_UNSEEN(who=who)
    return _CHOSEN(who=who, command=command_message(data["command"], cast.name))


_DEFERRED = Phrase("line.deferred", "{who}: {command}. It waits until this exchange is over.")


def _deferred(data: Data, cast: Cast) -> Message:
    command = data["command"]
    return _DEFERRED(who=commander(command, cast), command=command_message(command, cast.name))


_CHOICE_DROPPED = Phrase(
    "line.choice_dropped", "{who}'s choice{command} is no longer allowed, and is lost.{why}"
)
_DROPPED = Phrase(
    "line.command_dropped", "The command that waited{command} is no longer allowed.{why}"
)
_WHICH = Phrase("clause.which_command", ", {command},")
_REFUSAL = Phrase("clause.refusal", " {refusal}")


def _dropped(data: Data, cast: Cast) -> Message:
    command = why = None
    if "command" in data:
        command = _WHICH(command=command_message(data["command"], cast.name))
    if "reason" in data:
        why = _REFUSAL(refusal=Worded(data["detail"], data["reason"], data["params"]))
    if "combatant" in data:
        return _CHOICE_DROPPED(who=cast(data["combatant"]), command=command, why=why)
    return _DROPPED(command=command, why=why)


_UNDONE = Phrase("line.undone", "Events {first} to {last} are undone, and no longer count.")
_ONE_UNDONE = Phrase("line.one_undone", "Event {first} is undone, and no longer counts.")


def _undone(data: Data, cast: Cast) -> Message:
    first, last = data["first"], data["last"]
    return _ONE_UNDONE(first=first) if first == last else _UNDONE(first=first, last=last)


TELLERS: Tellers = {
    "beat": ("heading", _beat),
    "awaited": ("bookkeeping", _awaited),
    "chosen": ("bookkeeping", _chosen),
    "deferred": ("command", _deferred),
    "dropped": ("command", _dropped),
    "undone": ("heading", _undone),
}
