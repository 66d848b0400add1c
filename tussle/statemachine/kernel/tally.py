"""What a fight's content keeps count of during one command."""

from dataclasses import dataclass, field

from tussle.projections.state import Combatant


@dataclass(slots=True)
class Tally:
    written: int = 0
    """The bytes of the scene's first so many facts, which have been `measured`."""
    measured: int = 0
    spent: bool = False
    """Whether the command has no room for more steps."""
    room: int | None = None
    """The events that further statuses may add to a round, once that has been worked out."""
    last_hurt_by: dict[str, Combatant | None] = field(default_factory=dict)
    put_out: str | None = None
    """The word with which someone was put `out`, until a winner has been looked for."""
