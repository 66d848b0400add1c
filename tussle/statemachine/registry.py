"""Finds rulesets: our own, and those of other packages through an entry point."""

import json
import logging
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import Any

from tussle.errors import Invalid, StoreUnavailable
from tussle.events.validation import unknown
from tussle.projections.state import Encounter
from tussle.statemachine import versions
from tussle.statemachine.content import with_content
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.ruleset import Ruleset

log = logging.getLogger(__name__)

GROUP = "tussle.rulesets"

_PACKAGE = "tussle.rulesets"
SHIPPED = {"3d6": "three_d6", "d20": "d20", "opposed": "opposed"}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    ours = [EntryPoint(name, f"{_PACKAGE}.{at}:RULESET", GROUP) for name, at in SHIPPED.items()]
    return {point.name: point for point in (*entry_points(group=GROUP), *ours)}


def names() -> list[str]:
    """Of every ruleset that a package declares, whether or not it loads."""
    return sorted(_entry_points())


def installed() -> list[Ruleset]:
    """The newest version of every ruleset that loads. The log names the others."""
    return [found[0] for name in names() if not isinstance(found := _load(name), str)]


def demo() -> dict[str, Any]:
    """The example fight: its `setup` and its `commands`."""
    script: dict[str, Any] = json.loads(files(_PACKAGE).joinpath("demo.json").read_bytes())
    return script


def find(name: str, version: int | None = None) -> Ruleset:
    """The ruleset as it is now, or as it was at `version`."""
    if name not in _entry_points():
        raise unknown("ruleset", name, _entry_points())
    if isinstance(found := _load(name), str):
        raise Invalid(found)
    for rules in found:
        if version in (None, rules.version):
            return rules
    known = ", ".join(str(rules.version) for rules in reversed(found))
    raise Invalid(f'Version {version} of the ruleset "{name}" is not installed. It has: {known}.')


def bind(state: Encounter) -> Ruleset:
    """The rules of a fight. Its state keeps them from now on, so that the rules can run on it.

    A fold does not need them, so a fight can be read where its ruleset is not installed.
    """
    if state.binding.rules is None:
        try:
            rules = find(state.ruleset, state.ruleset_version)
        except Invalid as error:
            # The worker that made the fight had them, so a caller's retry may reach one that does.
            raise StoreUnavailable(f"{error.detail} This fight needs an upgrade.") from None
        rules = with_content(rules, state.content)
        state.content = rules.content  # One copy serves every fight that has the same.
        state.bind(rules)
    return rules_of(state)


@lru_cache(maxsize=256)
def _load(name: str) -> list[Ruleset] | str:
    """Its versions, the newest first, or why it cannot be used."""
    try:
        current = _entry_points()[name].load()
        if not isinstance(current, Ruleset) or current.name != name:
            raise TypeError("its entry point must be a Ruleset instance with that name")
        for rules in (current, *current.earlier):
            rules.declared_in = _entry_points()[name].module
        return [_on_its_core(rules).checked() for rules in (current, *current.earlier)]
    except Exception as error:
        problem = f'The ruleset "{name}" cannot be loaded ({type(error).__name__}: {error}).'
        log.warning(problem)
        return problem


def _on_its_core(rules: Ruleset) -> Ruleset:
    if not hasattr(rules, "core_version"):
        raise ValueError(
            f"it names no `core_version`. A new ruleset has {versions.CORE_VERSION}. One whose "
            "fights were stored without any has 1"
        )
    if not 1 <= rules.core_version <= versions.CORE_VERSION:
        raise ValueError(f"it needs version {rules.core_version} of the core")
    for version, records in versions.SINCE.items():
        if version <= rules.core_version:
            rules = rules.overlaid(records, beneath=True)
    for version in range(rules.core_version, versions.CORE_VERSION):
        rules = rules.overlaid(versions.EARLIER[version], beneath=True)
    return rules
