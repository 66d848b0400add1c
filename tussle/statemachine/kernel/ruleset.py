"""What a ruleset gives to the core. docs/writing-a-ruleset.md walks through one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from msgspec import Meta

from tussle import limits
from tussle.errors import Invalid
from tussle.events.commands import Command, Input
from tussle.events.facts import Square, Transitioned
from tussle.messages import Reason
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.basics.machines import MACHINES
from tussle.statemachine.basics.script import PURPOSES
from tussle.statemachine.basics.table import Table
from tussle.statemachine.kernel import moments
from tussle.statemachine.kernel.actions import Action
from tussle.statemachine.kernel.hands import PAIR, Hands, choose, unoccupied
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.modifiers import Modifier
from tussle.statemachine.kernel.moments import Moment
from tussle.statemachine.kernel.overlay import Overlay, Replacement, RuleRecord
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.statuses import Amount, Status, machines_of

R = TypeVar("R", bound=RuleRecord)

ActionCount = Annotated[int, Meta(ge=1, le=limits.ACTIONS_PER_ROUND)]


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
    carry: dict[str, Any] | None = None
    """The wounds that the character had when it was saved."""


class NoHouseRules(Input, frozen=True):
    pass


class Ruleset(ABC):
    name: str
    version: int = 1
    """Raised by any change that alters an outcome, with the old behaviour kept in `earlier`."""
    earlier: Sequence["Ruleset"] = ()
    core_version: int
    """The version of the core's own behaviour that this version of the ruleset runs on. A new
    ruleset names the newest."""
    cannot_honour: Collection[str] = ()
    """For an older version: the options and fields that it would ignore, and so refuses."""

    sheet: type
    house_rules: type = NoHouseRules
    holds: Table
    """Rests at `free`, and has the trigger `release` from every other state."""

    records: Sequence[RuleRecord] = ()
    """Actions, statuses, modifiers, listeners, and records of the ruleset's own kinds."""
    answers: Collection[str] = ()
    """The name of every answer that a prompt can offer."""
    reacts_to: Collection[str] = ("defense",)
    """The kinds of prompt in which a fight's content can offer reactions. See `Scene.ask`."""
    vocabulary: Mapping[str, Collection[str]] = {}
    """The words that fields such as `part`, `using` and `type` can hold."""
    meanings: Mapping[str, str] = {}
    """What each condition does, in a sentence for a player. The shared ones have a default."""
    damage_takes: tuple[str, ...] = ()
    """Which of `type`, `part` and `lethal` the game master's `damage` takes."""
    dice_for: Mapping[str, Dice | None] = dict.fromkeys(PURPOSES)
    """Every purpose that can be scripted, with its dice if they are always the same."""
    importers: Mapping[str, Callable[[Mapping[str, Any]], Imported]] = {}

    content_actions: Collection[str] = ()
    """Set by a fight's content: the names of its actions."""
    content: dict[str, Any] = {}
    """Set by a fight's content: itself, as it is stored."""
    own_pools: Mapping[str, int] = {}
    """Set by a fight's content: its pools, with their usual full values."""
    positions: Table | None = None
    """Set by a fight's content: the machine of a hold's position."""
    without_content: "Ruleset | None" = None
    """Set by a fight's content: the rules that it lies over."""
    declared_in: str = ""
    """Set as it is loaded: the module that its entry point names."""

    floors: Mapping[str, int] = {}
    """The least that a pool can be, for those that have a least."""

    alternating: bool = False
    """Whether a turn is one action, with the order going round until all are spent."""
    initiative_each_round: bool = False
    unconscious_keep_items: bool = False

    @abstractmethod
    def kit(self, sheet: Any, house_rules: Any) -> Kit:
        """Takes the typed sheet and house rules. Raises ValueError if they do not go together."""

    @abstractmethod
    def initiative(self, scene: Scene, who: Combatant) -> int:
        """The highest goes first. Those who tie go in the order in which they entered."""

    @abstractmethod
    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        """The game master's `damage`, and a `damage` step of the fight's content.

        From core version 2 on, it honours `by` and `direct`, and only the game master's is refused.
        """

    def appearance(self, sheet: Any, items: Collection[str]) -> dict[str, Any]:
        """What everyone can see of a sheet, with those of its items that are in sight.

        An objection must read nothing else of another team's sheet.
        """
        return {}

    def resistances(self, sheets: Sequence[Any]) -> Collection[str]:
        """What a step of the content can name in `resist`, in a fight between those sheets."""
        return ()

    def resistance(self, state: Encounter, who: Combatant, name: str) -> Check:
        raise NotImplementedError(f"{self.name} lists `resistances`, so it needs `resistance`.")

    def displace(self, scene: Scene, who: Combatant, to: Square, cause: str) -> None:
        """Moves someone against their will, which tears them out of every hold."""
        for hold in (*who.grips, *who.held_by):
            scene.free(hold, cause)
        scene.move(who, to, cause)

    def turn_round(self, scene: Scene, ended: Hold, cause: str) -> None:
        """The one who was held takes the plainest hold on the holder, with no roll."""
        state = scene.state
        who, target = state.who(ended.held), state.who(ended.holder)
        trigger = next(trigger for source, trigger in self.holds.moves if source == "free")
        chosen = choose(state, who, len(ended.hands), unoccupied(state, who)[::-1])
        scene.hold(who, target, ended.part, trigger, cause, mutual=ended.mutual, hands=chosen)

    def number(self, sheet: Any, field: str, key: str | None) -> int | None:
        """A number of a sheet, or one under that `key` of a map, with its default filled in."""
        value = getattr(sheet, field, None)
        value = value.get(key, 0) if isinstance(value, Mapping) else value
        return value if isinstance(value, int) else None

    def recognises(self, document: Mapping[str, Any]) -> str | None:
        """Which of its `importers` reads this file, whatever the file is called."""
        return None

    def warnings(self, sheet: Any) -> list[str]:
        """What would spoil a simulation, each in words that follow a name."""
        return []

    def actions_per_round(self, who: Combatant) -> int:
        return 1

    def inability(self, who: Combatant) -> str | None:
        """The condition that keeps a conscious combatant from taking any action."""
        if who.awareness != "alert":
            return who.awareness
        return None if who.mobility == "free" else who.mobility

    def cannot_attack(
        self, state: Encounter, who: Combatant, despite: Collection[str]
    ) -> Reason | None:
        """What keeps someone who can act from any attack, apart from the conditions `despite`."""
        return None

    def parts_of(self, name: str) -> Collection[str]:
        """The actions that an action or an answer contains. What forbids one of them forbids it."""
        return ()

    def body(self, sheet: Any) -> Hands:
        """The parts that hold things, the leading one first."""
        return PAIR

    def hands(self, who: Combatant) -> Hands:
        """Those of its `body` that can hold things now."""
        return self.body(who.sheet.read_as(self.sheet))

    def hands_for(self, sheet: Any, item: str) -> int:
        """How many hands an item on that sheet takes."""
        return 1

    def is_secured(self, state: Encounter, item: Item) -> bool:
        """Whether an item stays in hand whatever happens to its bearer."""
        return False

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        """How much the autopilot likes an option or answer: 0 never, 10 a plain attack.

        Below 0, it is taken only where looking ahead shows that it pays. None leaves it to the
        autopilot. It must not read another team's sheet.
        """
        return None

    def about_answer(self, who: Combatant, name: str) -> tuple[str, int]:
        """What an answer does, in a sentence for a menu, and how many actions it would cost."""
        return "", 0

    def fate(self, state: Encounter, who: Combatant) -> tuple[str, str] | None:
        """The trigger and the cause of what pools this low bring about with no roll."""
        return None

    def revival(self, state: Encounter, who: Combatant, gained: Mapping[str, int]) -> str | None:
        """The trigger that pools bring about by having risen this far."""
        return None

    # Short ways to listen. Each runs at once, after the listeners among `records`.

    def begin_action(self, scene: Scene, who: Combatant, command: Command) -> None:
        """An action has been paid for on one's own turn, and is about to run."""

    def start_turn(self, scene: Scene, who: Combatant) -> None:
        """Also runs for those who cannot act, the dead included."""

    def end_turn(self, scene: Scene, who: Combatant) -> None:
        """Also runs for those who cannot act, the dead included."""

    def end_round(self, scene: Scene, who: Combatant) -> None:
        """Runs for each combatant once every turn of the round is over."""

    def actions_lost(self, scene: Scene, who: Combatant, count: int) -> None:
        """Actions went by unused: a turn was skipped, or the round ended with some left."""

    def changed(self, scene: Scene, who: Combatant, change: Transitioned) -> None:
        """A machine other than a hold changed, and the core has settled it."""

    def hold_ended(self, scene: Scene, hold: Hold, trigger: str) -> None:
        """A hold ended, for whatever reason."""

    def healed(self, scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
        """The game master's `heal`, or a correction, changed pools. It must not roll."""

    # Overlays.

    def overlaid(self, overlay: Overlay, *, beneath: bool = False) -> Self:
        """A copy with the overlay's changes. `beneath`, its records give way to those here."""
        twin, kind = copy(self), type(self)
        for name in vars(self):
            if isinstance(getattr(kind, name, None), cached_property):
                delattr(twin, name)
        for name in overlay.attributes:
            if not hasattr(self, name) and name not in Ruleset.__annotations__:
                raise TypeError(f'A ruleset has no attribute "{name}".')
        # Those that an earlier overlay gave must outlive the cached values of the same name.
        given = vars(self).get("_given", {}) | overlay.attributes
        vars(twin).update(given, _given=given)
        twin.cannot_honour = {*self.cannot_honour, *twin.cannot_honour}
        own = {record.key: record for record in self.records}
        new = {record.key: record for record in overlay.records}
        records = new | own if beneath else own | new
        for record in overlay.without:
            del records[record.key]
        twin.records = tuple(records.values())
        return twin

    def preceded_by(self, *overlays: Overlay) -> Self:
        """With its older versions, the newest first. Each lists how it differs from the next."""
        earlier = [self]
        for overlay in overlays:
            earlier.append(earlier[-1].overlaid(overlay))
        newest = copy(self)
        newest.earlier = earlier[1:]
        return newest

    def extended(self, name: str, *records: RuleRecord, based_on: int, **attributes: Any) -> Self:
        """A ruleset of another name: version `based_on` of this one, with those changes."""
        versions: tuple[Ruleset, ...] = (self, *self.earlier)
        base = next((rules for rules in versions if rules.version == based_on), None)
        if not isinstance(base, type(self)):
            raise ValueError(f'The ruleset "{self.name}" has no version {based_on}.')
        attributes.setdefault("version", 1)
        extension = base.overlaid(Overlay(*records, name=name, **attributes))
        extension.earlier = ()
        return extension

    def check_honoured(self, names: Iterable[str], where: str) -> None:
        for name in names if self.cannot_honour else ():
            if name in self.cannot_honour:
                later = f"a later version of the {self.name} rules than {self.version}"
                raise Invalid(f"`{name}` needs {later} - at `{where}`")

    def checked(self) -> Self:
        """Raises an error now for a mistake that would otherwise stop a fight."""
        for name in ("sheet", "holds", "answers", "vocabulary", "machine_of", "by_trigger"):
            getattr(self, name)
        self.house_rules()
        return self

    # The records, by what the core looks them up by.

    def all(self, kind: type[R]) -> Mapping[str, R]:
        """The records of one kind, by name."""
        return self._by_kind.get(kind) or {}

    @cached_property
    def _by_kind(self) -> dict[type, dict[str, Any]]:
        found: dict[type, dict[str, Any]] = {}
        for record in self.records:
            kind, name = record.key
            found.setdefault(kind, {})[name] = record
        return found

    @cached_property
    def by_name(self) -> dict[str, Action]:
        return dict(self.all(Action))

    @cached_property
    def replacements(self) -> dict[str, Callable[..., Any]]:
        return {name: replacement.run for name, replacement in self.all(Replacement).items()}

    @cached_property
    def statuses(self) -> Mapping[str, Status]:
        return self.all(Status)

    @cached_property
    def machines(self) -> tuple[Table, ...]:
        """The shared ones, then the ruleset's own. Holds are not among them."""
        shared = {state for table in MACHINES for state in table.states}
        own = [status for name, status in self.statuses.items() if name not in shared]
        return (*MACHINES, *machines_of(own))

    @cached_property
    def machine_of(self) -> dict[str, Table]:
        """By the name of a status."""
        found = {state: table for table in self.machines for state in table.states[1:]}
        return {table.resting: table for table in MACHINES} | found

    @cached_property
    def givable(self) -> dict[str, Table]:
        """The statuses that the game master, a carry and content can give."""
        fleeting = {name for name, status in self.statuses.items() if status.fleeting}
        return {name: table for name, table in self.machine_of.items() if name not in fleeting}

    @cached_property
    def conditions(self) -> tuple[str, ...]:
        """Every name that can be asked for among a combatant's conditions."""
        return (*self.machine_of, *self.holds.states, "grappling", "suffocating")

    @cached_property
    def by_trigger(self) -> dict[str, Table]:
        found = {trigger: table for table in MACHINES for _, trigger in table.moves}
        for status in self.statuses.values():
            table = self.machine_of[status.name]
            for trigger in status.on:
                if found.setdefault(trigger, table) is not table:
                    raise ValueError(f'Two machines have the trigger "{trigger}".')
        return found

    @cached_property
    def listeners(self) -> dict[type[Moment], list[Listener[Any]]]:
        """By the kind of moment, in the order in which they run."""
        found: dict[type[Moment], list[Listener[Any]]] = {}
        of_statuses = (each for status in self.statuses.values() for each in status.listeners())
        for listener in (*self.all(Listener).values(), *of_statuses, *self._method_listeners()):
            found.setdefault(listener.moment, []).append(listener)
        return found

    def _method_listeners(self) -> Iterator[Listener[Any]]:
        for name, (moment, fields) in _METHODS.items():
            method = getattr(self, name)
            if getattr(method, "__func__", None) is not getattr(Ruleset, name):
                yield Listener(name, moment, partial(_call, method, fields), at_once=True)

    @cached_property
    def ticking(self) -> dict[str, int]:
        """The statuses that do something as each turn begins, each with its place in the order."""
        heard = {each.status for each in self.listeners.get(moments.Tick, ())}
        return {name: place for place, name in enumerate(self.statuses) if name in heard}

    @cached_property
    def forbidding(self) -> frozenset[str]:
        """The statuses that forbid something even without a time."""
        return frozenset(name for name, status in self.statuses.items() if status.forbids)

    @cached_property
    def modifiers_for(self) -> dict[str, list[Modifier]]:
        found: dict[str, list[Modifier]] = {}
        for modifier in self.all(Modifier).values():
            for purpose in modifier.purposes:
                found.setdefault(purpose, []).append(modifier)
        return found

    @cached_property
    def status_modifiers_for(self) -> dict[str, dict[str, Amount]]:
        found: dict[str, dict[str, Amount]] = {}
        for name, status in self.statuses.items():
            for purpose, amount in status.modifiers.items():
                found.setdefault(purpose, {})[name] = amount
        return found


_METHODS: dict[str, tuple[type[Moment], tuple[str, ...]]] = {
    "begin_action": (moments.ActionBegun, ("who", "command")),
    "start_turn": (moments.TurnBegun, ("who",)),
    "end_turn": (moments.TurnEnded, ("who",)),
    "end_round": (moments.RoundEnded, ("who",)),
    "actions_lost": (moments.ActionsLost, ("who", "count")),
    "changed": (moments.Changed, ("who", "change")),
    "hold_ended": (moments.HoldEnded, ("hold", "trigger")),
    "healed": (moments.Healed, ("who", "gained")),
}


def _call(
    method: Callable[..., None], fields: tuple[str, ...], scene: Scene, moment: Moment
) -> None:
    method(scene, *(getattr(moment, field) for field in fields))
