"""An encounter at one version.

Only `fold` changes these records. It replaces a container rather than changing it, which lets
`Encounter.copy` share them all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import filterfalse
from typing import Any, ClassVar, Literal, TypeVar

from msgspec import Struct, field

from tussle.events.commands import AutopilotLevel, Command, Order
from tussle.events.facts import (
    NO_STATUS,
    Deferred,
    Fact,
    Origin,
    Prompted,
    Resulted,
    Square,
    StatusSet,
    Terms,
    Zoned,
)
from tussle.events.validation import parse
from tussle.projections.borrowing import Borrowed, Touched

T = TypeVar("T")

RESTING = {"posture": "standing", "awareness": "alert", "mobility": "free", "fire": "clear"}
_LOOKS_DEAD = frozenset({"apparently_dead", "dead"})
_CROWD = 32
_OUT = _LOOKS_DEAD | {"unconscious"}


class Written(Struct, dict=True):
    """A sheet or house rules as the caller wrote them. Only their ruleset knows their shape."""

    fields: dict[str, Any] = {}

    # Worked out when they are first needed, and never stored.
    _kind: ClassVar[Any] = None
    _typed: ClassVar[Any] = None

    def is_a(self, kind: type) -> None:
        """Rules that were written for a parent of that type then get one of it."""
        vars(self)["_kind"] = kind

    def read_as(self, kind: type[T]) -> T:
        typed: T = self._typed
        if type(typed) is not kind and not isinstance(typed, kind):
            own = self._kind if self._kind and issubclass(self._kind, kind) else kind
            typed = vars(self)["_typed"] = parse(own, self.fields)
        return typed


class Binding(Struct, dict=True):
    """The rules that a fight runs under, once they have been found. They are never stored."""

    rules: ClassVar[Any] = None


class Hold(Struct, frozen=True, gc=False, cache_hash=True):
    holder: str
    held: str
    part: str
    state: str
    using: str | None = None
    mutual: bool = False
    hands: tuple[str, ...] = ()
    position: str = NO_STATUS


class Zone(Struct, frozen=True, gc=False):
    laid: Zoned
    squares: frozenset[Square]


class Item(Struct, frozen=True, gc=False):
    """`owner` is the combatant whose sheet describes the item, whoever has it now."""

    id: str
    owner: str


class Combatant(Struct, gc=False):
    id: str
    name: str
    team: str
    sheet: Written
    position: Square
    pools: dict[str, int]
    full: dict[str, int]
    holding: tuple[Item, ...] = ()
    carrying: tuple[Item, ...] = ()
    posture: str = "standing"
    awareness: str = "alert"
    mobility: str = "free"
    fire: str = "clear"
    grips: tuple[Hold, ...] = ()
    held_by: tuple[Hold, ...] = ()
    marks: dict[str, int] = {}
    actions_left: int = 0
    skips: int = 0
    borrowed: int = 0
    present: bool = True
    surrendered: bool = False
    revealed_to: tuple[str, ...] = ()
    orders: tuple[Order, ...] = ()
    autopilot: bool = False
    statuses: dict[str, str] = {}
    """The state of each machine beyond the shared four, unless it rests."""
    status_details: dict[str, StatusSet] = {}
    """By status, for those that have a time, a level or someone who applied them."""
    injuries: dict[str, str] = {}
    """The part that each injury is to, by its status."""
    item_hands: tuple[tuple[Item, tuple[str, ...]], ...] = ()
    supplies: dict[str, int] = {}
    knows: tuple[str, ...] = ()
    meta: dict[str, Any] = {}
    autopilot_level: AutopilotLevel | None = None
    stride: int = 0
    """The most squares that it has covered in one move, but for those in another's turn."""
    facing: Square | None = None
    """The step to the square in front of it. None in a fight that has no facing."""
    turn_began_at: Square | None = None
    taken: dict[str, int] = {}
    """How often it has been commanded to take each action in this turn."""
    left_with: tuple[int, int, int, int] = (0, 0, 0, 0)
    """The round in which it last left, and its `actions_left`, `skips` and `borrowed` then."""
    concealed: tuple[str, ...] = ()
    """The hidden statuses that it has or has had, and that other teams have not seen."""
    own_sheet: Written | None = None
    """Its sheet as it was given, while statuses change `sheet`."""
    out: str | None = None
    """The word with which the fight's content put it out of the fight."""

    def hands_with(self, item: Item) -> tuple[str, ...]:
        for held, hands in self.item_hands:
            if held == item:
                return hands
        return ()

    def items_in(self, hand: str) -> list[Item]:
        return [item for item, hands in self.item_hands if hand in hands]

    @property
    def can_resist(self) -> bool:
        """Whether it can use its strength, agility and skill."""
        return self.awareness not in _OUT and self.mobility == "free"

    def state_of(self, machine: str) -> str:
        return (
            getattr(self, machine) if machine in RESTING else self.statuses.get(machine, NO_STATUS)
        )

    def states(self) -> tuple[str, ...]:
        shared = self.posture, self.awareness, self.mobility, self.fire
        return (*shared, *self.statuses.values()) if self.statuses else shared

    def has(self, status: str) -> bool:
        return status in self.states()

    def level_of(self, status: str) -> int:
        return self.status_details[status].level if status in self.status_details else 0

    @property
    def conscious(self) -> bool:
        return self.awareness not in _OUT

    @property
    def looks_dead(self) -> bool:
        """Rules that other teams can watch ask this, never whether someone is really dead."""
        return self.awareness in _LOOKS_DEAD

    @property
    def fighting(self) -> bool:
        return self.present and not self.surrendered and self.awareness not in _OUT

    @property
    def grappling(self) -> bool:
        return bool(self.grips) or any(hold.mutual for hold in self.held_by)

    @property
    def suffocating(self) -> bool:
        return not self.looks_dead and any(hold.state == "choked" for hold in self.held_by)

    def conditions(self) -> list[str]:
        found = list(filterfalse(_AT_REST.__contains__, self.states()))
        if self.held_by or self.grips:
            found += {hold.state for hold in self.held_by}
            if self.grappling:
                found.append("grappling")
            if self.suffocating:
                found.append("suffocating")
        found.sort()
        return found

    def grips_on(self, other: Combatant) -> list[Hold]:
        return [hold for hold in self.grips if hold.held == other.id]

    def in_hand(self, item_id: str | None) -> Item | None:
        for item in self.holding:
            if item.id == item_id:
                return item
        return None


