"""Duels, with what each command leads to from them. Nothing is worked out twice."""

from collections.abc import Callable, Hashable, Iterable
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.projections.state import Encounter
from tussle.statemachine.autopilot.duels import line_up, on_the_line
from tussle.statemachine.autopilot.gains import gain
from tussle.statemachine.autopilot.picture import forget_what_is_brief
from tussle.statemachine.autopilot.playbook import liking
from tussle.statemachine.autopilot.trials import Story, Trial, guarded, trials
from tussle.statemachine.deciding.decide import objection, perform
from tussle.statemachine.kernel.moments import ActionBegun
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Unprompted
from tussle.statemachine.toolkit import turns

T = TypeVar("T")

_KEPT = 5_000
"""Pictures, which take some 30 MB."""
_NO_STORY = Story()


class Outcome(NamedTuple):
    """`gain` is the first combatant's, and `spent` has the actions that each of the two used."""

    chance: float
    gain: float
    after: "Situation"
    spent: tuple[int, int]
    trials: int
    """How many it took to find this out."""


class Option(Struct, frozen=True, gc=False):
    """Its `name` is the same in every situation."""

    name: bytes
    command: Command
    cost: int


class Page:
    """What has been worked out about one picture."""

    def __init__(self, world: Encounter) -> None:
        self.world = world
        self._known: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = work_out()
        found: T = self._known[key]
        return found


class Notebook:
    """What it has kept saves time and changes no choice, so any fights and threads can share one.

    Two threads that work the same thing out get the same result, and either may be kept.
    """

    def __init__(self) -> None:
        self._pages: dict[Hashable, Page] = {}
        self._situations: dict[Hashable, Situation] = {}

    def page(self, world: Encounter) -> Page:
        key = _key(world)
        return self._pages.get(key) or self._pages.setdefault(key, Page(world))

    def situation(self, duel: Encounter) -> "Situation":
        key = _key(duel)
        return self._situations.get(key) or self._situations.setdefault(key, Situation(self, duel))

    def is_full(self) -> bool:
        return len(self._pages) + len(self._situations) > _KEPT


def _key(world: Encounter) -> Hashable:
    """A page keeps its rules alive, so no others can come to have their `id`."""
    setting = id(rules_of(world)), world.house_rules, world.terms
    picture = setting, world.order, world.combatants, world.ground, [z.laid for z in world.zones]
    digest = blake2b(msgpack.encode(picture, order="deterministic")).digest()
    return digest, world.obstacles, tuple(zone.squares for zone in world.zones)


