"""Records, and overlays that list only the records that differ.

An older version of a ruleset, an extension from another package and a fight's content are all
overlays. So that each can replace anything, rules find each other through the running ruleset.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from tussle.messages import Phrase
from tussle.projections.state import Encounter

if TYPE_CHECKING:
    from tussle.statemachine.kernel.ruleset import Ruleset

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class RuleRecord:
    """A piece of a ruleset. Each direct subclass is a kind, within which a name is unique."""

    name: str

    @property
    def key(self) -> tuple[type, str]:
        mro = type(self).__mro__
        return mro[mro.index(RuleRecord) - 1], self.name

    def phrases(self) -> Iterable[Phrase]:
        """What it adds to the ruleset's catalogue of keys."""
        return ()


@dataclass(frozen=True)
class Replacement(RuleRecord):
    """What runs in place of the `rule` of that name."""

    run: Callable[..., Any]


def rules_of(state: Encounter) -> "Ruleset":
    """The ruleset that a fight runs under: its version, with its content. See `registry.bind`."""
    rules: Ruleset = state.binding.rules
    return rules


def rule(plain: Callable[P, R]) -> Callable[P, R]:
    """Lets an overlay replace this function, whose first argument is a scene, state or ruleset."""
    name = _name_of(plain)

    @wraps(plain)
    def running(*args: Any, **named: Any) -> Any:
        where = args[0]  # Not a parameter of its own, which would make a second tuple.
        rules = where.binding.rules if type(where) is Encounter else getattr(where, "rules", where)
        run = rules.replacements.get(name, plain)
        return run(*args, **named) if named else run(*args)

    return cast(Callable[P, R], running)


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def plain(replaceable: Callable[P, R]) -> Callable[P, R]:
    """A `rule` as it is written, for a replacement that only adds to it."""
    return cast(Callable[P, R], vars(replaceable)["__wrapped__"])


class Overlay:
    """Records to add or replace, records to leave out, and new values of a ruleset's attributes."""

    def __init__(
        self, *records: RuleRecord, without: Collection[RuleRecord] = (), **attributes: Any
    ) -> None:
        self.records = list(records)
        self.without = without
        self.attributes = attributes

    def add(self, *records: RuleRecord) -> None:
        self.records += records

    def replaces(self, replaceable: Callable[P, R]) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Decorates the function that runs in place of a `rule`."""
        name = _name_of(plain(replaceable))

        def keep(instead: Callable[P, R]) -> Callable[P, R]:
            self.add(Replacement(name, instead))
            return instead

        return keep

    def answers(self, value: object, *replaceables: Callable[..., Any]) -> None:
        """Each of those rules does nothing, and gives that value."""
        for each in replaceables:
            self.replaces(each)(lambda *_, **__: value)


def gather(package: str, first: Collection[str] = ()) -> list[RuleRecord]:
    """The `RECORDS` of every module in a package, so that a new module needs no other edit.

    Options are listed in the order of their records: those named in `first`, then the rest.
    """
    names = [module.name for module in iter_modules(import_module(package).__path__)]
    found = [record for name in names for record in import_module(f"{package}.{name}").RECORDS]
    places = {name: place for place, name in enumerate(first)}
    return sorted(found, key=lambda record: places.get(record.name, len(places)))
