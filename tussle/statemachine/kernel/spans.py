"""The stretches of a scene in which some rules work differently. See `Scene.within`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from tussle.events.commands import Command
from tussle.projections.state import Combatant

if TYPE_CHECKING:
    from tussle.statemachine.kernel.actions import Action


@dataclass(slots=True)
class Attempt:
    """An action is being played. If it is only `lent`, its usual outcome does not follow."""

    who: Combatant
    action: "Action"
    command: Command
    lent: bool = False
    successes: list[Combatant] = field(default_factory=list)
    dealt: dict[tuple[str, str], int] = field(default_factory=dict)
    """In a fight with content: the damage so far, by the ids of who dealt it and who took it."""

    prompts: ClassVar[bool] = True

    def opponent_of(self, who: Combatant) -> str | None:
        aimed_at = self.command.aimed_at
        if who is self.who:
            return aimed_at[0] if aimed_at else None
        return self.who.id if who.id in aimed_at else None


@dataclass(slots=True)
class ClosingRound:
    """The round is being counted, so a time that begins now has all its rounds to come."""

    begun: set[tuple[str, str]] = field(default_factory=set)
    """Each combatant and status that began meanwhile, and is not counted."""
    renewed: set[tuple[str, str]] = field(default_factory=set)
    """Those whose time began again meanwhile. They tick, but are not counted either."""

    prompts: ClassVar[bool] = True


class Unprompted:
    """Nobody could answer, as while a fight is being created."""

    prompts = False


class Teleporting:
    """A move touches no square but the last."""

    prompts = True


@dataclass(slots=True)
class Resisting:
    """A check is made against a step of the fight's content, which goes by these names."""

    names: tuple[str, ...]

    prompts: ClassVar[bool] = True


Span = Teleporting | Attempt | ClosingRound | Unprompted | Resisting
