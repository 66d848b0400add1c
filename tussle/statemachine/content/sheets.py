"""The numbers of a sheet, for amounts to read and for statuses to change."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec import ValidationError, convert, inspect

from tussle.events.facts import Adjusted
from tussle.projections.state import Combatant
from tussle.statemachine.content.library import borne, library_of
from tussle.statemachine.content.shapes import ContentStatus
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import Admitted, Changed
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene

_WORK = 10
"""Reading a sheet again takes about as long as so many steps."""


@lru_cache(maxsize=64)
def numbers(kind: type) -> dict[str, bool]:
    """The fields that hold a number, in order, each with whether it is a map of them."""

    def choices(wanted: inspect.Type) -> Iterator[inspect.Type]:
        if isinstance(wanted, inspect.Metadata):
            yield from choices(wanted.type)
        elif isinstance(wanted, inspect.UnionType):
            yield from (choice for each in wanted.types for choice in choices(each))
        else:
            yield wanted

    def is_whole(wanted: inspect.Type) -> bool:
        return any(isinstance(choice, inspect.IntType) for choice in choices(wanted))

    found = {}
    for field in getattr(inspect.type_info(kind), "fields", ()):
        maps = [each for each in choices(field.type) if isinstance(each, inspect.DictType)]
        if is_whole(maps[0].value_type if maps else field.type):
            found[field.encode_name] = bool(maps)
    return found


def number_of(rules: Ruleset, who: Combatant, path: str) -> int:
    field, _, key = path.partition(".")
    return rules.number(who.sheet.read_as(rules.sheet), field, key or None) or 0


def changes_of(status: ContentStatus) -> Iterator[tuple[str, str | None, int]]:
    for field, given in status.sheet.items():
        if isinstance(given, int):
            yield field, None, given
        else:
            yield from ((field, key, amount) for key, amount in given.items())


def _adjust(scene: Scene, who: Combatant) -> None:
    """In the order of the sheet's fields, so that what follows from an attribute follows it."""
    places = list(numbers(scene.rules.sheet))
    totals: dict[tuple[str, str | None], int] = {}
    for _, status in borne(scene.rules, who):
        for field, key, amount in changes_of(status):
            totals[field, key] = totals.get((field, key), 0) + amount
    own = (who.own_sheet or who.sheet).fields
    fields = own
    for field, key in sorted(totals, key=lambda path: places.index(path[0])):
        fields = _as_far_as_allowed(scene, fields, field, key, totals[field, key])
    if fields != who.sheet.fields:
        changed = {name: value for name, value in fields.items() if value != own.get(name)}
        scene.record(Adjusted(who.id, changed))


def _as_far_as_allowed(
    scene: Scene, fields: dict[str, Any], field: str, key: str | None, amount: int
) -> dict[str, Any]:
    base = scene.rules.number(convert(fields, scene.rules.sheet), field, key)
    if base is None:
        return fields
    sign, allowed, refused, size = (1 if amount > 0 else -1), 0, abs(amount) + 1, abs(amount)
    while refused - allowed > 1:
        scene.reactions.work += _WORK
        if _is_a_sheet(scene, _with(fields, field, key, base + sign * size)):
            allowed = size
        else:
            refused = size
        size = (allowed + refused) // 2
    return _with(fields, field, key, base + sign * allowed) if allowed else fields


def _with(fields: dict[str, Any], field: str, key: str | None, value: int) -> dict[str, Any]:
    if key is None:
        return fields | {field: value}
    old: Mapping[str, Any] = fields.get(field, {})
    spelt = next((name for name in old if _plain(name) == _plain(key)), key)
    return fields | {field: {**old, spelt: value}}


def _plain(name: str) -> str:
    return name.lower().replace(" ", "_").replace("-", "_")


def _is_a_sheet(scene: Scene, fields: dict[str, Any]) -> bool:
    rules = scene.rules
    try:
        rules.kit(convert(fields, rules.sheet), scene.state.house_rules.read_as(rules.house_rules))
    except (ValidationError, ValueError):
        return False
    return True


def _changed(scene: Scene, changed: Changed) -> None:
    statuses = library_of(scene.rules).statuses
    if any(n in statuses and statuses[n].sheet for n in (changed.change.source, changed.change.to)):
        _adjust(scene, changed.who)


LISTENERS = (
    Listener("content.sheets", Changed, _changed, at_once=True),
    Listener("content.new_sheets", Admitted, lambda scene, m: _adjust(scene, m.who), at_once=True),
)
