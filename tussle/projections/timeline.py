"""A fight in plain words, one line for each event."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Literal

from tussle.events.facts import NO_STATUS
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.phrases import Data, Names, describe_command, describe_roll, square, words

_Role = Literal["heading", "command", "outcome", "bookkeeping"]


Wording = Mapping[tuple[str, str], str | None]
"""A ruleset's own words, by ("begins", status), ("ends", status) and ("remark", name)."""


def narrate(
    events: Iterable[EventDocument], names: Mapping[str, str], wording: Wording | None = None
) -> list[LineDocument]:
    lines = []
    for event in events:
        data = event["data"]
        role, tell = _TELLERS[event["type"]]
        if wording and (own := wording.get(_worded(event["type"], data))):
            data = data | {"words": own}
        if _says_nothing(event["type"], data):
            role = "bookkeeping"
        text = tell(data, lambda id: names.get(id, id))
        line = LineDocument(
            seq=event["seq"], type=event["type"], at=event["at"], role=role, text=text
        )
        if rule := data.get("rule") or data.get("cause") or data.get("remark"):
            line["rule"] = rule
        lines.append(line)
    return lines


def _created(data: Data, name: Names) -> str:
    everyone = ", ".join(entrant["name"] for entrant in data["combatants"])
    text = f"A fight under the {data['ruleset']} rules begins: {everyone}."
    if origin := data.get("forked_from"):
        text += f" It is a copy of {origin['encounter']} up to event {origin['version']}."
    return text


_SENDERS = {
    "deadline": " Time ran out, so this default was taken.",
    "standing_order": " A standing order gave this answer.",
    "autopilot": " The autopilot chose this.",
}


def _command(data: Data, name: Names) -> str:
    command = data["command"]
    table = "A moderator" if command["action"] in ("note", "correct") else "The game master"
    who = name(command["actor"]) if "actor" in command else table
    return f"{who}: {describe_command(command, name)}.{_SENDERS.get(data['sender'], '')}"


def _roll(data: Data, name: Names) -> str:
    purpose, rule = words(data["purpose"]).replace("defense", "defence"), words(data["rule"])
    what = purpose if data["rule"] == data["purpose"] else f"{purpose} ({rule})"
    return f"{name(data['combatant'])} rolls {what}: {describe_roll(data)}."


def _contest(data: Data, name: Names) -> str:
    if "winner" not in data:
        return f"The contest ({words(data['rule'])}) is a tie."
    by = f" by {data['margin']}" if "margin" in data else ""
    return f"{name(data['winner'])} wins the contest ({words(data['rule'])}){by}."


def _prompt(data: Data, name: Names) -> str:
    kind = words(data["kind"]).replace("defense", "defence")
    text = f"{name(data['actor'])} is asked for {'an' if kind[0] in 'aeiou' else 'a'} {kind}"
    if "against" in data:
        text += f" against {name(data['against'])}"
    if "options" not in data:
        return f"{text}."
    return f"{text}: {', '.join(dict.fromkeys(words(o['action']) for o in data['options']))}."


def _transition(data: Data, name: Names) -> str:
    trigger: str = data["trigger"]
    who, why = name(data["combatant"]), _why(data, _SAID.get(trigger, trigger))
    if data["machine"] == "hold":
        holder, part = name(data["holder"]), words(data["part"])
        if data["to"] == "free":
            return f"{holder} no longer holds {who}'s {part}{why}."
        if data["to"] == "locked":
            return f"{holder} has {who}'s {part} in a lock{why}."
        return f"{who} is {words(data['to'])} by {holder}, by the {part}{why}."
    if data["from"] == data["to"]:
        return f"{who} is still {words(data['to'])}."
    if data["to"] == NO_STATUS:
        plain = f"is no longer {words(data['from'])}"
    else:
        plain = _BECOMES.get(data["to"]) or f"is {words(data['to'])}"
    return f"{who} {data.get('words') or _CHANGES.get((data['from'], data['to']), plain)}{why}."


def _says_nothing(kind: str, data: Data) -> bool:
    """A remark that the reader may not see, or the end of a status that no longer matters."""
    if kind == "transition":
        return data["to"] == NO_STATUS and data["cause"] in ("fight_over", "collapse")
    return kind == "remark" and "remark" not in data


