"""A fight's content, as a record of its ruleset, where any rule of the content finds it."""

from dataclasses import dataclass
from functools import cached_property

from tussle.statemachine.content import parts
from tussle.statemachine.content.shapes import Content, ContentStatus
from tussle.statemachine.kernel.overlay import RuleRecord
from tussle.statemachine.kernel.ruleset import Ruleset


@dataclass(frozen=True, eq=False)
class Library(RuleRecord):
    content: Content

    @cached_property
    def statuses(self) -> dict[str, ContentStatus]:
        """With those of the positions."""
        return {name: status for name, status, _ in parts.statuses(self.content)}

    @cached_property
    def owners(self) -> tuple[tuple[str, parts.Owner], ...]:
        return tuple((name, owner) for name, owner, _ in parts.owners(self.content))


def library_of(rules: Ruleset) -> Library:
    return rules.all(Library)["content"]
