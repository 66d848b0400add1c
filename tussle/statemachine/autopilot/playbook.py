"""What a ruleset may tell the autopilot, in its attribute `playbook`. A module will do."""

from typing import Any, Protocol

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.ruleset import Ruleset


class Playbook(Protocol):
    TALLIES: tuple[str, ...]
    """Optional: marks that only count rounds or points. Looking ahead leaves them out."""

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        """As `Ruleset.appeal`, which goes before it, but only for play by habit."""

    def stand_in(self, other: Combatant, items: list[str], seen: Command | None) -> dict[str, Any]:
        """A likely sheet for someone of another team, from what is plain to see.

        It must describe those `items`, and allow the command that they were `seen` to give.
        """


def playbook_of(rules: Ruleset) -> Playbook | None:
    return getattr(rules, "playbook", None)