def _worded(kind: str, data: Data) -> tuple[str, str]:
    if kind == "transition":
        return ("ends", data["from"]) if data["to"] == NO_STATUS else ("begins", data["to"])
    return "remark", data.get("remark") or data.get("mark", "").partition(":")[0]


def _remark(data: Data, name: Names) -> str:
    who, values = name(data["combatant"]), data.get("values", {})
    if "remark" not in data:
        return f"The rules note something about {who}."
    spoken = {
        key: words(value) if isinstance(value, str) else value for key, value in values.items()
    }
    if "words" in data:
        names = {"who": who, "other": name(data.get("other", ""))}
        return str(data["words"].format_map(defaultdict(str, spoken | names)))
    details = "".join(f", {words(key)} {value}" for key, value in spoken.items())
    return f"{who}: {words(data['remark'])}{details}."


def _status(data: Data, name: Names) -> str:
    who = name(data["combatant"])
    if "status" not in data:
        return f"The rules note something about {who}."
    details = [f"level {data['level']}"] if "level" in data else []
    if "unit" in data:
        left, unit = data["left"], data["unit"]
        details.append(f"{left} more {unit[:-1] if left == 1 else unit}")
    if "by" in data:
        details.append(f"from {name(data['by'])}")
    return f"{who}, {words(data['status'])}: {', '.join(details) or 'no longer counted'}."


_BECOMES = {
    "standing": "stands up",
    "kneeling": "kneels",
    "prone": "falls prone",
    "alert": "comes to",
    "stunned": "is stunned",
    "unconscious": "falls unconscious",
    "apparently_dead": "seems to die",
    "dead": "dies",
    "free": "can move again",
    "paralyzed": "is paralyzed",
    "helpless": "is helpless",
    "clear": "is no longer on fire",
    "burning": "catches fire",
    "ablaze": "is ablaze",
}
_SAID = {"ignite": "caught_fire", "engulf": "caught_fire"}
_CHANGES = {
    ("prone", "kneeling"): "rises to a kneel",
    ("stunned", "alert"): "is no longer stunned",
    ("apparently_dead", "unconscious"): "stirs, and is only unconscious",
    ("dead", "unconscious"): "stirs, and is only unconscious",
    ("ablaze", "burning"): "is no longer ablaze, but still burns",
}


def _why(data: Data, obvious: str) -> str:
    """The cause in brackets, unless the sentence says it already."""
    return "" if data["cause"] == obvious else f" ({words(data['cause'])})"


def _damage(data: Data, name: Names) -> str:
    left = data["left"]
    lost = [f"{n} {words(pool)}, leaving {left[pool]}" for pool, n in data["lost"].items() if n]
    why = ", ".join(words(data[field]) for field in ("cause", "part") if field in data)
    outcome = f"loses {', and '.join(lost)}" if lost else "is not hurt"
    steps = "; ".join(f"{words(step)}: {n}" for step, n in data.get("steps", {}).items())
    return f"{name(data['combatant'])} {outcome} ({why}{'; ' if steps else ''}{steps})."


def _restored(data: Data, name: Names) -> str:
    gained = data["gained"]
    pools = ", ".join(f"{n} {words(pool)} ({gained[pool]:+})" for pool, n in data["left"].items())
    return f"{name(data['combatant'])} now has {pools}, by {words(data['cause'])}."


def _moved(data: Data, name: Names) -> str:
    way = f"from {square(data['from'])} to {square(data['to'])}"
    return f"{name(data['combatant'])} moves {way}{_why(data, 'move')}."


def _item_moved(data: Data, name: Names) -> str:
    item = data["item"]
    if data.get("stowed"):
        return f"{name(data['to'])} puts the {item} away{_why(data, 'stow')}."
    if "to" in data:
        other = data.get("from", data["to"])
        source = "" if other == data["to"] else f" from {name(other)}"
        return f"{name(data['to'])} takes the {item}{source}{_why(data, 'pick_up')}."
    if "square" in data:
        where = f"at {square(data['square'])}{_why(data, 'drop')}"
        if "from" not in data:
            return f"The {item} lands {where}."
        return f"{name(data['from'])} drops the {item} {where}."
    return f"The {item} is gone ({words(data['cause'])})."


