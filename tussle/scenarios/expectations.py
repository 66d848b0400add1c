"""Compares a state with the part of it that a step expects."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec import to_builtins

from tussle.events.validation import as_sent
from tussle.projections.documents import StateDocument
from tussle.scenarios.scenario import Expected
from tussle.statemachine import registry


def unmet(expected: Expected, state: StateDocument) -> Iterator[str]:
    wanted: dict[str, Any] = as_sent(to_builtins(expected))
    for id, fields in wanted.pop("combatants", {}).items():
        if id in state["combatants"]:
            yield from _combatant(id, fields, state["combatants"][id], _once_marks(state))
        else:
            yield f"There is no combatant {id}."
    if (holds := wanted.pop("holds", None)) is not None and not _paired(holds, state["holds"]):
        yield _differs("holds", holds, state["holds"])
    yield from _fields("", wanted, state)


def _once_marks(state: StateDocument) -> Collection[str]:
    """An exact list of conditions need not name shock, injuries and the like."""
    known = (rules for rules in registry.installed() if rules.name == state["ruleset"])
    return [s.name for rules in known for s in rules.statuses.values() if s.fleeting or s.injury]


def _combatant(
    id: str, wanted: dict[str, Any], actual: Mapping[str, Any], unlisted: Collection[str]
) -> Iterator[str]:
    conditions = actual["conditions"]
    listed = ", ".join(conditions) or "none"
    for condition in wanted.pop("is", ()):
        if condition not in conditions:
            yield f"{id} should be {condition}. Conditions: {listed}."
    for condition in wanted.pop("not", ()):
        if condition in conditions:
            yield f"{id} should not be {condition}. Conditions: {listed}."
    for field in ("conditions", "holding", "carrying", "injuries"):
        names, found = wanted.pop(field, None), actual.get(field, [])
        if field == "conditions" and names is not None:
            found = [name for name in found if name in names or name not in unlisted]
        if names is not None and sorted(names) != sorted(found):
            yield _differs(f"{id}.{field}", names, found)
    marks = wanted.pop("marks", {})
    yield from _fields(f"{id}.marks.", marks, dict.fromkeys(marks, 0) | actual.get("marks", {}))
    pools = wanted.pop("pools", {})
    yield from _fields(f"{id}.", wanted | pools, {**actual.get("pools", {}), **actual})


def _fields(path: str, wanted: Mapping[str, Any], actual: Mapping[str, Any]) -> Iterator[str]:
    for field, value in wanted.items():
        found = actual.get(field)
        if isinstance(value, dict) and isinstance(found, dict):
            yield from _fields(f"{path}{field}.", value, found)
        elif value != found:
            yield _differs(path + field, value, found)


def _paired(wanted: Sequence[Mapping[str, Any]], actual: Sequence[Mapping[str, Any]]) -> bool:
    """Whether each expected hold can have a real one of its own, with none left over."""
    partner: dict[int, int] = {}

    def place(n: int, tried: set[int]) -> bool:
        for m, hold in enumerate(actual):
            if m not in tried and all(hold.get(k, False) == v for k, v in wanted[n].items()):
                tried.add(m)
                if m not in partner or place(partner[m], tried):
                    partner[m] = n
                    return True
        return False

    return len(wanted) == len(actual) and all(place(n, set()) for n in range(len(wanted)))


def _differs(path: str, wanted: object, found: object) -> str:
    show = json.JSONEncoder(ensure_ascii=False).encode
    return f"{path} should be {show(wanted)}, but is {show(found)}."
