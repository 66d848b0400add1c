"""Finds rulesets: our own, and those of other packages through an entry point."""

import json
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import Any

from tussle.errors import Invalid
from tussle.events.validation import unknown
from tussle.statemachine.ruleset import Ruleset

GROUP = "tussle.rulesets"

_PACKAGE = "tussle.statemachine.rulesets"
_OURS = {"3d6": "three_d6", "d20": "d20", "opposed": "opposed"}


@cache
def _installed() -> dict[str, EntryPoint]:
    ours = [EntryPoint(name, f"{_PACKAGE}.{at}:RULESET", GROUP) for name, at in _OURS.items()]
    return {point.name: point for point in (*entry_points(group=GROUP), *ours)}


def names() -> list[str]:
    return sorted(_installed())


def demo() -> dict[str, Any]:
    """The example fight: its `setup` and its `commands`."""
    script: dict[str, Any] = json.loads(files(_PACKAGE).joinpath("demo.json").read_bytes())
    return script


@lru_cache(maxsize=256)
def find(name: str, version: int | None = None) -> Ruleset:
    """The ruleset as it is now, or as it was at `version`."""
    if name not in _installed():
        raise unknown("ruleset", name, _installed())
    current = _installed()[name].load()
    if not isinstance(current, Ruleset) or current.name != name:
        raise Invalid(f'The entry point "{name}" must be a Ruleset instance with that name.')
    for rules in (current, *current.earlier):
        if version in (None, rules.version):
            return rules
    raise Invalid(f'Version {version} of the ruleset "{name}" is not installed. Upgrade it.')