def _marked(data: Data, name: Names) -> str:
    if "mark" not in data:
        return f"The rules note something about {name(data['combatant'])}."
    who, mark = name(data["combatant"]), words(data["mark"])
    if "words" in data and data["value"]:
        return str(data["words"].format_map(defaultdict(str, who=who, value=data["value"])))
    if "words" in data:
        return f"The rules stop keeping a count for {who}."
    return (
        f"{who} is marked: {mark} ({data['value']})."
        if data["value"]
        else f"{who} is no longer marked: {mark}."
    )


def _actions(data: Data, name: Names) -> str:
    text = f"{name(data['combatant'])} has {data['left']} action{'s' * (data['left'] != 1)} left"
    if "skips" in data:
        text += f", and misses {data['skips']} turn{'s' * (data['skips'] != 1)}"
    if "borrowed" in data:
        text += f", and owes {data['borrowed']} to the next round"
    return f"{text}."


def _round(data: Data, name: Names) -> str:
    order = f" The order is {', '.join(map(name, data['order']))}." if "order" in data else ""
    return f"Round {data['round']}.{order}"


def _turn(data: Data, name: Names) -> str:
    if data["combatant"] is None:
        return "Nobody could act in this round. The game master moves the fight on."
    return f"{name(data['combatant'])}'s turn{' is skipped' if data.get('skipped') else ''}."


def _clock(data: Data, name: Names) -> str:
    if "deadline" in data:
        at = datetime.fromtimestamp(data["deadline"] / 1000, UTC)
        return f"Time runs out at {at:%Y-%m-%d %H:%M:%S} UTC."
    if "left_ms" in data:
        return f"The clock stops with {data['left_ms'] / 1000:g} seconds left."
    return "No clock is running."


def _delegated(data: Data, name: Names) -> str:
    orders = ", ".join(describe_command(order, name) for order in data.get("orders", ()))
    details = [f"standing orders: {orders}"] * bool(orders) + ["autopilot"] * ("autopilot" in data)
    listed = f" ({'; '.join(details)})" if details else ""
    return f"{name(data['combatant'])} has new instructions{listed}."


def _note(data: Data, name: Names) -> str:
    kind = "Correction" if data.get("correction") else "Note"
    winner = f", making {name(data['winner'])} the winner" if "winner" in data else ""
    if "reason" not in data:
        return f"{kind} by a moderator{winner}."
    about = f" on event {data['about']}" if "about" in data else ""
    return f"{kind} by {data['author']}{about}{winner}: {data['reason']}"


def _ended(data: Data, name: Names) -> str:
    how = "The game master ends the fight." if data["cause"] == "game_master" else "The fight ends."
    return f"{how} The winner is {name(data['winner'])}." if "winner" in data else how


def _supplied(data: Data, name: Names) -> str:
    who = name(data["combatant"])
    if "supplies" not in data:
        return f"{who}'s supplies change ({words(data['cause'])})."
    counts = ", ".join(f"{words(supply)} {count}" for supply, count in data["supplies"].items())
    return f"{who} now has: {counts} ({words(data['cause'])})."


def _result(data: Data, name: Names) -> str:
    winner = f"the winner is {name(data['winner'])}" if data["winner"] else "nobody wins"
    revised = f", in revision {data['revision']}" if data["revision"] > 1 else ""
    return f"The result{revised}: {winner} in round {data['rounds']}."


def _revealed(data: Data, name: Names) -> str:
    return f"The team of {name(data['team'])} learns whether {name(data['combatant'])} is dead."


_TELLERS: dict[str, tuple[_Role, Callable[[Data, Names], str]]] = {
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
    "joined": ("outcome", lambda data, name: f"{data['combatant']['name']} joins the fight."),
    "left": ("outcome", lambda data, name: f"{name(data['combatant'])} leaves the fight."),
    "surrendered": ("outcome", lambda data, name: f"{name(data['combatant'])} surrenders."),
    "delegated": ("bookkeeping", _delegated),
    "paused": ("outcome", lambda data, name: "The fight is paused."),
    "resumed": ("outcome", lambda data, name: "The fight goes on."),
    "note": ("outcome", _note),
    "ended": ("heading", _ended),
    "supplied": ("outcome", _supplied),
    "amended": ("outcome", lambda data, name: f"{name(data['combatant'])}'s character is amended."),
    "result": ("bookkeeping", _result),
    "remark": ("outcome", _remark),
    "status": ("bookkeeping", _status),
}
