"""House rules typed as `--rules KEY=VALUE`, read as forgivingly as those in a file."""

from collections.abc import Iterable
from typing import Any

from tussle.errors import Invalid, Refused
from tussle.scenarios.nodes import Fields, Place, Scalar
from tussle.scenarios.parsing import parse
from tussle.scenarios.reader import Reader
from tussle.statemachine.kernel.ruleset import Ruleset


def read_house_rules(rules: Ruleset, settings: Iterable[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        where = f"--rules {key[:60]}"
        values = parse(value.encode(errors="replace"), where)
        if not key or len(values) != 1:
            raise Invalid(f"Write --rules KEY=VALUE, not --rules {setting[:60]!r}.")
        place = Place(where, 1, 1)
        node = Fields(place, {key: (Scalar(place, key), values[0])})
        try:
            found |= Reader().struct(node, rules.house_rules, f"the {rules.name} house rules")
        except Refused as error:
            raise type(error)(error.detail.replace(str(place), where)) from None
    return found
