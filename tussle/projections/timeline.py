"""A fight in plain words, one line for each event."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from tussle.events.facts import NO_STATUS
from tussle.messages import Message, Phrase, joined
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.phrases import THEN, Data, Named, command_message, count_of, roll_message

_Role = Literal["heading", "command", "outcome", "bookkeeping"]


class Wording(NamedTuple):
    phrases: Mapping[str, Phrase] = {}
    """The ruleset's catalogue."""
    own: Mapping[str, str] = {}
    """What the fight's content says of its statuses, by keys such as `begins.poisoned`."""


class _Cast(NamedTuple):
    names: Mapping[str, str]
    wording: Wording

    def name(self, id: str) -> str:
        return self.names.get(id, id)

    def __call__(self, id: str) -> Named:
        return Named(id, self.name(id))

    def team(self, id: str) -> Message:
        """A team of one goes by the name of its member."""
        return _TEAM(id=id, name=self.name(id))


def narrate(
    events: Iterable[EventDocument], names: Mapping[str, str], wording: Wording | None = None
) -> list[LineDocument]:
    lines, cast = [], _Cast(names, wording or Wording())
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


def _role(kind: str, data: Data, usual: _Role) -> _Role:
    if kind == "actions" and "skips" in data:
        return "outcome"  # It is the reason for a skipped turn.
    if kind == "remark" and "remark" not in data:
        return "bookkeeping"  # The reader may not see it.
    moot = kind == "transition" and data["cause"] in ("fight_over", "collapse")
    return "bookkeeping" if moot and data["to"] == NO_STATUS else usual


_TEAM = Phrase("own.team", "{name:text}")
_BECAUSE = Phrase("clause.because", " ({cause})")
_CAUSES = {
    "duration_over": Phrase("clause.time_up", "its time is up"),
    "hit_points": Phrase("clause.too_few_hit_points", "too few hit points"),
}


def _why(data: Data, obvious: str) -> Message | None:
    """The cause in brackets, unless the sentence says it already."""
    if (cause := data["cause"]) == obvious:
        return None
    return _BECAUSE(cause=_CAUSES[cause]() if cause in _CAUSES else cause)


_CREATED = Phrase(
    "line.created", "A fight under the {ruleset:text} rules begins: {everyone}.{fork}"
)
_FORKED = Phrase("clause.fork", " It is a copy of {encounter:text} up to event {version}.")


def _created(data: Data, cast: _Cast) -> Message:
    everyone = [Named(entrant["id"], entrant["name"]) for entrant in data["combatants"]]
    origin = data.get("forked_from")
    fork = origin and _FORKED(encounter=origin["encounter"], version=origin["version"])
    return _CREATED(ruleset=data["ruleset"], everyone=everyone, fork=fork)


_COMMAND = Phrase("line.command", "{who}: {command}.{sender}")
_MODERATOR = Phrase("clause.moderator", "A moderator")
_GAME_MASTER = Phrase("clause.game_master", "The game master")
_SENDERS = {
    "deadline": Phrase("sender.deadline", " Time ran out, so this default was taken."),
    "standing_order": Phrase("sender.standing_order", " A standing order gave this answer."),
    "autopilot": Phrase("sender.autopilot", " The autopilot chose this."),
}


def _command(data: Data, cast: _Cast) -> Message:
    command, sender = data["command"], _SENDERS.get(data["sender"])
    table = _MODERATOR if command["action"] in ("note", "correct") else _GAME_MASTER
    return _COMMAND(
        who=cast(command["actor"]) if "actor" in command else table(),
        command=command_message(command, cast.name),
        sender=sender and sender(),
    )


_ROLL = Phrase("line.roll", "{who} rolls {purpose}{rule}: {outcome}.")
_PURPOSES = {
    "contest": Phrase("roll.contest", "in the contest"),
    "check": Phrase("roll.check", "a check"),
    "pain": Phrase("roll.pain", "against pain"),
    "duration": Phrase("roll.duration", "for how long it lasts"),
}


def _roll(data: Data, cast: _Cast) -> Message:
    who, purpose = cast(data["combatant"]), data["purpose"]
    rule = None if data["rule"] == purpose else _BECAUSE(cause=data["rule"])
    own = cast.wording.phrases  # A ruleset can word the rolls of a purpose, or of one rule.
    phrase = own.get(f"purpose.{purpose}.{data['rule']}") or own.get(f"purpose.{purpose}")
    phrase = phrase or _PURPOSES.get(purpose)
    what = phrase() if phrase else purpose
    return _ROLL(who=who, purpose=what, rule=rule, outcome=roll_message(data))


