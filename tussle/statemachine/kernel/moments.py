"""The moments of a fight that a `Listener` can hear. Each happens to `who`."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Rolled, Square, Transitioned, Zoned
from tussle.projections.state import Combatant, Hold
from tussle.statemachine.basics.dice import Check


class Moment(Struct, frozen=True):
    who: Combatant

    prompts: ClassVar[bool] = True
    """Whether anyone can be asked anything while it is dealt with."""

    def concerns(self, status: str) -> bool:
        return self.who.has(status)


class Before(Moment, frozen=True):
    """Something is about to happen. A listener returns it as it should be, or None to leave it."""


class After(Moment, frozen=True):
    """Something has happened."""


class BeforeHarm(Before, frozen=True):
    """Damage is about to meet armour and cause wounds. `other` deals it."""

    amount: int
    cause: str
    other: Combatant | None = None
    type: str | None = None
    steps: dict[str, int] = {}

    def changed(self, why: str, amount: int) -> "BeforeHarm":
        """With another amount, which the timeline shows under that name."""
        if amount == self.amount:
            return self
        return replace(self, amount=amount, steps=self.steps | {why: amount})


class BeforeStatus(Before, frozen=True):
    """A status is about to be applied, unless it is `prevented`."""

    status: str
    cause: str
    prevented: bool = False
    level: int = 0


class BeforeRoll(Before, frozen=True):
    """A roll is about to be made, or its odds are wanted. So a listener records nothing."""

    purpose: str
    check: Check


class BeforeExpiry(Before, frozen=True):
    """The time of a status is up, and it ends unless that is `prevented`."""

    status: str
    command: Command | None = None
    prevented: bool = False
    by: str | None = None
    level: int = 0

    def concerns(self, status: str) -> bool:
        return status == self.status


class Hit(After, frozen=True):
    """An attack by `who` has landed on `other`."""

    other: Combatant
    action: str
    dealt: Mapping[tuple[str, str], int] = {}
    """See `Attempt.dealt`. It is filled in as the action goes on."""


class WasHit(After, frozen=True):
    """An attack by `other` has landed on `who`."""

    other: Combatant
    action: str
    dealt: Mapping[tuple[str, str], int] = {}


class Dealt(After, frozen=True):
    """Damage by `who` has taken something from `other`."""

    other: Combatant
    amount: int
    cause: str
    type: str | None


class Hurt(After, frozen=True):
    """Damage has taken something from `who`."""

    other: Combatant | None
    amount: int
    cause: str
    type: str | None


class Healed(After, frozen=True):
    """Healing or a correction has changed pools. A listener must not roll."""

    gained: dict[str, int]


class RollMade(After, frozen=True):
    """Dice were rolled."""

    rolled: Rolled
    check: Check


class Changed(After, frozen=True):
    """A machine other than a hold has changed, and the core has settled what follows from that."""

    change: Transitioned


class Moved(After, frozen=True):
    """`who` has come from another square."""

    source: Square
    cause: str


class Entered(After, frozen=True):
    """A move of `who` has touched a zone."""

    zone: Zoned


class HoldTaken(After, frozen=True):
    """`other` has taken hold of `who`."""

    other: Combatant
    hold: Hold


class HoldEnded(After, frozen=True):
    """A hold by `other` on `who` has ended, for whatever reason."""

    other: Combatant
    hold: Hold
    trigger: str


class Placed(After, frozen=True):
    """A hold by `other` on `who` has come into a position, or out of one."""

    other: Combatant
    change: Transitioned


class Admitted(After, frozen=True):
    """`who` has joined the fight, or goes on with another sheet."""


class Departed(After, frozen=True):
    """`who` has left the fight."""


class Amended(After, frozen=True):
    """The game master has given `who` another sheet."""


class ActionBegun(After, frozen=True):
    """An action has been paid for on one's own turn, and is about to run."""

    command: Command


class ActionsLost(After, frozen=True):
    """Actions went by unused: a turn was skipped, or the round ended with some left."""

    count: int


class TurnBegun(After, frozen=True):
    """It also comes for those who cannot act, the dead included."""


class Tick(After, frozen=True):
    """One status has its effect as a turn begins."""

    status: str

    prompts: ClassVar[bool] = False

    def concerns(self, status: str) -> bool:
        return status == self.status


class TurnEnded(After, frozen=True):
    """It also comes for those who cannot act, the dead included."""


class RoundEnded(After, frozen=True):
    """It comes for each combatant, once every turn of the round is over."""
