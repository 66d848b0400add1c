"""What a rule tells the timeline that no other event does, such as why nobody could defend."""

from collections.abc import Iterator
from dataclasses import dataclass

from tussle.messages import Phrase
from tussle.statemachine.kernel.overlay import RuleRecord


@dataclass(frozen=True)
class Remark(RuleRecord):
    text: str
    """A sentence, with `{who}`, `{other}` and the remark's own values filled in.

    A remark with the name of a mark words that mark's events, with `{who}` and `{value}`. For
    a mark such as `name:bo:torch`, it can also have `{other}` and `{item}`.
    """
    secret: bool = False
    """Only the team of `who` may read it."""
    ends: str | None = None
    """For a mark: the sentence for when it is removed."""

    def phrases(self) -> Iterator[Phrase]:
        yield Phrase(f"remark.{self.name}", self.text)
        if self.ends:
            yield Phrase(f"remark.{self.name}.ends", self.ends)