_TIE = Phrase("line.contest_tied", "The contest ({rule}) is a tie.")
_WON = Phrase("line.contest_won", "{who} wins the contest ({rule}).")
_WON_BY = Phrase("line.contest_won_by", "{who} wins the contest ({rule}) by {margin}.")


def _contest(data: Data, cast: _Cast) -> Message:
    if "winner" not in data:
        return _TIE(rule=data["rule"])
    if "margin" not in data:
        return _WON(who=cast(data["winner"]), rule=data["rule"])
    return _WON_BY(who=cast(data["winner"]), rule=data["rule"], margin=data["margin"])


_PROMPT = Phrase("line.prompt", "{who} is asked for {kind}{against}{answers}.")
_A, _AN = Phrase("clause.a", "a {noun}"), Phrase("clause.an", "an {noun}")
_AGAINST = Phrase("clause.against", " against {other}")
_ANSWERS = Phrase("clause.answers", ": {answers}")


def _prompt(data: Data, cast: _Cast) -> Message:
    answers = list(dict.fromkeys(option["action"] for option in data.get("options", ())))
    return _PROMPT(
        who=cast(data["actor"]),
        kind=(_AN if data["kind"][0] in "aeiou" else _A)(noun=data["kind"]),
        against=_AGAINST(other=cast(data["against"])) if "against" in data else None,
        answers=_ANSWERS(answers=answers) if answers else None,
    )


def _change(key: str, words: str) -> Phrase:
    return Phrase(f"line.{key}", f"{{who}} {words}{{why}}.")


_BECOMES = {
    "standing": _change("stands_up", "stands up"),
    "kneeling": _change("kneels", "kneels"),
    "prone": _change("falls_prone", "falls prone"),
    "alert": _change("comes_to", "comes to"),
    "unconscious": _change("falls_unconscious", "falls unconscious"),
    "apparently_dead": _change("seems_to_die", "seems to die"),
    "dead": _change("dies", "dies"),
    "free": _change("can_move_again", "can move again"),
    "clear": _change("fire_out", "is no longer on fire"),
    "burning": _change("catches_fire", "catches fire"),
}
_STIRS = _change("stirs", "stirs, and is only unconscious")
_CHANGES = {
    ("prone", "kneeling"): _change("rises_to_kneel", "rises to a kneel"),
    ("stunned", "alert"): _change("recovers", "is no longer stunned"),
    ("apparently_dead", "unconscious"): _STIRS,
    ("dead", "unconscious"): _STIRS,
    ("ablaze", "burning"): _change("fire_subsides", "is no longer ablaze, but still burns"),
}
_IS = _change("status_begins", "is {status}")
_IS_NO_LONGER = _change("status_ends", "is no longer {status}")
_IN_OWN_WORDS = {
    "begins": _change("own_status_begins", "{text}"),
    "ends": _change("own_status_ends", "{text}"),
}
_IS_STILL = Phrase("line.status_stays", "{who} is still {status}.")
_HELD = Phrase("line.held", "{who} is {status} by {holder}, by the {part}{why}.")
_HOLDS = {
    "free": Phrase("line.let_go", "{holder} no longer holds {who}'s {part}{why}."),
    "locked": Phrase("line.locked", "{holder} has {who}'s {part} in a lock{why}."),
}
_SAID = {"ignite": "caught_fire", "engulf": "caught_fire"}


def _transition(data: Data, cast: _Cast) -> Message:
    source, to, trigger = data["from"], data["to"], str(data["trigger"])
    who, why = cast(data["combatant"]), _why(data, _SAID.get(trigger, trigger))
    if data["machine"] == "hold":
        holder = cast(data["holder"])
        return _HOLDS.get(to, _HELD)(who=who, status=to, holder=holder, part=data["part"], why=why)
    if source == to:
        return _IS_STILL(who=who, status=to)
    moment, status = ("ends", source) if to == NO_STATUS else ("begins", to)
    if text := cast.wording.own.get(f"{moment}.{status}"):
        return _IN_OWN_WORDS[moment](who=who, status=status, text=text, why=why)
    plain = _IS_NO_LONGER if to == NO_STATUS else _CHANGES.get((source, to), _BECOMES.get(to, _IS))
    return cast.wording.phrases.get(f"{moment}.{status}", plain)(who=who, status=status, why=why)


_HIDDEN = Phrase("line.hidden", "The rules note something about {who}.")
_REMARK = Phrase("line.remark", "{who}: {details}.")
_VALUE = Phrase("clause.value", "{name} {value}")


