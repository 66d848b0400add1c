"""What a ruleset tells the autopilot: its `appeal`, and its `playbook`, which may be a module."""

from collections.abc import Iterable
from typing import Any, Protocol

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.ruleset import Ruleset

ORDINARY = 10
"""The appeal of a plain attack."""


class Playbook(Protocol):
    TALLIES: tuple[str, ...]
    """Optional: marks that only count rounds or points. Looking ahead leaves them out."""

    def stand_in(self, other: Combatant, items: list[str], seen: Command | None) -> dict[str, Any]:
        """A likely sheet for someone of another team, from what is plain to see.

        It must describe those `items`, and allow the command that they were `seen` to give.
        """

    def footwork(self, state: Encounter, who: Combatant, command: Command) -> Iterable[Command]:
        """Optional: better ways to do what has been chosen. The first that is allowed is taken."""


def playbook_of(rules: Ruleset) -> Playbook | None:
    return getattr(rules, "playbook", None)


def liking(state: Encounter, who: Combatant, command: Command) -> int:
    """The ruleset's appeal. A game's own action has that of the one whose attempt it makes."""
    rules = rules_of(state)
    like = rules.by_name[command.action].like
    appeal = rules.appeal(state, who, replace(command, action=like) if like else command)
    return ORDINARY if appeal is None else appeal
