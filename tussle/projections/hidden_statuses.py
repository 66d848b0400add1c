"""Keeps the hidden statuses of a fight's content out of the events that other teams read."""

from collections.abc import Iterable
from typing import Any

from tussle.events.facts import NO_STATUS
from tussle.projections.state import Encounter

Data = dict[str, Any]

SECRETLY = "secretly_"
"""It comes before a status's name in the cause or the rule of what that does while it is hidden."""
UNSEEN = "something_hidden"
"""What other teams read in place of such a name."""

_NO_CHANGE: Data = {
    **dict.fromkeys(("machine", "trigger", "cause"), UNSEEN),
    **dict.fromkeys(("from", "to"), NO_STATUS),
    "secret": True,
}


def veiled(kind: str, data: Data, now: Encounter, viewpoint: frozenset[str]) -> Data | None:
    """None if `data` tells that viewpoint of no hidden status."""
    reader = _Reader(now, viewpoint)
    if kind == "result":
        everyone = data["combatants"].items()
        shown = data | {"combatants": {id: reader.carry(each, id) for id, each in everyone}}
    elif kind != "status" and isinstance(command := data.get("command"), dict):
        shown = data | {"command": reader.command(command)}
    elif kind == "left":
        shown = reader.carry(data, data["combatant"])
    elif kind == "transition" and data.get("secret") and not reader.knows([data["combatant"]]):
        shown = _NO_CHANGE | {"combatant": data["combatant"]}
    else:
        shown = reader.causes(data)
    return None if shown == data else shown


class _Reader:
    def __init__(self, now: Encounter, viewpoint: frozenset[str]) -> None:
        self._now, self._viewpoint = now, viewpoint

    def knows(self, ids: Iterable[str]) -> bool:
        everyone = self._now.ever_in
        return all(id in everyone and everyone[id].team in self._viewpoint for id in ids)

    def _is_hidden(self, name: str) -> bool:
        content = self._now.content
        status = content.get("statuses", {}).get(name)
        for start, role in ("holding_", "holder"), ("held_in_", "held"):
            if status is None and name.startswith(start):
                status = content.get("positions", {}).get(name.removeprefix(start), {}).get(role)
        return bool(status and status.get("hidden"))

    def causes(self, data: Data) -> Data:
        named = [field for field in ("cause", "rule") if data.get(field, "").startswith(SECRETLY)]
        hidden = [field for field in named if self._is_hidden(data[field].removeprefix(SECRETLY))]
        parties = [data[field] for field in ("combatant", "holder") if field in data]
        if not hidden or (parties and self.knows(parties)):
            return data
        return data | dict.fromkeys(hidden, UNSEEN)

    def command(self, command: Data) -> Data:
        if not ("condition" in command or "clear" in command):
            return command
        if self.knows([command.get("target", "")]):
            return command
        shown = dict(command)
        if self._is_hidden(command.get("condition", "")):
            shown["condition"] = UNSEEN
        if any(map(self._is_hidden, names := command.get("clear", ()))):
            shown["clear"] = [UNSEEN if self._is_hidden(name) else name for name in names]
        return shown

    def carry(self, data: Data, id: str) -> Data:
        carry = data.get("carry", {})
        conditions = carry.get("conditions", ())
        seen = [
            c for c in conditions if not self._is_hidden(c if isinstance(c, str) else c["name"])
        ]
        if len(seen) == len(conditions) or self.knows([id]):
            return data
        rest = {field: value for field, value in carry.items() if field != "conditions"}
        return data | {"carry": rest | ({"conditions": seen} if seen else {})}
