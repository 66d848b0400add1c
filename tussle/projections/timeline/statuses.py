"""Lines for machines, timers and the rules' own remarks."""

from tussle.events.facts import NO_STATUS
from tussle.messages import AND, Message, Phrase
from tussle.projections.phrases import Data, count_of
from tussle.projections.timeline.cast import VALUE, Cast, Tellers, why_of
from tussle.projections.timeline.effects import own_change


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
_IS_ANEW = _change("status_renewed", "is {status} all over again")
_HELD = Phrase("line.held", "{who} is {status} by {holder}, by the {part}{why}.")
_HOLDS = {
    "free": Phrase("line.let_go", "{holder} no longer holds {who}'s {part}{why}."),
    "locked": Phrase("line.locked", "{holder} has {who}'s {part} in a lock{why}."),
}
_SAID = {
    "ignite": "caught_fire",
    "engulf": "caught_fire",
    "kneel": "stand",
    "paralyze": "paralysis",
    "lock": "arm_lock",
}
_GIVES_WAY = Phrase("clause.time_up_of", " (their time as {status} is up)")


def _transition(data: Data, cast: Cast) -> Message:
    if line := own_change(data, cast):
        return line
    source, to, trigger = data["from"], data["to"], str(data["trigger"])
    who, why = cast(data["combatant"]), why_of(data, source, trigger, _SAID.get(trigger, trigger))
    if data["machine"] == "hold":
        holder = cast(data["holder"])
        return _HOLDS.get(to, _HELD)(who=who, status=to, holder=holder, part=data["part"], why=why)
    if source == to and data["machine"] != "awareness":
        return _IS_ANEW(who=who, status=to, why=why)
    if source == to:
        return _IS_STILL(who=who, status=to)
    if trigger == "expire" and to != NO_STATUS:
        why = _GIVES_WAY(status=source)
    moment, status = ("ends", source) if to == NO_STATUS else ("begins", to)
    if text := cast.wording.own.get(f"{moment}.{status}"):
        return _IN_OWN_WORDS[moment](who=who, status=status, text=text, why=why)
    if to == NO_STATUS:
        plain = _IS_NO_LONGER
    elif data["cause"] == "carry":
        plain = _IS  # Nobody falls or catches fire by arriving in that state.
    else:
        plain = _CHANGES.get((source, to), _BECOMES.get(to, _IS))
    return cast.wording.phrases.get(f"{moment}.{status}", plain)(who=who, status=status, why=why)


_REMARK = Phrase("line.remark", "{who}: {details}.")


def _remark(data: Data, cast: Cast) -> Message:
    who, values = cast(data["combatant"]), data.get("values", {})
    if phrase := cast.wording.phrases.get(f"remark.{data['remark']}"):
        other = {"other": cast(data["other"])} if "other" in data else {}
        return phrase(**values | other | {"who": who})
    details = [VALUE(name=name, value=value) for name, value in values.items()]
    return _REMARK(who=who, details=[data["remark"], *details])


_STATUS = Phrase("line.status_details", '{who}\'s status "{status}" {details}.')
_UNCOUNTED = Phrase(
    "line.status_uncounted", '{who}\'s status "{status}" has no timer or level any more.'
)
_LEVEL = Phrase("clause.at_level", "is at level {level}")
_FROM = Phrase("clause.comes_from", "comes from {other}")
_LASTS = Phrase("clause.lasts", "lasts {time}")
_LASTS_ON = Phrase("clause.lasts_on", "lasts {time}, and after that until something ends it")
_UNTIMED = Phrase("clause.lasts_untimed", "lasts until something ends it")
_THIS_TURN = Phrase("count.this_turn", "to the end of their turn")
_ROUND_END = Phrase("count.round_end", "until a round next ends")
_ROUND_END_AND = Phrase("count.round_end_and", "until a round next ends, then {more}")
_MORE = {
    unit: Phrase(f"count.more_{unit}", f"{{count}} more {unit}")
    for unit in ("action", "actions", "turn", "turns", "round", "rounds")
}


def _status(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    details = [_FROM(other=cast(data["by"]))] if "by" in data else []
    if "level" in data:
        status, wording = data["status"], cast.wording
        meaning = wording.levels.get(status) or wording.phrases.get(f"level.{status}", _LEVEL)
        details.append(meaning(level=data["level"]))
    if "unit" in data:
        lasts = _LASTS_ON if "lasting" in data else _LASTS
        details.append(lasts(time=_time(data["unit"], data["left"])))
    elif "lasting" in data:
        details.append(_UNTIMED())
    if not details:
        return _UNCOUNTED(who=who, status=data["status"])
    *others, last = details
    listed = AND(first=others, second=last) if others else last
    return _STATUS(who=who, status=data["status"], details=listed)


def _time(unit: str, left: int) -> Message:
    """Rounds are counted by their ends, and the first of those may be only a moment away."""
    if unit == "rounds":
        return _ROUND_END_AND(more=_more(unit, left - 1)) if left > 1 else _ROUND_END()
    return _THIS_TURN() if unit == "turns" and not left else _more(unit, left)


def _more(unit: str, count: int) -> Message:
    return _MORE[unit[:-1] if count == 1 else unit](count=count)


_MARKED = Phrase("line.marked", "{who} is marked: {mark} ({value}).")
_UNMARKED = Phrase("line.unmarked", "{who} is no longer marked: {mark}.")
_COOLDOWN = "_cooldown"
_COOLING = Phrase("line.cooldown", "{who} can use {action} again{wait}.")
_IN = Phrase("clause.in_turns", " in {turns}")


def _marked(data: Data, cast: Cast) -> Message:
    """A mark is a name, which a combatant and an item may follow, as in `name:bo:torch`."""
    who, value = cast(data["combatant"]), data["value"]
    name, _, rest = str(data["mark"]).partition(":")
    other, _, item = rest.partition(":")
    if phrase := cast.wording.phrases.get(f"remark.{name}" if value else f"remark.{name}.ends"):
        about = {"other": other and cast(other), "item": item}
        return phrase(who=who, value=value, **{k: v for k, v in about.items() if k in phrase.kinds})
    if action := name.endswith(_COOLDOWN) and name.removesuffix(_COOLDOWN):
        wait = _IN(turns=count_of("turn", value)) if value else None
        return _COOLING(who=who, action=action, wait=wait)
    mark = [name, cast(other)] if other else name
    return _MARKED(who=who, mark=mark, value=value) if value else _UNMARKED(who=who, mark=mark)


TELLERS: Tellers = {
    "transition": ("outcome", _transition),
    "status": ("bookkeeping", _status),
    "remark": ("outcome", _remark),
    "marked": ("bookkeeping", _marked),
}
