"""Keeps the hidden statuses of a fight's content out of the events that other teams read."""

from typing import Any

from tussle.events.facts import NO_STATUS
from tussle.projections.state import Encounter

Data = dict[str, Any]

UNSEEN = "something_hidden"
"""It stands for a hidden status, where an event names its cause or its rule."""

_NO_CHANGE: Data = {
    **dict.fromkeys(("machine", "trigger", "cause"), UNSEEN),
    **dict.fromkeys(("from", "to"), NO_STATUS),
    "secret": True,
}


def veiled(kind: str, data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    """None if `data` tells that viewpoint of no hidden status."""
    if "statuses" not in now.content:
        return None
    if kind == "result":
        everyone = data["combatants"].items()
        shown = data | {"combatants": {i: _carry(d, i, now, viewpoint) for i, d in everyone}}
    elif isinstance(command := data.get("command"), dict):
        shown = data | {"command": _command(command, now, viewpoint)}
    elif not isinstance(id := data.get("combatant"), str) or now.ever_in[id].team in viewpoint:
        return None
    elif kind == "transition" and data.get("secret"):
        return _NO_CHANGE | {"combatant": id}
    else:
        concealed = now.ever_in[id].concealed
        causes = {field: UNSEEN for field in ("cause", "rule") if data.get(field) in concealed}
        shown = _carry(data, id, now, viewpoint) | causes
    return None if shown == data else shown


def _command(command: Data, now: Encounter, viewpoint: frozenset[str]) -> Data:
    target = now.ever_in.get(command.get("target", ""))
    if target is None or target.team in viewpoint:
        return command
    statuses, shown = now.content["statuses"], dict(command)

    def told(name: str) -> str:
        return UNSEEN if statuses.get(name, {}).get("hidden") else name

    if "condition" in command:
        shown["condition"] = told(command["condition"])
    if "clear" in command:
        shown["clear"] = type(command["clear"])(map(told, command["clear"]))
    return shown


def _carry(data: Data, id: str, now: Encounter, viewpoint: frozenset[str]) -> Data:
    who, carry = now.ever_in[id], data.get("carry", {})
    if who.team in viewpoint or not who.concealed or "conditions" not in carry:
        return data
    seen = [
        each
        for each in carry["conditions"]
        if (each if isinstance(each, str) else each["name"]) not in who.concealed
    ]
    rest = {field: value for field, value in carry.items() if field != "conditions"}
    return data | {"carry": rest | ({"conditions": seen} if seen else {})}