class Situation(Page):
    """Side 0 is whoever pictures it, and side 1 the other.

    Pools are the same in all that follow from it: what happens to them is an outcome's gain.
    """

    def __init__(self, notebook: Notebook, duel: Encounter) -> None:
        super().__init__(duel)
        self._notebook = notebook
        self.sides = tuple(duel.combatants.values())[:2]
        self.gap = self.sides[1].position[0]

    def at_distance(self, gap: int) -> "Situation":
        def work_out() -> Situation:
            duel = self.world.copy()
            duel.who(self.sides[1].id).position = gap, 0
            line_up(duel)
            return self._notebook.situation(duel)

        return self if gap == self.gap else self.recall(("at", gap), work_out)

    def can_act(self, side: int) -> bool:
        return turns.inability(rules_of(self.world), self.sides[side]) is None

    def options(self, side: int, actions: Iterable[str] | None = None) -> list[Option]:
        """Those of the `actions`, or else all."""
        if not self.can_act(side):
            return []
        known: dict[str, tuple[Option, ...]] = self.recall(side, dict)
        found: list[Option] = []
        by_name = rules_of(self.world).by_name
        for name in by_name if actions is None else filter(by_name.__contains__, actions):
            if name not in known:
                known[name] = tuple(guarded(self._options, side, name))
            found += known[name]
        return found

    def _options(self, side: int, name: str) -> list[Option]:
        rules, duel = rules_of(self.world), self._on_the_turn_of(side)
        action, who = rules.by_name[name], duel.who(self.sides[side].id)
        candidates = [] if name == "pass" else list(action.candidates(duel, who))
        if is_own := name in rules.content_actions:
            candidates.sort(key=lambda candidate: -liking(duel, who, candidate))
        found: dict[Hashable, Option] = {}
        for candidate in candidates:
            if candidate.onto or candidate.then_to or candidate.to == who.position:
                continue
            command = replace(candidate, actor=who.id)
            command = on_the_line(command, *self.sides) if command.to else command
            # The other side's many ways to do one thing are guesses, so one of them will do.
            kind = (command.weapon, command.to) if side else _sideless(command)
            if kind in found or command.to == who.position:
                continue
            if objection(duel, who, action, command) is None:
                found[kind] = Option(msgpack.encode(command), command, action.cost_of(command))
                if is_own and command.to is None:
                    break
        return list(found.values())

    def _on_the_turn_of(self, side: int) -> Encounter:
        duel = self.world.__copy__()  # type: ignore[attr-defined]
        duel.turn = self.sides[side].id if duel.terms.turns == "ordered" else None
        return duel  # type: ignore[no-any-return]

    def liking(self, side: int, option: Option) -> int:
        return liking(self.world, self.sides[side], option.command)

    def outcomes(self, option: Option) -> list[Outcome]:
        return self.recall(option.name, lambda: self.play(option.command, perform))

    def rest(self, side: int) -> list[Outcome]:
        """What a turn brings by itself, such as poison, or the end of a stun."""
        return self.recall(
            ("rest", side), lambda: self.play(Command("pass", self.sides[side].id), _idle_turn)
        )

    def play(
        self, command: Command, rule: Callable[[Scene], None], story: Story = _NO_STORY
    ) -> list[Outcome]:
        """The likeliest first. None at all if the picture cannot follow the command or story."""
        played = guarded(trials, self.world, command, rule, story)
        if any(trial.answers for trial in played):
            return []
        sums: dict[tuple[Situation, tuple[int, int]], tuple[float, float, int]] = {}
        for trial in played:
            gained = trial.likelihood * gain(trial.scene)
            spent = trial.spent(self.sides[0].id), trial.spent(self.sides[1].id)
            key = self._after(trial), spent
            chance, total, count = sums.get(key, (0, 0, 0))
            sums[key] = chance + trial.likelihood, total + gained, count + 1
        outcomes = [Outcome(p, total / p, *key, count) for key, (p, total, count) in sums.items()]
        return sorted(outcomes, key=lambda outcome: -outcome.chance)

    def _after(self, trial: Trial) -> "Situation":
        """It uses the trial's state up. Once someone is out, the gain has said it all."""
        duel = trial.scene.state
        for before in self.sides:
            who = duel.combatants[before.id]
            if before.fighting and not who.fighting:
                return self
            forget_what_is_brief(duel, who, but=before.statuses.values())
            if who.id != trial.scene.command.actor:
                who.marks = before.marks
            who.pools, who.actions_left = before.pools, before.actions_left
            who.skips = who.borrowed = who.stride = 0
        duel.turn = None
        line_up(duel)
        old = self.world
        unchanged = (duel.combatants, duel.ground, duel.zones) == (
            old.combatants,
            old.ground,
            old.zones,
        )
        return self if unchanged else self._notebook.situation(duel)


def expected(outcomes: Iterable[Outcome]) -> float:
    return sum(outcome.chance * outcome.gain for outcome in outcomes)


def _sideless(command: Command) -> bytes:
    """The left arm is as good an aim as the right."""
    part = command.part and command.part.removeprefix("left_").removeprefix("right_")
    return msgpack.encode(replace(command, part=part))


def _idle_turn(scene: Scene) -> None:
    who = scene.state.who(scene.command.actor)
    with scene.within(Unprompted()):
        turns.start_turn(scene, who)
        scene.after(ActionBegun(who, scene.command))
        turns.end_turn(scene, who)
        scene.reactions.run_noted(scene)
