"""What a player or a spectator may not know, and how events hide it."""

from collections.abc import Callable, Iterable
from typing import Any

from tussle.events.facts import BY_TYPE
from tussle.events.sealing import STAND_INS
from tussle.projections.hidden_statuses import veiled
from tussle.projections.state import Combatant, Encounter

Viewpoint = frozenset[str] | None
"""The teams whose secrets a caller shares: none for a spectator. None itself sees everything."""

_REVEALED = ""
"""In a viewpoint, it lifts the secrets that belong to no team, such as the seed. It is no id."""

Data = dict[str, Any]

_OWN = ("sheet", "autopilot", "autopilot_level", "carry", "knows")
_OWN_IN_A_COMMAND = (
    *("orders", "enabled", "level", "sheet", "supplies", "knows"),
    *("turns", "rounds", "amount"),
)


def is_revealed(now: Encounter) -> bool:
    """Whether players may know all but the sealed text.

    A copy has the sheets of its original, which may still be running.
    """
    return now.status == "ended" and now.terms.secrets == "until_end" and now.forked_from is None


def viewpoint_of(combatants: Iterable[str], now: Encounter) -> frozenset[str]:
    """That of whoever plays these combatants. A spectator plays none."""
    everyone = now.combatants
    if is_revealed(now):
        return frozenset({_REVEALED, *(who.team for who in everyone.values())})
    return frozenset(everyone[id].team for id in combatants if id in everyone)


def knows(viewpoint: Viewpoint, who: Combatant) -> bool:
    return viewpoint is None or who.team in viewpoint


def can_tell_if_dead(viewpoint: Viewpoint, who: Combatant) -> bool:
    return viewpoint is None or who.team in viewpoint or not viewpoint.isdisjoint(who.revealed_to)


