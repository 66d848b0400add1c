"""What a rule tells the timeline that no other event does, such as why nobody could defend."""

from dataclasses import dataclass

from tussle.messages import Phrase
from tussle.statemachine.kernel.overlay import RuleRecord


@dataclass(frozen=True)
class Remark(RuleRecord):
    text: str
    """A sentence, with `{who}`, `{other}` and the remark's own values filled in.

    A remark with the name of a mark words that mark's events, with `{who}` and `{value}`.
    """
    secret: bool = False
    """Only the team of `who` may read it."""

    def phrases(self) -> tuple[Phrase]:
        return (Phrase(f"remark.{self.name}", self.text),)
