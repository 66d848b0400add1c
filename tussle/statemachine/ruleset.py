"""What a ruleset gives to the core. docs/writing-a-ruleset.md walks through one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta

from tussle import limits
from tussle.events.commands import Command, Input
from tussle.events.facts import Transitioned
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.dice import Dice
from tussle.statemachine.scene import Scene
from tussle.statemachine.script import PURPOSES
from tussle.statemachine.table import Table

ActionCount = Annotated[int, Meta(ge=1, le=limits.ACTIONS_PER_ROUND)]

Objection = Callable[[Encounter, Combatant, Command], str | None]
"""Why the rules forbid a command, in a sentence for the player, or None if they allow it."""


@dataclass(frozen=True, slots=True)
class Action:
    """Something that a combatant can do on its turn.

    The options are those `candidates` (commands without `actor`) that `objection` lets through,
    and the same `objection` checks what is sent. Before it is called, the core has made sure that
    the command has the fields in `needs`, no others but those in `takes`, and names only
    combatants who are present and words that the ruleset knows. The cost is paid before `run`.
    """

    name: str
    run: Callable[[Scene, Combatant, Command], None]
    candidates: Callable[[Encounter, Combatant], Iterable[Command]]
    objection: Objection
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    cost: int | Callable[[Command], int] = 1
    span: Callable[[Encounter, Combatant, Command], dict[str, Any]] | None = None
    """For an open-ended field, such as `to`: the legal range that the candidates only sample."""

    def cost_of(self, command: Command) -> int:
        return self.cost if isinstance(self.cost, int) else self.cost(command)

    def unless(self, objection: Objection) -> Self:
        """This action with one more restriction."""
        first = self.objection
        return replace(self, objection=lambda *asked: first(*asked) or objection(*asked))


class Kit(NamedTuple):
    """What a combatant starts with: full pools, and the ids of items in hand and put away."""

    pools: dict[str, int]
    holding: tuple[str, ...] = ()
    carrying: tuple[str, ...] = ()


class Imported(NamedTuple):
    """A sheet made from another program's character file, and what it could not keep."""

    name: str
    sheet: dict[str, Any]
    left_out: list[str]


class NoHouseRules(Input, frozen=True):
    pass


class Ruleset(ABC):
    name: str
    version: int = 1
    """Raised by any change that alters an outcome, with the old behaviour kept in `earlier`."""
    earlier: Sequence["Ruleset"] = ()

    sheet: type
    house_rules: type = NoHouseRules
    holds: Table
    """Rests at `free`, and has the trigger `release` from every other state."""

    actions: Sequence[Action]
    answers: Collection[str] = ()
    """The name of every answer that a prompt can offer."""
    vocabulary: Mapping[str, Collection[str]] = {}
    """The words that fields such as `part`, `using` and `type` can hold."""
    damage_takes: tuple[str, ...] = ()
    """Which of `type`, `part` and `lethal` the game master's `damage` takes."""
    dice_for: Mapping[str, Dice | None] = dict.fromkeys(PURPOSES)
    """Every purpose that can be scripted, with its dice if they are always the same."""
    importers: Mapping[str, Callable[[Mapping[str, Any]], Imported]] = {}

    alternating: bool = False
    """Whether a turn is one action, with the order going round until all are spent."""
    initiative_each_round: bool = False
    unconscious_keep_items: bool = False

    @cached_property
    def by_name(self) -> dict[str, Action]:
        return {action.name: action for action in self.actions}

    @abstractmethod
    def kit(self, sheet: Any, house_rules: Any) -> Kit:
        """Takes the typed sheet and house rules. Raises ValueError if they do not go together."""

    @abstractmethod
    def initiative(self, scene: Scene, who: Combatant) -> int:
        """The highest goes first. Those who tie go in the order in which they entered."""

    @abstractmethod
    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        """The game master's `damage`."""

    def actions_per_round(self, who: Combatant) -> int:
        return 1

    def inability(self, who: Combatant) -> str | None:
        """The condition that keeps a conscious combatant from taking any action."""
        if who.awareness != "alert":
            return who.awareness
        return None if who.mobility == "free" else who.mobility

    def is_secured(self, state: Encounter, item: Item) -> bool:
        """Whether an item stays in hand whatever happens to its bearer."""
        return False

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        """How much the autopilot likes an option or answer: 0 never, 10 a plain attack.

        None leaves it to the autopilot. It must not read another team's sheet.
        """
        return None

    def start_turn(self, scene: Scene, who: Combatant) -> None:
        """Also runs for those who cannot act, the dead included."""

    def end_turn(self, scene: Scene, who: Combatant) -> None:
        """Also runs for those who cannot act, the dead included."""

    def end_round(self, scene: Scene, who: Combatant) -> None:
        """Runs for each combatant once every turn of the round is over."""

    def actions_lost(self, scene: Scene, who: Combatant, count: int) -> None:
        """Actions went by unused: a turn was skipped, or the round ended with some left."""

    def changed(self, scene: Scene, who: Combatant, change: Transitioned) -> None:
        """One of the four machines changed, and the core has settled it."""

    def hold_ended(self, scene: Scene, hold: Hold, trigger: str) -> None:
        """A hold ended, for whatever reason."""

    def healed(self, scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
        """The game master's `heal`, or a correction, changed pools. It must not roll."""
