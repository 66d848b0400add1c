"""Refuses input that only a later version of the rules has."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import fields

from tussle.errors import Invalid
from tussle.statemachine.kernel.overlay import RuleRecord
from tussle.statemachine.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class AddedLater(RuleRecord):
    """In an older version's overlay: a field of a sheet, of house rules or of any other input."""

    of: type
    marked_by: str = ""
    """If the field itself is old: a letter that only its new values have, as in `1d4x10`."""

    @property
    def key(self) -> tuple[type, str]:
        return AddedLater, f"{self.of.__module__}.{self.of.__name__}.{self.name}"

    def is_used_in(self, value: Struct) -> bool:
        given = getattr(value, self.name)
        if self.marked_by:
            given = list(given.values()) if isinstance(given, dict) else given
            return self.marked_by in str(given).lower().replace("*", "x").replace(
                "\N{MULTIPLICATION SIGN}", "x"
            )
        return bool(given != self._default)

    @cached_property
    def _default(self) -> object:
        [field] = (field for field in fields(self.of) if field.name == self.name)
        return field.default_factory() if callable(field.default_factory) else field.default


def added_later(of: type, *names: str) -> list[AddedLater]:
    return [AddedLater(name, of) for name in names]


def refuse_additions(rules: Ruleset, value: object, where: str) -> None:
    """Looks through a typed input, and all the records within it."""
    if not (additions := rules.all(AddedLater)):
        return
    if isinstance(value, tuple):
        for n, item in enumerate(value):
            if isinstance(item, Struct):
                refuse_additions(rules, item, f"{where}[{n}]")
    elif isinstance(value, Struct):
        for added in additions.values():
            if isinstance(value, added.of) and added.is_used_in(value):
                raise too_old(rules, f"This `{added.name.rstrip('_')}`", where)
        for name in value.__struct_fields__:
            if isinstance(inner := getattr(value, name), Struct | tuple):
                refuse_additions(rules, inner, f"{where}.{name}")


def too_old(rules: Ruleset, what: str, where: str) -> Invalid:
    version = f"a later version of the {rules.name} rules than {rules.version}"
    return Invalid(f"{what} needs {version} - at `{where}`")
