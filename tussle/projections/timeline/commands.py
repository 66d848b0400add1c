"""Lines for what people send, and what they are asked."""

from typing import get_args

from tussle.events.commands import AutopilotLevel
from tussle.messages import Message, Phrase, glossary
from tussle.projections.phrases import Data, Named, command_message
from tussle.projections.timeline.cast import Cast, Tellers

_COMMAND = Phrase("line.command", "{who}: {command}.{sender}")
_MODERATOR = Phrase("clause.moderator", "A moderator")
_GAME_MASTER = Phrase("clause.game_master", "The game master")
_SENDERS = {
    "deadline": Phrase("sender.deadline", " Time ran out, so this default was taken."),
    "standing_order": Phrase("sender.standing_order", " A standing order gave this answer."),
    "autopilot": Phrase("sender.autopilot", " The autopilot chose this."),
    "reflex": Phrase("sender.reflex", " The rules give every answer in this fight."),
    "exit": Phrase("sender.exit", " Whoever leaves or surrenders declines first."),
    "deferred": Phrase("sender.deferred", " This had waited for the exchange to end."),
}
_CLOCK = Phrase("clause.the_clock", "The clock")


def commander(command: Data, cast: Cast) -> Named | Message:
    if "actor" in command:
        return cast(command["actor"])
    return _MODERATOR() if command["action"] in ("note", "correct") else _GAME_MASTER()


def _command(data: Data, cast: Cast) -> Message:
    if data["command"]["action"] == "autopilot":
        data = {**data, "command": {"enabled": True} | data["command"]}
    return command_as_shown(data, cast)


def command_as_shown(data: Data, cast: Cast) -> Message:
    """It takes no missing field for its default, since that field may be hidden."""
    command, sender = data["command"], _SENDERS.get(data["sender"])
    by_the_clock = data["sender"] == "deadline" and "actor" not in command
    return _COMMAND(
        who=_CLOCK() if by_the_clock else commander(command, cast),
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


_DELEGATED = Phrase("line.instructions", "{who} {autopilot}, and has {orders}.")
_BY_HAND = Phrase("clause.no_autopilot", "is not on autopilot")
_BY_AUTOPILOT = Phrase("clause.autopilot", "is on autopilot ({level})")
_ORDERS = Phrase("clause.orders", "standing orders: {orders}")
_NO_ORDERS = Phrase("clause.no_orders", "no standing orders")
_LEVELS = glossary(*get_args(AutopilotLevel))


def _delegated(data: Data, cast: Cast) -> Message:
    orders = [command_message(order, cast.name) for order in data.get("orders", ())]
    level = data.get("autopilot_level", "plain")
    return _DELEGATED(
        who=cast(data["combatant"]),
        autopilot=_BY_AUTOPILOT(level=level) if "autopilot" in data else _BY_HAND(),
        orders=_ORDERS(orders=orders) if orders else _NO_ORDERS(),
    )


_NOTE = Phrase("line.note", "{kind} by {author:text}{about}{winner}: {text}")
_HIDDEN_NOTE = Phrase("line.hidden_note", "{kind} by a moderator{winner}.")
_NOTED, _CORRECTED = Phrase("clause.note", "Note"), Phrase("clause.correction", "Correction")
_ABOUT = Phrase("clause.about", " on event {seq}")
_NEW_WINNER = Phrase("clause.new_winner", ", making {team} the winner")
_VOID = Phrase("clause.void", ", making the fight void")


def _note(data: Data, cast: Cast) -> Message:
    kind = _CORRECTED() if data.get("correction") else _NOTED()
    winner = _NEW_WINNER(team=cast.team(data["winner"])) if "winner" in data else None
    winner = _VOID() if "void" in data else winner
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