def _remark(data: Data, cast: _Cast) -> Message:
    who, values = cast(data["combatant"]), data.get("values", {})
    if "remark" not in data:
        return _HIDDEN(who=who)
    if phrase := cast.wording.phrases.get(f"remark.{data['remark']}"):
        other = {"other": cast(data["other"])} if "other" in data else {}
        return phrase(**values | other | {"who": who})
    details = [_VALUE(name=name, value=value) for name, value in values.items()]
    return _REMARK(who=who, details=[data["remark"], *details])


_STATUS = Phrase("line.status", "{who}, {status}: {details}.")
_UNCOUNTED = Phrase("line.status_uncounted", "{who}, {status}: no longer counted.")
_LEVEL = Phrase("clause.level", "level {level}")
_FROM = Phrase("clause.from", "from {other}")
_MORE = {
    unit: Phrase(f"count.more_{unit}", f"{{count}} more {unit}")
    for unit in ("action", "actions", "turn", "turns", "round", "rounds")
}


def _status(data: Data, cast: _Cast) -> Message:
    who = cast(data["combatant"])
    if "status" not in data:
        return _HIDDEN(who=who)
    details = [_LEVEL(level=data["level"])] if "level" in data else []
    if "unit" in data:
        left, unit = data["left"], data["unit"]
        details.append(_MORE[unit[:-1] if left == 1 else unit](count=left))
    if "by" in data:
        details.append(_FROM(other=cast(data["by"])))
    if not details:
        return _UNCOUNTED(who=who, status=data["status"])
    return _STATUS(who=who, status=data["status"], details=details)


_HURT = Phrase("line.damage", "{who} loses {losses} ({how}).")
_UNHURT = Phrase("line.no_damage", "{who} is not hurt ({how}).")
_LOSS = Phrase("clause.loss", "{lost} {pool}, leaving {left}")
_AND_ALSO = Phrase("clause.and_also", "{first}, and {second}")
_STEP = Phrase("clause.step", "{step}: {amount}")


def _damage(data: Data, cast: _Cast) -> Message:
    who, left = cast(data["combatant"]), data["left"]
    losses = [_LOSS(lost=n, pool=pool, left=left[pool]) for pool, n in data["lost"].items() if n]
    cause = [data[field] for field in ("cause", "part") if field in data]
    amounts = data.get("steps", {})
    if amounts == {"damage": sum(data["lost"].values())}:
        amounts = {}  # Nothing changed it.
    steps = [_STEP(step=step, amount=n) for step, n in amounts.items()]
    how = joined(THEN, [cause, *steps])
    if not losses:
        return _UNHURT(who=who, how=how)
    return _HURT(who=who, losses=joined(_AND_ALSO, losses), how=how)


_RESTORED = Phrase("line.restored", "{who} now has {pools}, by {cause}.")
_GAIN = Phrase("clause.gain", "{left} {pool} ({gained:+})")


def _restored(data: Data, cast: _Cast) -> Message:
    gained = data["gained"]
    pools = [_GAIN(left=n, pool=pool, gained=gained[pool]) for pool, n in data["left"].items()]
    return _RESTORED(who=cast(data["combatant"]), pools=pools, cause=data["cause"])


_MOVED = Phrase("line.moved", "{who} moves from {start:square} to {end:square}{why}.")


def _moved(data: Data, cast: _Cast) -> Message:
    who = cast(data["combatant"])
    return _MOVED(who=who, start=data["from"], end=data["to"], why=_why(data, "move"))


_STOWS = Phrase("line.item_stowed", "{who} puts the {item} away{why}.")
_TAKES = Phrase("line.item_taken", "{who} takes the {item}{why}.")
_TAKES_FROM = Phrase("line.item_taken_from", "{who} takes the {item} from {other}{why}.")
_LANDS = Phrase("line.item_lands", "The {item} lands at {square}{why}.")
_DROPS = Phrase("line.item_dropped", "{who} drops the {item} at {square}{why}.")
_GONE = Phrase("line.item_gone", "The {item} is gone ({cause}).")


def _item_moved(data: Data, cast: _Cast) -> Message:
    item = data["item"]
    if data.get("stowed"):
        return _STOWS(who=cast(data["to"]), item=item, why=_why(data, "stow"))
    if "to" in data:
        who, why = cast(data["to"]), _why(data, "pick_up")
        if data.get("from", who.id) == who.id:
            return _TAKES(who=who, item=item, why=why)
        return _TAKES_FROM(who=who, item=item, other=cast(data["from"]), why=why)
    if "square" not in data:
        return _GONE(item=item, cause=data["cause"])
    if "from" not in data:
        return _LANDS(item=item, square=data["square"], why=_why(data, "drop"))
    return _DROPS(who=cast(data["from"]), item=item, square=data["square"], why=_why(data, "drop"))


