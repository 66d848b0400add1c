"""Where a scene gets its dice and its answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from msgspec import Struct

from tussle.events.commands import Command
from tussle.events.facts import Fact, Rolled
from tussle.messages import Reason
from tussle.projections.state import Combatant
from tussle.statemachine.basics.dice import Check


class Throw(Struct, frozen=True):
    """A roll that is about to be made. Only one that is `judged` succeeds or fails."""

    who: Combatant
    purpose: str
    check: Check
    judged: bool = False
    preliminary: bool = False
    secret: bool = False

    def showing(self, natural: int, faces: tuple[int, ...] = ()) -> Rolled:
        check, dice = self.check, self.check.dice
        modifiers = {name: value for name, value in check.modifiers.items() if value}
        added = sum(modifiers.values())
        return Rolled(
            combatant=self.who.id,
            purpose=self.purpose,
            rule=check.rule,
            dice=dice.thrown,
            natural=natural,
            total=natural * dice.factor + dice.plus + (0 if check.under else added),
            faces=faces,
            plus=dice.plus,
            modifiers=modifiers,
            level=added if check.under else None,
            needs=check.needs if self.judged and not check.under else None,
            success=check.succeeds(natural) if self.judged else None,
            scripted=not faces,
            secret=self.secret,
            factor=dice.factor,
        )


class Question(Struct, frozen=True):
    """`answers` has at least one, and all are legal. `objection` explains any other."""

    who: Combatant
    kind: str
    answers: Iterator[Command]
    objection: Callable[[Command], Reason | str | None]
    against: Combatant | None


class Source(ABC):
    """Real play has one, and so have the odds and the autopilot's trials."""

    @abstractmethod
    def roll(self, throw: Throw) -> Rolled: ...

    @abstractmethod
    def answer(self, question: Question) -> Command | None:
        """None declines."""

    def margin(self, ours: Throw, theirs: Throw) -> int | None:
        """The result of a contest, or None if the two are to roll for it."""
        return None

    def keep(self, fact: Fact) -> Fact:
        """Takes what a rule records, and gives the fact that counts."""
        return fact

    def succeeded(self) -> None:
        """Is told that an action which can fail has not."""

    def foregone(self, success: bool) -> None:
        """Is told how an answer that needs no roll turns out."""

    def can_wait(self) -> bool:
        """Whether an attempt may be put off to a later turn."""
        return True

    def reveal(self) -> str:
        """The seed, for the event that ends the fight."""
        return ""
