"""Lines for the course of a fight: its beginning, rounds, turns, clock and end."""

from datetime import UTC, datetime

from tussle.messages import Message, Phrase
from tussle.projections.phrases import Data, Named, count_of
from tussle.projections.timeline.cast import Cast, Tellers

_CREATED = Phrase(
    "line.created", "A fight under the {ruleset:text} rules begins: {everyone}.{fork}"
)
_FORKED = Phrase("clause.fork", " It is a copy of {encounter:text} up to event {version}.")


def _created(data: Data, cast: Cast) -> Message:
    everyone = [Named(entrant["id"], entrant["name"]) for entrant in data["combatants"]]
    origin = data.get("forked_from")
    fork = origin and _FORKED(encounter=origin["encounter"], version=origin["version"])
    return _CREATED(ruleset=data["ruleset"], everyone=everyone, fork=fork)


_ACTIONS = Phrase("line.actions", "{who} has {actions} left{skips}{debt}.")
_SKIPS = Phrase("clause.skips", ", and will miss {turns}")
_DEBT = Phrase("clause.debt", ", having borrowed {count} from the next round")


def _actions(data: Data, cast: Cast) -> Message:
    return _ACTIONS(
        who=cast(data["combatant"]),
        actions=count_of("action", data["left"]),
        skips=_SKIPS(turns=count_of("turn", data["skips"])) if "skips" in data else None,
        debt=_DEBT(count=data["borrowed"]) if "borrowed" in data else None,
    )


_ROUND = Phrase("line.round", "Round {round}.{order}")
_ORDER = Phrase("clause.order", " The order is {everyone}.")


def _round(data: Data, cast: Cast) -> Message:
    order = _ORDER(everyone=[cast(id) for id in data["order"]]) if "order" in data else None
    return _ROUND(round=data["round"], order=order)


_TURN = Phrase("line.turn", "{who}'s turn.")
_SKIPPED = Phrase("line.turn_skipped", "{who}'s turn is skipped.")
_STALLED = Phrase(
    "line.stalled", "Nobody could act in this round. The game master moves the fight on."
)


def _turn(data: Data, cast: Cast) -> Message:
    if data["combatant"] is None:
        return _STALLED()
    return (_SKIPPED if data.get("skipped") else _TURN)(who=cast(data["combatant"]))


_DEADLINE = Phrase("line.deadline", "Time runs out at {time:text} UTC.")
_CLOCK_STOPS = Phrase("line.clock_stops", "The clock stops with {seconds} seconds left.")
_NO_CLOCK = Phrase("line.no_clock", "No clock is running.")


def _clock(data: Data, cast: Cast) -> Message:
    if "deadline" in data:
        at = datetime.fromtimestamp(data["deadline"] / 1000, UTC)
        return _DEADLINE(time=f"{at:%Y-%m-%d %H:%M:%S}", deadline=data["deadline"])
    if (left := data.get("left_ms")) is not None:
        return _CLOCK_STOPS(seconds=left / 1000 if left % 1000 else left // 1000)
    return _NO_CLOCK()


_ENDED = Phrase("line.ended", "The fight ends.{winner}")
_CALLED_OFF = Phrase("line.ended_by_game_master", "The game master ends the fight.{winner}")
_OUT_OF_ROUNDS = Phrase(
    "line.ended_by_rounds", "The last round is over, and the fight ends.{winner}"
)
_ENDED_BY = Phrase("line.ended_by", "The fight ends ({cause}).{winner}")
_ENDINGS = {"last_team": _ENDED, "game_master": _CALLED_OFF, "rounds": _OUT_OF_ROUNDS}
_WINNER = Phrase("clause.winner", " The winner is {team}.")


def _ended(data: Data, cast: Cast) -> Message:
    winner = _WINNER(team=cast.team(data["winner"])) if "winner" in data else None
    if phrase := _ENDINGS.get(data["cause"]):
        return phrase(winner=winner)
    return _ENDED_BY(cause=data["cause"], winner=winner)


_RESULT = Phrase("line.result", "The result{revision}: the winner is {team} in round {round}.")
_DRAW = Phrase("line.result_no_winner", "The result{revision}: nobody wins in round {round}.")
_VOID = Phrase("line.result_void", "The result{revision}: the fight is void.")
_REVISION = Phrase("clause.revision", ", in revision {revision}")


def _result(data: Data, cast: Cast) -> Message:
    revision = _REVISION(revision=data["revision"]) if data["revision"] > 1 else None
    if "void" in data:
        return _VOID(revision=revision)
    if not data["winner"]:
        return _DRAW(revision=revision, round=data["rounds"])
    return _RESULT(revision=revision, team=cast.team(data["winner"]), round=data["rounds"])


_PAUSED = Phrase("line.paused", "The fight is paused.")
_RESUMED = Phrase("line.resumed", "The fight goes on.")

TELLERS: Tellers = {
    "created": ("heading", _created),
    "actions": ("bookkeeping", _actions),
    "round": ("heading", _round),
    "turn": ("heading", _turn),
    "clock": ("bookkeeping", _clock),
    "paused": ("outcome", lambda data, cast: _PAUSED()),
    "resumed": ("outcome", lambda data, cast: _RESUMED()),
    "ended": ("heading", _ended),
    "result": ("bookkeeping", _result),
}