_MARKED = Phrase("line.marked", "{who} is marked: {mark} ({value}).")
_UNMARKED = Phrase("line.unmarked", "{who} is no longer marked: {mark}.")
_COUNT_ENDS = Phrase("line.count_ends", "The rules stop keeping a count for {who}.")


def _marked(data: Data, cast: _Cast) -> Message:
    who = cast(data["combatant"])
    if "mark" not in data:
        return _HIDDEN(who=who)
    name, _, about = data["mark"].partition(":")
    if phrase := cast.wording.phrases.get(f"remark.{name}"):
        return phrase(who=who, value=data["value"]) if data["value"] else _COUNT_ENDS(who=who)
    mark = [name, cast(about)] if about else name
    if not data["value"]:
        return _UNMARKED(who=who, mark=mark)
    return _MARKED(who=who, mark=mark, value=data["value"])


_ACTIONS = Phrase("line.actions", "{who} has {actions} left{skips}{debt}.")
_SKIPS = Phrase("clause.skips", ", and misses {turns}")
_DEBT = Phrase("clause.debt", ", and owes {count} to the next round")


def _actions(data: Data, cast: _Cast) -> Message:
    return _ACTIONS(
        who=cast(data["combatant"]),
        actions=count_of("action", data["left"]),
        skips=_SKIPS(turns=count_of("turn", data["skips"])) if "skips" in data else None,
        debt=_DEBT(count=data["borrowed"]) if "borrowed" in data else None,
    )


_ROUND = Phrase("line.round", "Round {round}.{order}")
_ORDER = Phrase("clause.order", " The order is {everyone}.")


def _round(data: Data, cast: _Cast) -> Message:
    order = _ORDER(everyone=[cast(id) for id in data["order"]]) if "order" in data else None
    return _ROUND(round=data["round"], order=order)


_TURN = Phrase("line.turn", "{who}'s turn.")
_SKIPPED = Phrase("line.turn_skipped", "{who}'s turn is skipped.")
_STALLED = Phrase(
    "line.stalled", "Nobody could act in this round. The game master moves the fight on."
)


def _turn(data: Data, cast: _Cast) -> Message:
    if data["combatant"] is None:
        return _STALLED()
    return (_SKIPPED if data.get("skipped") else _TURN)(who=cast(data["combatant"]))


_DEADLINE = Phrase("line.deadline", "Time runs out at {time:text} UTC.")
_CLOCK_STOPS = Phrase("line.clock_stops", "The clock stops with {seconds} seconds left.")
_NO_CLOCK = Phrase("line.no_clock", "No clock is running.")