def conceal(kind: str, data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    """`data` as that viewpoint shows it, or None if nothing in it is to be marked as hidden.

    Apparent death is rewritten in place as death, since marking it would give it away.
    """
    bare = without_sealed_text(kind, data)
    rule = None if _REVEALED in viewpoint else _RULES.get(kind)
    shown = rule(data if bare is None else bare, now, viewpoint) if rule else None
    shown = bare if shown is None else shown
    if now.content and _REVEALED not in viewpoint:
        return veiled(kind, data if shown is None else shown, now, viewpoint) or shown
    return shown


def without_sealed_text(kind: str, data: Data) -> Data | None:
    """None if there is none to leave out. Stand-ins are left out too."""
    if (fields := STAND_INS.get(BY_TYPE[kind])) is None:
        return None
    if kind == "result":  # Its readers count on every field.
        return data | {"labels": {}}
    holder = data.get("command", data)
    if holder.get("public") or not any(map(holder.get, fields)):
        return None
    shown = _without(holder, *fields)
    return shown if holder is data else data | {"command": shown}


def _who(now: Encounter, id: str) -> Combatant:
    return now.combatants[id] if id in now.combatants else now.unjoined[id]


def _without(data: Data, *fields: str) -> Data:
    return {field: value for field, value in data.items() if field not in fields}


def _only(data: Data, *fields: str) -> Data:
    return {field: data[field] for field in fields if field in data}


def _entrant(data: Data, viewpoint: frozenset[str]) -> Data:
    return data if data["team"] in viewpoint else _without(data, *_OWN, "carrying")


def _created(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data:
    combatants = [_entrant(entrant, viewpoint) for entrant in data["combatants"]]
    return _without(data, "rolls") | {"combatants": combatants}


def _joined(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    return (
        None
        if data["combatant"]["team"] in viewpoint
        else data | {"combatant": _entrant(data["combatant"], viewpoint)}
    )


def _command(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    command = data["command"]
    shown = (
        _without(command, "rolls") if command.get("public") else _without(command, "rolls", "about")
    )
    joining = command.get("combatant")
    if joining and joining.get("team", joining["id"]) not in viewpoint:
        shown["combatant"] = _without(joining, *_OWN)
    subject = _subject_of(command, now)
    foreign = subject is None or not knows(viewpoint, subject)
    if foreign:
        shown = _without(shown, *_OWN_IN_A_COMMAND)
    if subject is None or not can_tell_if_dead(viewpoint, subject):
        if command.get("condition") == "apparently_dead":
            command["condition"] = shown["condition"] = "dead"
        if "clear" in command:
            command["clear"] = shown["clear"] = _as_others_see(command["clear"])
    # With no `enabled`, it turns the autopilot on, so the lack of a mark would tell.
    telling = foreign and command["action"] == "autopilot"
    return data | {"command": shown} if telling or shown != command else None


def _subject_of(command: Data, now: Encounter) -> Combatant | None:
    return now.ever_in.get(command.get("actor") or command.get("target") or "")


def _chosen(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    return _subject_only(data, now, viewpoint) or _command(data, now, viewpoint)


def _dropped(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    """A choice that was never played stays secret, and a refusal may tell of its subject."""
    if "combatant" in data:
        return _chosen(data, now, viewpoint)
    shown, subject = _command(data, now, viewpoint), _subject_of(data["command"], now)
    return shown if subject and knows(viewpoint, subject) else _only(shown or data, "command")


def _roll(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    if knows(viewpoint, _who(now, data["combatant"])):
        return None
    if data.get("secret") or _tells_by_its_outcome(data):
        return _only(data, "combatant", "purpose", "rule", "secret")
    if "level" in data:
        return _without(data, "level", "modifiers")
    # The total less the dice would be the modifiers, and damage dice tell of strength.
    return _without(data, "dice", "faces", "natural", "plus", "factor", "modifiers")


def _tells_by_its_outcome(roll: Data) -> bool:
    """Whether its number, beside what everyone sees come of it, would give a secret away.

    Damage less the loss is armour, and a duration is a timer. The margin of a contest of levels can
    be dealt as damage, and then the dice give the levels.
    """
    return "level" in roll if roll["purpose"] == "contest" else "success" not in roll


def _contest(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    both = all(knows(viewpoint, _who(now, data[side])) for side in ("initiator", "opponent"))
    return None if both else _without(data, "margin")


def _transition(data: Data, now: Encounter, viewpoint: frozenset[str]) -> None:
    if data["machine"] != "awareness" or can_tell_if_dead(viewpoint, _who(now, data["combatant"])):
        return
    if data["to"] == "apparently_dead":
        data["to"], data["trigger"] = "dead", "die"
    if data["from"] == "apparently_dead":
        data["from"] = "dead"


def _subject_only(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    return None if knows(viewpoint, _who(now, data["combatant"])) else _only(data, "combatant")


def _remark(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    secret = data.get("secret") or "damage" in data.get("values", ())
    return _subject_only(data, now, viewpoint) if secret else None


def _as_others_see(conditions: Iterable[str]) -> list[str]:
    return sorted("dead" if name == "apparently_dead" else name for name in conditions)


def _departure(data: Data, who: Combatant, viewpoint: frozenset[str]) -> Data:
    """Of another team's carry, only what the state shows to everyone."""
    if knows(viewpoint, who):
        return data
    carry = _without(data["carry"], "supplies", "lost")
    if names := [c if isinstance(c, str) else c["name"] for c in carry.get("conditions", ())]:
        names = list(dict.fromkeys(names))  # One that is there twice has a timer.
        carry["conditions"] = names if can_tell_if_dead(viewpoint, who) else _as_others_see(names)
    return data | {"carry": carry}


def _left(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    who = _who(now, data["combatant"])
    return (
        _departure(data, who, viewpoint) if "carry" in data and not knows(viewpoint, who) else None
    )


def _result(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data:
    everyone = data["combatants"].items()
    shown = {id: _departure(each, _who(now, id), viewpoint) for id, each in everyone}
    return data | {"combatants": shown}


def _team_only(
    owner: str, *fields: str
) -> Callable[[Data, Encounter, frozenset[str]], Data | None]:
    def rule(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
        return None if knows(viewpoint, _who(now, data[owner])) else _without(data, *fields)

    return rule


_RULES: dict[str, Callable[[Data, Encounter, frozenset[str]], Data | None]] = {
    "created": _created,
    "joined": _joined,
    "command": _command,
    "chosen": _chosen,
    "deferred": _command,
    "dropped": _dropped,
    "left": _left,
    "roll": _roll,
    "contest": _contest,
    "transition": _transition,
    "prompt": _team_only("actor", "options"),
    "damage": _team_only("combatant", "steps"),
    "marked": _subject_only,
    "status": _subject_only,
    "remark": _remark,
    "result": _result,
    # The seed would give away the dice, and with them every modifier.
    "ended": lambda data, now, viewpoint: _without(data, "seed"),
    "supplied": _team_only("combatant", "supplies"),
    "adjusted": _subject_only,
    "amended": _team_only("combatant", "sheet", "knows", "carrying"),
    "round": lambda data, now, viewpoint: (
        _without(data, "initiative") if "initiative" in data else None
    ),
    "delegated": _team_only("combatant", "orders", "autopilot", "autopilot_level"),
    "note": lambda data, now, viewpoint: None if data.get("public") else _without(data, "about"),
}
