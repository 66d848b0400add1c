"""Every key that a fight under one ruleset can give, with its template.

A phrase stands beside the rule that uses it, at the top level of a module, and is found there.
Records add their own: a name, a description, or what is said when a status begins.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import walk_packages

from tussle import statemachine
from tussle.errors import Refused
from tussle.messages import Phrase, glossary
from tussle.projections import timeline
from tussle.statemachine.deciding.directives import DIRECTIVES
from tussle.statemachine.kernel.ruleset import Ruleset

_BELOW_THE_CORE = (
    *("messages", "errors", "events.validation"),
    *("projections.phrases", "protocol.permissions", "protocol.service"),
)


def templates(rules: Ruleset) -> dict[str, str]:
    """For all the versions of a ruleset, in the order of the keys."""
    found = {phrase.key: phrase for phrase in Refused.plain_phrases()}
    for version in (*reversed(rules.earlier), rules):
        found |= phrases_of(version)
    return {key: found[key].template for key in sorted(found)}


def phrases_of(rules: Ruleset) -> Mapping[str, Phrase]:
    """By key. The names in a fight's content are the game's own, and are not among them."""
    return _by_key(rules.without_content or rules)


@lru_cache(maxsize=64)
def _by_key(rules: Ruleset) -> dict[str, Phrase]:
    return {phrase.key: phrase for phrase in declared(rules)}


def declared(rules: Ruleset) -> Iterator[Phrase]:
    yield from _of_the_core()
    homes = {rules.declared_in, *(kind.__module__ for kind in type(rules).__mro__[:-2])}
    packages = tuple(f"{_package(home)}." for home in homes)
    yield from _in_modules(name for name in list(sys.modules) if f"{name}.".startswith(packages))
    for record in rules.records:
        yield from record.phrases()
    yield from glossary(*DIRECTIVES, *rules.answers, *rules.conditions, *rules.dice_for)
    yield from glossary(*(word for field in rules.vocabulary.values() for word in field))


def _package(module: str) -> str:
    """One of our own rulesets, or the whole of somebody else's package."""
    return module if module.startswith("tussle.") else module.partition(".")[0]


@cache
def _of_the_core() -> list[Phrase]:
    packages = (statemachine, timeline)
    own = (each.name for p in packages for each in walk_packages(p.__path__, f"{p.__name__}."))
    return list(_in_modules([*(f"tussle.{name}" for name in _BELOW_THE_CORE), *own]))


def _in_modules(names: Iterable[str]) -> Iterator[Phrase]:
    """A phrase may also be one of a tuple, or a value of a dictionary.

    Only types are asked, since another package's modules may hold proxies that wake at a touch.
    """
    for name in names:
        for value in list(vars(import_module(name)).values()):
            among = value.values() if type(value) is dict else value if type(value) is tuple else ()
            yield from (each for each in (value, *among) if issubclass(type(each), Phrase))
