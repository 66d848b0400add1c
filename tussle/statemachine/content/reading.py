"""Reads content, which is untrusted, and names the path of any mistake in it."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from typing import Any

from msgspec import inspect, json, to_builtins

from tussle import limits
from tussle.events.facts import Entrant, Terms
from tussle.events.validation import as_json, check_name, json_of, parse
from tussle.statemachine.content import parts
from tussle.statemachine.content.checking import Checker, wrong
from tussle.statemachine.content.library import library_of
from tussle.statemachine.content.parts import ROOT
from tussle.statemachine.content.records import with_content
from tussle.statemachine.content.shapes import Content, ContentStep, ContentTest, listed
from tussle.statemachine.content.sheets import changes_of
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.ruleset import Ruleset


def read_content(rules: Ruleset, written: dict[str, Any]) -> dict[str, Any]:
    """The content as the fight stores it. Fights share it, so nobody may change it."""
    return ruleset_for(rules, written).content


def ruleset_for(rules: Ruleset, written: dict[str, Any]) -> Ruleset:
    """The rules with that content. The same content is checked only once."""
    return _checked(rules, json_of(written, limits.CONTENT_BYTES, ROOT)) if written else rules


@lru_cache(maxsize=128)
def _checked(rules: Ruleset, text: bytes) -> Ruleset:
    try:
        written = json.decode(text, type=dict[str, Any])
    except RecursionError:
        raise wrong("This is nested too deeply", ROOT) from None
    _check_shape(_shape(), written, ROOT, {})
    content = parse(Content, written, ROOT)
    Checker(rules, content).check()
    return with_content(rules, as_json(to_builtins(content), limits.CONTENT_BYTES, ROOT))


@cache
def _shape() -> inspect.Type:
    return inspect.type_info(Content)


def _choices(wanted: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(wanted, inspect.UnionType):
        yield from wanted.types
    else:
        yield wanted.type if isinstance(wanted, inspect.Metadata) else wanted


def _check_shape(wanted: inspect.Type, data: object, where: str, depths: dict[type, int]) -> None:
    """msgspec's paths leave out the keys of a map, and its errors suggest nothing."""
    for choice in _choices(wanted):
        if isinstance(data, list) and isinstance(choice, inspect.VarTupleType):
            for n, item in enumerate(data[: choice.max_length]):
                _check_shape(choice.item_type, item, f"{where}[{n}]", depths)
        elif isinstance(data, dict) and isinstance(choice, inspect.DictType):
            if choice.max_length is not None and len(data) > choice.max_length:
                raise wrong(f"There can be at most {choice.max_length} of these", where)
            for key, value in data.items():
                if isinstance(choice.key_type, inspect.LiteralType):
                    check_name("moment", key, list(map(str, choice.key_type.values)), where)
                _check_shape(choice.value_type, value, f"{where}.{key}", depths)
                if isinstance(choice.value_type, inspect.StructType):
                    parse(choice.value_type.cls, value, f"{where}.{key}")
        elif isinstance(data, dict) and isinstance(choice, inspect.StructType):
            _check_record(choice, data, where, depths)


def _check_record(
    kind: inspect.StructType, data: dict[str, Any], where: str, depths: dict[type, int]
) -> None:
    depths = depths | {kind.cls: depths.get(kind.cls, 0) + 1}
    if depths[kind.cls] > limits.CONTENT_NESTING:
        raise wrong(f"Steps and tests can be nested at most {limits.CONTENT_NESTING} deep", where)
    fields = {field.encode_name: field.type for field in kind.fields}
    for name, value in data.items():
        check_name("field", name, fields, where)
        _check_shape(fields[name], value, f"{where}.{name}", depths)
    if kind.cls in (ContentStep, ContentTest):
        parse(kind.cls, data, where)


@lru_cache(maxsize=128)
def _named_on_sheets(rules: Ruleset) -> dict[tuple[str, str], str]:
    """Each kind and name that only sheets can vouch for, with the first place that has it."""
    content, found = library_of(rules).content, list[tuple[str, str | None, str]]()
    causes = {*rules.by_name, *rules.answers, *rules.machine_of, *content.zones, "game_master"}
    for _, owner, where in parts.owners(content):
        for step, at in parts.steps_of(owner, where):
            found += [("pool", step.pool, f"{at}.pool"), ("resist", step.resist, f"{at}.resist")]
            found.append(("resist", step.save, f"{at}.save"))
        for test, at in parts.all_tests(owner, where):
            levels = (*test.below, *test.above)
            found += [("pool", name, at) for name in levels if name not in rules.statuses]
            found += [("action", n, f"{at}.action") for n in listed(test.action) if n not in causes]
    for _, status, where in parts.statuses(content):
        found += [("seen", field, where) for field, _, _ in changes_of(status) if status.hidden]
    for name in content.pools:
        found.append(("own_pool", name, f"{ROOT}.pools.{name}"))
    return {(kind, name): at for kind, name, at in reversed(found) if name is not None}


def check_against_setup(
    rules: Ruleset, terms: Terms, house_rules: object, entrants: Collection[Entrant]
) -> None:
    """Pools and skills exist only on sheets, and terrain only in the options."""
    _check_terrain(rules, terms, entrants)
    if not (rules.content and (named := _named_on_sheets(rules))):
        return
    sheets: list[Any] = [parse(rules.sheet, entrant.sheet) for entrant in entrants]
    resistances = rules.resistances(sheets)
    pools = {pool for entrant in entrants for pool in entrant.pools}
    for (kind, name), where in reversed(named.items()):
        if kind == "pool":
            check_name("pool", name, pools, where)
        elif kind == "resist":
            check_name("roll to resist", name, resistances, where)
        elif kind == "action":
            check_name("action", name, {*resistances, *rules.by_name, *rules.answers}, where)
        elif kind == "seen" and name in rules.appearance(sheets[0], ()):
            raise wrong(f"Everyone can see `{name}`, so no hidden status changes it", where)
        elif kind == "own_pool" and any(name in rules.kit(s, house_rules).pools for s in sheets):
            raise wrong(f'The {rules.name} rules use the name "{name}". Choose another', where)


def _check_terrain(rules: Ruleset, terms: Terms, entrants: Collection[Entrant]) -> None:
    if sum(map(len, terms.terrain.values())) > limits.OBSTACLES:
        raise wrong(f"Terrain has at most {limits.OBSTACLES:,} squares", "$.options.terrain")
    zones = library_of(rules).content.zones if rules.content else {}
    for name, squares in terms.terrain.items():
        check_name("zone", name, zones, "$.options.terrain")
        taken = {entrant.position for entrant in entrants if zones[name].blocks}
        for square in squares:
            if square in taken or not grid.is_within(terms.bounds, square):
                what = "taken by a combatant" if square in taken else "out of bounds"
                raise wrong(f"{list(square)} is {what}", f"$.options.terrain.{name}")