def _clock(data: Data, cast: _Cast) -> Message:
    if "deadline" in data:
        at = datetime.fromtimestamp(data["deadline"] / 1000, UTC)
        return _DEADLINE(time=f"{at:%Y-%m-%d %H:%M:%S}", deadline=data["deadline"])
    if (left := data.get("left_ms")) is not None:
        return _CLOCK_STOPS(seconds=left / 1000 if left % 1000 else left // 1000)
    return _NO_CLOCK()


_DELEGATED = Phrase("line.delegated", "{who} has new instructions{details}.")
_ORDERS = Phrase("clause.orders", "standing orders: {orders}")


def _delegated(data: Data, cast: _Cast) -> Message:
    orders = [command_message(order, cast.name) for order in data.get("orders", ())]
    given = [*[_ORDERS(orders=orders)] * bool(orders), *["autopilot"] * ("autopilot" in data)]
    details = _BECAUSE(cause=joined(THEN, given)) if given else None
    return _DELEGATED(who=cast(data["combatant"]), details=details)


_NOTE = Phrase("line.note", "{kind} by {author:text}{about}{winner}: {text}")
_HIDDEN_NOTE = Phrase("line.hidden_note", "{kind} by a moderator{winner}.")
_NOTED, _CORRECTED = Phrase("clause.note", "Note"), Phrase("clause.correction", "Correction")
_ABOUT = Phrase("clause.about", " on event {seq}")
_NEW_WINNER = Phrase("clause.new_winner", ", making {team} the winner")


def _note(data: Data, cast: _Cast) -> Message:
    kind = _CORRECTED() if data.get("correction") else _NOTED()
    winner = _NEW_WINNER(team=cast.team(data["winner"])) if "winner" in data else None
    if "reason" not in data:
        return _HIDDEN_NOTE(kind=kind, winner=winner)
    about = _ABOUT(seq=data["about"]) if "about" in data else None
    return _NOTE(kind=kind, author=data["author"], about=about, winner=winner, text=data["reason"])


_ENDED = Phrase("line.ended", "The fight ends.{winner}")
_CALLED_OFF = Phrase("line.ended_by_game_master", "The game master ends the fight.{winner}")
_WINNER = Phrase("clause.winner", " The winner is {team}.")


def _ended(data: Data, cast: _Cast) -> Message:
    winner = _WINNER(team=cast.team(data["winner"])) if "winner" in data else None
    return (_CALLED_OFF if data["cause"] == "game_master" else _ENDED)(winner=winner)


_SUPPLIED = Phrase("line.supplied", "{who} now has: {supplies} ({cause}).")
_STARTS_WITH = Phrase("line.starts_with", "{who} starts with: {supplies}.")
_SUPPLIED_UNSEEN = Phrase("line.hidden_supplies", "{who}'s supplies change ({cause}).")


def _supplied(data: Data, cast: _Cast) -> Message:
    who, cause = cast(data["combatant"]), data["cause"]
    if "supplies" not in data:
        return _SUPPLIED_UNSEEN(who=who, cause=cause)
    supplies = [_VALUE(name=name, value=count) for name, count in data["supplies"].items()]
    if cause == "carry":
        return _STARTS_WITH(who=who, supplies=supplies)
    return _SUPPLIED(who=who, supplies=supplies, cause=cause)


_RESULT = Phrase("line.result", "The result{revision}: the winner is {team} in round {round}.")
_DRAW = Phrase("line.result_no_winner", "The result{revision}: nobody wins in round {round}.")
_REVISION = Phrase("clause.revision", ", in revision {revision}")


def _result(data: Data, cast: _Cast) -> Message:
    revision = _REVISION(revision=data["revision"]) if data["revision"] > 1 else None
    if not data["winner"]:
        return _DRAW(revision=revision, round=data["rounds"])
    return _RESULT(revision=revision, team=cast.team(data["winner"]), round=data["rounds"])


_REVEALED = Phrase("line.revealed", "The team of {team} learns whether {who} is dead.")
_JOINED = Phrase("line.joined", "{who} joins the fight.")
_LEFT = Phrase("line.left", "{who} leaves the fight.")
_SURRENDERED = Phrase("line.surrendered", "{who} surrenders.")
_AMENDED = Phrase("line.amended", "{who}'s character is amended.")
_PAUSED = Phrase("line.paused", "The fight is paused.")
_RESUMED = Phrase("line.resumed", "The fight goes on.")


def _revealed(data: Data, cast: _Cast) -> Message:
    return _REVEALED(team=cast.team(data["team"]), who=cast(data["combatant"]))


def _joined(data: Data, cast: _Cast) -> Message:
    return _JOINED(who=Named(data["combatant"]["id"], data["combatant"]["name"]))


_TELLERS: dict[str, tuple[_Role, Callable[[Data, _Cast], Message]]] = {
    "created": ("heading", _created),
    "command": ("command", _command),
    "roll": ("outcome", _roll),
    "contest": ("outcome", _contest),
    "prompt": ("outcome", _prompt),
    "transition": ("outcome", _transition),
    "damage": ("outcome", _damage),
    "restored": ("outcome", _restored),
    "moved": ("outcome", _moved),
    "item_moved": ("outcome", _item_moved),
    "marked": ("bookkeeping", _marked),
    "actions": ("bookkeeping", _actions),
    "round": ("heading", _round),
    "turn": ("heading", _turn),
    "clock": ("bookkeeping", _clock),
    "revealed": ("outcome", _revealed),
    "joined": ("outcome", _joined),
    "left": ("outcome", lambda data, cast: _LEFT(who=cast(data["combatant"]))),
    "surrendered": ("outcome", lambda data, cast: _SURRENDERED(who=cast(data["combatant"]))),
    "delegated": ("bookkeeping", _delegated),
    "paused": ("outcome", lambda data, cast: _PAUSED()),
    "resumed": ("outcome", lambda data, cast: _RESUMED()),
    "note": ("outcome", _note),
    "ended": ("heading", _ended),
    "supplied": ("outcome", _supplied),
    "amended": ("outcome", lambda data, cast: _AMENDED(who=cast(data["combatant"]))),
    "result": ("bookkeeping", _result),
    "remark": ("outcome", _remark),
    "status": ("bookkeeping", _status),
}
