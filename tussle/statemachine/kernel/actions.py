"""A manoeuvre as a record."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, Self

from tussle.events.commands import Command
from tussle.messages import Phrase, Reason, glossary, literal
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.overlay import RuleRecord

if TYPE_CHECKING:
    from tussle.statemachine.kernel.scene import Scene

Objection = Callable[[Encounter, Combatant, Command], Reason | str | None]
"""Why the rules forbid a command, as a message for the player, or None if they allow it."""


@dataclass(frozen=True, slots=True)
class Action(RuleRecord):
    """Something that a combatant can do on its turn.

    The options are those `candidates` (commands without `actor`) that `objection` lets through,
    and the same `objection` checks what is sent. Before it is called, the core has made sure that
    the command has the fields in `needs`, no others but those in `takes`, and names only
    combatants who are present and words that the ruleset knows. The cost is paid before `run`.
    """

    run: Callable[["Scene", Combatant, Command], None]
    candidates: Callable[[Encounter, Combatant], Iterable[Command]]
    objection: Objection
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    cost: int | Callable[[Command], int] = 1
    span: Callable[[Encounter, Combatant, Command], dict[str, Any]] | None = None
    """For an open-ended field, such as `to`: the legal range that the candidates only sample."""
    can_fail: bool = False
    """Whether `run` asks `Scene.succeeds` between the attempt and what success does."""
    description: str = ""
    """One sentence for a player's menu."""
    label: str = ""
    """Its name in a menu, if that is not simply `name`."""
    like: str | None = None
    """The action whose attempt it borrows."""
    conclude: Callable[["Scene", Combatant, Callable[[], None]], None] | None = None
    """With `like`: makes an attempt, perhaps one that was put off, and adds its own outcome."""
    attacks: bool | Literal["enemies"] = True
    """Whether it is an attack on whomever it is aimed at, or only on enemies."""
    follows_up: bool = False
    """It works through a hold between the two, so no obstacle parts them."""
    borrows: bool = False
    """With one action left, it takes those that it lacks from the next round."""
    on_self: bool = False
    """Whether the actor can be its target."""
    spread: int = 0
    """How many squares from its aim, or from the actor, it can touch others."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """More fields for each of its options, such as `uses`."""
    steps_to: bool = True
    """Whether its `to` is a move of the actor's, which whatever forbids `move` forbids."""

    def phrases(self) -> Iterable[Phrase]:
        return (*glossary(self.name), Phrase(f"action.{self.name}", literal(self.description)))

    def is_attack(self, who: Combatant, target: Combatant) -> bool:
        hostile = self.attacks is True or (bool(self.attacks) and target.team != who.team)
        return hostile and target.id != who.id

    def cost_of(self, command: Command) -> int:
        return self.cost if isinstance(self.cost, int) else self.cost(command)

    def unless(self, objection: Objection) -> Self:
        """This action with one more restriction."""
        first = self.objection
        return replace(self, objection=lambda *asked: first(*asked) or objection(*asked))


@dataclass(frozen=True, slots=True)
class Reaction(RuleRecord):
    """One more answer to every prompt of that `kind`. Its functions are given the attacker."""

    kind: str
    candidates: Callable[[Encounter, Combatant], Iterable[Command]]
    objection: Callable[["Scene", Combatant, Combatant | None, Command], Reason | str | None]
    run: Callable[["Scene", Combatant, Combatant | None, Command], bool]
    """Says whether the attack misses."""
    cost: int = 0
    description: str = ""
    label: str = ""
    notes: Mapping[str, Any] = field(default_factory=dict)


AVOIDED = Command("avoided")
"""What `Scene.ask` gives in place of an answer, when a reaction has stopped the attack."""
