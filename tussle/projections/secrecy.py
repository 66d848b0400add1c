"""What a player or a spectator may not know, and how events hide it."""

from collections.abc import Callable, Iterable
from typing import Any

from tussle.events.facts import BY_TYPE
from tussle.events.sealing import STAND_INS
from tussle.projections.state import Combatant, Encounter

Viewpoint = frozenset[str] | None
"""The teams whose secrets a caller shares: none for a spectator. None itself sees everything."""

_REVEALED = ""
"""In a viewpoint, it lifts the secrets that belong to no team, such as the seed. It is no id."""

Data = dict[str, Any]

_OWN = ("sheet", "autopilot", "autopilot_level", "carry", "knows")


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
    return bare if shown is None else shown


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


def _without(data: Data, *fields: str) -> Data:
    return {field: value for field, value in data.items() if field not in fields}


def _entrant(data: Data, viewpoint: frozenset[str]) -> Data:
    return data if data["team"] in viewpoint else _without(data, *_OWN, "carrying")


def _created(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data:
    combatants = [_entrant(entrant, viewpoint) for entrant in data["combatants"]]
    return _without(data, "rolls") | {"combatants": combatants}


def _joined(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    return (
        None
        if data["combatant"]["team"] in viewpoint
        else {"combatant": _entrant(data["combatant"], viewpoint)}
    )


def _command(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    command = data["command"]
    secret = ["rolls"] if command.get("public") else ["rolls", "about"]
    subject = now.combatants.get(command.get("actor") or command.get("target") or "")
    if subject is not None:
        if not knows(viewpoint, subject):
            secret += [
                "orders",
                "enabled",
                "level",
                "sheet",
                "supplies",
                "knows",
                "turns",
                "rounds",
            ]
        if command.get("condition") == "apparently_dead" and not can_tell_if_dead(
            viewpoint, subject
        ):
            command["condition"] = "dead"
        if "clear" in command and not can_tell_if_dead(viewpoint, subject):
            command["clear"] = _as_others_see(command["clear"])
    shown = _without(command, *secret)
    if (joining := command.get("combatant")) and joining.get(
        "team", joining["id"]
    ) not in viewpoint:
        shown["combatant"] = _without(joining, *_OWN)
    return None if shown == command else data | {"command": shown}


def _roll(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    if knows(viewpoint, now.combatants[data["combatant"]]):
        return None
    if data.get("secret"):
        return {field: data[field] for field in ("combatant", "purpose", "rule", "secret")}
    if "level" in data:
        return _without(data, "level", "modifiers")
    # The total less the dice would be the modifiers, and damage dice tell of strength.
    return _without(data, "dice", "faces", "natural", "plus", "factor", "modifiers")


def _contest(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    both = all(knows(viewpoint, now.combatants[data[side]]) for side in ("initiator", "opponent"))
    return None if both else _without(data, "margin")


def _transition(data: Data, now: Encounter, viewpoint: frozenset[str]) -> None:
    if data["machine"] != "awareness" or can_tell_if_dead(
        viewpoint, now.combatants[data["combatant"]]
    ):
        return
    if data["to"] == "apparently_dead":
        data["to"], data["trigger"] = "dead", "die"
    if data["from"] == "apparently_dead":
        data["from"] = "dead"


def _remark(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    hidden = data.get("secret") and not knows(viewpoint, now.combatants[data["combatant"]])
    return _without(data, "remark", "other", "values") if hidden else None


def _as_others_see(conditions: Iterable[str]) -> list[str]:
    return sorted("dead" if name == "apparently_dead" else name for name in conditions)


def _result(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data:
    """Of another team's carry, only what the state shows to everyone."""
    shown = dict(data["combatants"])
    for id, departure in shown.items():
        if not knows(viewpoint, who := now.combatants[id]):
            carry = _without(departure["carry"], "supplies", "lost")
            if names := [
                c if isinstance(c, str) else c["name"] for c in carry.get("conditions", ())
            ]:
                carry["conditions"] = (
                    names if can_tell_if_dead(viewpoint, who) else _as_others_see(names)
                )
            shown[id] = departure | {"carry": carry}
    return data | {"combatants": shown}


def _team_only(
    owner: str, *fields: str
) -> Callable[[Data, Encounter, frozenset[str]], Data | None]:
    def rule(data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
        return None if knows(viewpoint, now.combatants[data[owner]]) else _without(data, *fields)

    return rule


_RULES: dict[str, Callable[[Data, Encounter, frozenset[str]], Data | None]] = {
    "created": _created,
    "joined": _joined,
    "command": _command,
    "roll": _roll,
    "contest": _contest,
    "transition": _transition,
    "prompt": _team_only("actor", "options"),
    "damage": _team_only("combatant", "steps"),
    "marked": _team_only("combatant", "mark", "value"),
    "status": _team_only("combatant", "status", "unit", "left", "level", "by", "command"),
    "remark": _remark,
    "result": _result,
    # The seed would give away the dice, and with them every modifier.
    "ended": lambda data, now, viewpoint: _without(data, "seed"),
    "supplied": _team_only("combatant", "supplies"),
    "amended": _team_only("combatant", "sheet", "knows", "carrying"),
    "round": lambda data, now, viewpoint: (
        _without(data, "initiative") if "initiative" in data else None
    ),
    "delegated": _team_only("combatant", "orders", "autopilot", "autopilot_level"),
    "note": lambda data, now, viewpoint: None if data.get("public") else _without(data, "about"),
}
