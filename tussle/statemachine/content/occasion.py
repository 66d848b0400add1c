"""Why steps run or tests are made, and who the parties are."""

from dataclasses import dataclass, field

from tussle.events.facts import Square
from tussle.projections.state import Combatant


@dataclass(slots=True)
class Occasion:
    cause: str
    """The name of the action, status or zone."""
    owner: Combatant
    """The actor, the bearer, or whoever is in the zone. It rolls the dice."""
    source: Combatant | None
    """`self`: the actor, or whoever applied the status or laid the zone."""
    other: Combatant | None = None
    suffers: bool = False
    """Whether it is `other` who acts, and the owner who is acted on."""
    actions: tuple[str, ...] = ()
    """The names that the test `action` finds."""
    type: str | None = None
    dealt: int = 0
    adds_up: bool = True
    """Whether the damage of the steps counts towards `dealt`."""
    stacks: int = 0
    status: str | None = None
    by: Combatant | None = None
    """In whose name the owner is hurt or given a status."""
    in_zone: bool = False
    to: Square | None = None
    area: list[Square] = field(default_factory=list)
    """Only for an action that lays a zone."""
    avoided: bool = False
    margin: int = 0
    """By how much the check of the enclosing step passed or failed."""

    def party(self, name: str, target: Combatant) -> Combatant | None:
        return target if name == "target" else self.source if name == "self" else self.other

    def partner_of(self, subject: Combatant) -> Combatant | None:
        """The other party, as the subject sees it."""
        partner = (self.other or self.source) if subject.id == self.owner.id else self.owner
        return None if partner is None or partner.id == subject.id else partner
