"""Lines for what people send, and what they are asked."""

from tussle.messages import Message, Phrase, joined
from tussle.projections.phrases import THEN, Data, command_message
from tussle.projections.timeline.cast import BECAUSE, Cast, Tellers

_COMMAND = Phrase("line.command", "{who}: {command}.{sender}")
_MODERATOR = Phrase("clause.moderator", "A moderator")
_GAME_MASTER = Phrase("clause.game_master", "The game master")
_SENDERS = {
    "deadline": Phrase("sender.deadline", " Time ran out, so this default was taken."),
    "standing_order": Phrase("sender.standing_order", " A standing order gave this answer."),
    "autopilot": Phrase("sender.autopilot", " The autopilot chose this."),
}


def _command(data: Data, cast: Cast) -> Message:
    command, sender = data["command"], _SENDERS.get(data["sender"])
    table = _MODERATOR if command["action"] in ("note", "correct") else _GAME_MASTER
    return _COMMAND(
        who=cast(command["actor"]) if "actor" in command else table(),
        command=command_message(command, cast.name),
        sender=sender and sender(),
    )


_PROMPT = Phrase("line.prompt", "{who} is asked for {kind}{against}{answers}.")
_A, _AN = Phrase("clause.a", "a {noun}"), Phrase("clause.an", "an {noun}")
_AGAINST = Phrase("clause.against", " against {other}")
_ANSWERS = Phrase("clause.answers", ": {answers}")


def _prompt(data: Data, cast: Cast) -> Message:
    answers = list(dict.fromkeys(option["action"] for option in data.get("options", ())))
    return _PROMPT(
        who=cast(data["actor"]),
        kind=(_AN if data["kind"][0] in "aeiou" else _A)(noun=data["kind"]),
        against=_AGAINST(other=cast(data["against"])) if "against" in data else None,
        answers=_ANSWERS(answers=answers) if answers else None,
    )


_DELEGATED = Phrase("line.delegated", "{who} has new instructions{details}.")
_ORDERS = Phrase("clause.orders", "standing orders: {orders}")


def _delegated(data: Data, cast: Cast) -> Message:
    orders = [command_message(order, cast.name) for order in data.get("orders", ())]
    given = [*[_ORDERS(orders=orders)] * bool(orders), *["autopilot"] * ("autopilot" in data)]
    details = BECAUSE(cause=joined(THEN, given)) if given else None
    return _DELEGATED(who=cast(data["combatant"]), details=details)


_NOTE = Phrase("line.note", "{kind} by {author:text}{about}{winner}: {text}")
_HIDDEN_NOTE = Phrase("line.hidden_note", "{kind} by a moderator{winner}.")
_NOTED, _CORRECTED = Phrase("clause.note", "Note"), Phrase("clause.correction", "Correction")
_ABOUT = Phrase("clause.about", " on event {seq}")
_NEW_WINNER = Phrase("clause.new_winner", ", making {team} the winner")


def _note(data: Data, cast: Cast) -> Message:
    kind = _CORRECTED() if data.get("correction") else _NOTED()
    winner = _NEW_WINNER(team=cast.team(data["winner"])) if "winner" in data else None
    if "reason" not in data:
        return _HIDDEN_NOTE(kind=kind, winner=winner)
    about = _ABOUT(seq=data["about"]) if "about" in data else None
    return _NOTE(kind=kind, author=data["author"], about=about, winner=winner, text=data["reason"])


TELLERS: Tellers = {
    "command": ("command", _command),
    "prompt": ("outcome", _prompt),
    "delegated": ("bookkeeping", _delegated),
    "note": ("outcome", _note),
}
