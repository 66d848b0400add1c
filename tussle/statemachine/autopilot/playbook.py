"""A ruleset's attribute `playbook`, which helps the autopilot to look ahead. A module will do."""

from typing import Any, Protocol

from tussle.events.commands import Command
from tussle.projections.state import Combatant
from tussle.statemachine.kernel.ruleset import Ruleset


class Playbook(Protocol):
    TALLIES: tuple[str, ...]
    """Optional: marks that only count rounds or points. Looking ahead leaves them out."""

    def stand_in(self, other: Combatant, items: list[str], seen: Command | None) -> dict[str, Any]:
        """A likely sheet for someone of another team, from what is plain to see.

        It must describe those `items`, and allow the command that they were `seen` to give.
        """


def playbook_of(rules: Ruleset) -> Playbook | None:
    return getattr(rules, "playbook", None)
