"""Lines for machines, timers and the rules' own remarks."""

from tussle.events.facts import NO_STATUS
from tussle.messages import Message, Phrase
from tussle.projections.phrases import Data
from tussle.projections.timeline.cast import HIDDEN, VALUE, Cast, Tellers, why_of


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


def _transition(data: Data, cast: Cast) -> Message:
    source, to, trigger = data["from"], data["to"], str(data["trigger"])
    who, why = cast(data["combatant"]), why_of(data, _SAID.get(trigger, trigger))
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


_REMARK = Phrase("line.remark", "{who}: {details}.")


def _remark(data: Data, cast: Cast) -> Message:
    who, values = cast(data["combatant"]), data.get("values", {})
    if "remark" not in data:
        return HIDDEN(who=who)
    if phrase := cast.wording.phrases.get(f"remark.{data['remark']}"):
        other = {"other": cast(data["other"])} if "other" in data else {}
        return phrase(**values | other | {"who": who})
    details = [VALUE(name=name, value=value) for name, value in values.items()]
    return _REMARK(who=who, details=[data["remark"], *details])


_STATUS = Phrase("line.status", "{who}, {status}: {details}.")
_UNCOUNTED = Phrase("line.status_uncounted", "{who}, {status}: no longer counted.")
_LEVEL = Phrase("clause.level", "level {level}")
_FROM = Phrase("clause.from", "from {other}")
_MORE = {
    unit: Phrase(f"count.more_{unit}", f"{{count}} more {unit}")
    for unit in ("action", "actions", "turn", "turns", "round", "rounds")
}


def _status(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    if "status" not in data:
        return HIDDEN(who=who)
    details = [_LEVEL(level=data["level"])] if "level" in data else []
    if "unit" in data:
        left, unit = data["left"], data["unit"]
        details.append(_MORE[unit[:-1] if left == 1 else unit](count=left))
    if "by" in data:
        details.append(_FROM(other=cast(data["by"])))
    if not details:
        return _UNCOUNTED(who=who, status=data["status"])
    return _STATUS(who=who, status=data["status"], details=details)


_MARKED = Phrase("line.marked", "{who} is marked: {mark} ({value}).")
_UNMARKED = Phrase("line.unmarked", "{who} is no longer marked: {mark}.")
_COUNT_ENDS = Phrase("line.count_ends", "The rules stop keeping a count for {who}.")


def _marked(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    if "mark" not in data:
        return HIDDEN(who=who)
    name, _, about = data["mark"].partition(":")
    if phrase := cast.wording.phrases.get(f"remark.{name}"):
        return phrase(who=who, value=data["value"]) if data["value"] else _COUNT_ENDS(who=who)
    mark = [name, cast(about)] if about else name
    if not data["value"]:
        return _UNMARKED(who=who, mark=mark)
    return _MARKED(who=who, mark=mark, value=data["value"])


TELLERS: Tellers = {
    "transition": ("outcome", _transition),
    "status": ("bookkeeping", _status),
    "remark": ("outcome", _remark),
    "marked": ("bookkeeping", _marked),
}
