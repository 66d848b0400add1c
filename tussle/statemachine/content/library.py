"""A fight's content, as a record of its ruleset, where any rule of the content finds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tussle.projections.state import Combatant
from tussle.statemachine.content import parts
from tussle.statemachine.content.shapes import Content, ContentStatus
from tussle.statemachine.kernel.overlay import RuleRecord
from tussle.statemachine.kernel.ruleset import Ruleset


@dataclass(frozen=True, eq=False)
class Library(RuleRecord):
    content: Content

    @cached_property
    def statuses(self) -> dict[str, ContentStatus]:
        """With those of positions and auras."""
        return {name: status for name, status, _ in parts.statuses(self.content)}

    @cached_property
    def levels(self) -> dict[str, str]:
        """What the level of a status counts, for those that have one."""
        counted = {name: s for name, s in self.statuses.items() if s.absorbs or s.stacks}
        return {name: "absorbs" if s.absorbs else "stacks" for name, s in counted.items()}

    @cached_property
    def owners(self) -> tuple[tuple[str, parts.Owner], ...]:
        return tuple((name, owner) for name, owner, _ in parts.owners(self.content))


def library_of(rules: Ruleset) -> Library:
    return rules.all(Library)["content"]


def borne(rules: Ruleset, who: Combatant | None) -> Iterator[tuple[str, ContentStatus]]:
    """The statuses of the content that `who` has."""
    own = library_of(rules).statuses
    return ((name, own[name]) for name in (who.statuses.values() if who else ()) if name in own)