_AT_REST = frozenset(RESTING.values())


class OpenExchange(Struct, frozen=True, gc=False):
    """What it takes to run an exchange again: the state before it, and its facts so far."""

    start: Encounter
    log: tuple[Fact, ...]

    def followed_by(self, *facts: Fact) -> OpenExchange:
        return OpenExchange(self.start, self.log + facts)


class Saved(Struct, frozen=True, gc=False):
    """The state before event `first`, which began a person's command or the playing of a `beat`."""

    first: int
    beat: bool
    state: Encounter


class Encounter(Struct, gc=False):
    id: str = ""
    ruleset: str = ""
    ruleset_version: int = 0
    seed_hash: str = ""
    terms: Terms = Terms()
    house_rules: Written = field(default_factory=Written)
    obstacles: frozenset[Square] = frozenset()
    labels: dict[str, str] = {}
    forked_from: Origin | None = None
    version: int = 0
    at: int = 0
    status: Literal["active", "paused", "ended"] = "active"
    winner: str | None = None
    round: int = 0
    order: tuple[str, ...] = ()
    turn: str | None = None
    combatants: dict[str, Combatant] = {}
    ground: tuple[tuple[Item, Square], ...] = ()
    pending: Prompted | None = None
    exchange: OpenExchange | None = None
    deadline: int | None = None
    left_ms: int | None = None
    unattended: int = 0
    attended_at: int = 0
    """The version before the last command that a person sent."""
    initiative: dict[str, int] = {}
    result: Resulted | None = None
    end_cause: str = ""
    corrections_since_end: int = 0
    content: dict[str, Any] = {}
    binding: Binding = field(default_factory=Binding)
    void: bool = False
    then_ms: int | None = None
    beat: int = 0
    waiting_for: tuple[str, ...] = ()
    choices: dict[str, Command] = {}
    """Those that have not been played. Each is the secret of its team."""
    chosen_by_hand: bool = False
    """Whether a person has chosen in this beat, until its playing begins."""
    gone: tuple[str, ...] = ()
    """Those who have left or surrendered since this beat began."""
    deferred: tuple[tuple[int, Deferred], ...] = ()
    """Each with its seq."""
    changes: dict[str, int] = {}
    """How often each has changed a choice, standing orders or the autopilot since it acted."""
    quiet_since: int = 0
    """The version after which there have been only such changes, or 0."""
    saved: tuple[Saved, ...] = ()
    undone: tuple[tuple[int, int], ...] = ()
    """The first and last seq of each stretch of events that was taken back."""
    unjoined: dict[str, Combatant] = {}
    """Those whose joining was undone. Events still name them."""
    zones: tuple[Zone, ...] = ()

    @property
    def ever_in(self) -> dict[str, Combatant]:
        """Everyone whom its events can name."""
        return self.unjoined | self.combatants if self.unjoined else self.combatants

    def bind(self, rules: Any) -> None:
        """From now on, its sheets and house rules are read as the types of those rules."""
        binding = Binding()
        vars(binding)["rules"] = rules
        self.house_rules.is_a(rules.house_rules)
        for who in self.at_a_glance():
            who.sheet.is_a(rules.sheet)
        if self.exchange is not None:
            self.exchange.start.bind(rules)
        self.binding = binding

    def as_sheet(self, fields: dict[str, Any]) -> Written:
        sheet = Written(fields)
        if self.binding.rules is not None:
            sheet.is_a(self.binding.rules.sheet)
        return sheet

    def copy(self) -> Encounter:
        """One to change. In a crowd, a combatant is copied only when it is asked for."""
        twin: Encounter = self.__copy__()  # type: ignore[attr-defined]
        everyone: dict[str, Any] = self.combatants
        if len(everyone) > _CROWD:
            twin.combatants = Borrowed(everyone)
        else:
            twin.combatants = {id: who.__copy__() for id, who in everyone.items()}
        return twin

    def finished(self) -> Encounter:
        """This copy, which nothing changes from now on."""
        everyone: Any = self.combatants
        if type(everyone) is Touched:
            self.combatants = everyone.whole()
        elif type(everyone) is Borrowed:
            self.combatants = dict(everyone)
        return self

    def for_folding(self) -> Encounter:
        """A copy whose combatants can only be asked for by id, until it is `finished`."""
        twin: Encounter = self.__copy__()  # type: ignore[attr-defined]
        twin.combatants = Touched(self.combatants)  # type: ignore[type-var]
        return twin

    def kept(self) -> Encounter:
        """A copy that stays as this one is now."""
        if isinstance(self.combatants, Touched):
            return self.__copy__().finished()  # type: ignore[attr-defined, no-any-return]
        return self.copy().finished()

    def at_a_glance(self) -> Iterable[Combatant]:
        """Everyone, for a quick search. These do not follow changes, so go on with `who(id)`."""
        return dict.values(self.combatants)

    def who(self, id: str | None) -> Combatant:
        """The combatant that a field of a checked command names."""
        return self.combatants[id or ""]

    def others(self, who: Combatant) -> list[Combatant]:
        return [other for other in self.combatants.values() if other is not who and other.present]

    def holds(self) -> list[Hold]:
        return [hold for who in self.combatants.values() for hold in who.grips]


def direction(start: Square, goal: Square) -> Square | None:
    """The nearest of the eight directions, as a step. None within one square."""
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    if -1 <= dx <= 1 and -1 <= dy <= 1:
        return (dx, dy) if dx or dy else None
    half = max(abs(dx), abs(dy)) / 2
    return (dx >= half) - (dx <= -half), (dy >= half) - (dy <= -half)


def sheet_reader(kind: type[T]) -> Callable[[Combatant], T]:
    """A function that gives a combatant's sheet as that type. It is quicker than `read_as`."""

    def sheet_of(who: Combatant) -> T:
        typed = who.sheet._typed
        return typed if type(typed) is kind else who.sheet.read_as(kind)

    return sheet_of


def house_rules_reader(kind: type[T]) -> Callable[[Encounter], T]:
    """A function that gives a fight's house rules as that type."""

    def house_rules_of(state: Encounter) -> T:
        typed = state.house_rules._typed
        return typed if type(typed) is kind else state.house_rules.read_as(kind)

    return house_rules_of
