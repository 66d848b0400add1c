"""Pictures, with what each command leads to from them. Nothing is worked out twice."""

import logging
from collections.abc import Callable, Hashable
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.picture import forget_what_is_brief, line_up, on_the_line
from tussle.statemachine.autopilot.trials import Story, Trial, trials
from tussle.statemachine.deciding.decide import objection, perform
from tussle.statemachine.kernel.moments import ActionBegun
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Unprompted
from tussle.statemachine.toolkit import turns

log = logging.getLogger(__name__)

T = TypeVar("T")

_KEPT = 20_000
_OPTIONS = 120
_DOWNING = 0.6
"""What it is worth to put someone out of the fight, where all their health is worth 1."""
_NO_STORY = Story()


class Outcome(NamedTuple):
    """`gain` is the first combatant's, and `spent` has the actions that each of the two used."""

    chance: float
    gain: float
    after: "Situation"
    spent: tuple[int, int]


class Option(NamedTuple):
    """Its `name` is the same in every situation."""

    name: bytes
    command: Command
    cost: int


class Notebook:
    """For fights of one setup, on one thread. What it has kept saves time and changes no choice."""

    def __init__(self) -> None:
        self._situations: dict[bytes, Situation] = {}

    def situation(self, duel: Encounter) -> "Situation":
        picture = duel.order, duel.combatants, duel.ground
        key = blake2b(msgpack.encode(picture, order="sorted")).digest()
        if key not in self._situations:
            self._situations[key] = Situation(self, duel)
        return self._situations[key]

    def make_room(self) -> None:
        """Only between decisions, since within one a picture must stay the same situation."""
        if len(self._situations) > _KEPT:
            self._situations.clear()


class Situation:
    """Side 0 is whoever pictures it, and side 1 the other.

    Pools are the same in all that follow from it: what happens to them is an outcome's gain.
    """

    def __init__(self, notebook: Notebook, duel: Encounter) -> None:
        self._notebook, self.duel = notebook, duel
        self.sides = tuple(duel.combatants.values())[:2]
        self.gap = self.sides[1].position[0]
        self._known: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = work_out()
        found: T = self._known[key]
        return found

    def at_distance(self, gap: int) -> "Situation":
        def work_out() -> Situation:
            duel = self.duel.copy()
            duel.who(self.sides[1].id).position = gap, 0
            line_up(duel)
            return self._notebook.situation(duel)

        return self.recall(("at", gap), work_out)

    def can_act(self, side: int) -> bool:
        return turns.inability(rules_of(self.duel), self.sides[side]) is None

    def options(self, side: int) -> list[Option]:
        return self.recall(side, lambda: _guarded(lambda: self._options(side)))

    def _options(self, side: int) -> list[Option]:
        duel, who = self.duel.copy(), self.sides[side]
        duel.turn = who.id if duel.terms.turns == "ordered" else None
        who = duel.who(who.id)
        found: dict[Hashable, Option] = {}
        for action in rules_of(duel).by_name.values() if self.can_act(side) else ():
            for candidate in action.candidates(duel, who):
                command = on_the_line(replace(candidate, actor=who.id), *self.sides)
                # The other side's many ways to do one thing are guesses, so one of them will do.
                kind = (command.action, command.weapon, command.to) if side else _sideless(command)
                if kind in found or command.to == who.position or command.onto or command.then_to:
                    continue
                if action.name != "pass" and objection(duel, who, action, command) is None:
                    found[kind] = Option(msgpack.encode(command), command, action.cost_of(command))
        return list(found.values())[:_OPTIONS]

    def outcomes(self, option: Option) -> list[Outcome]:
        return self.recall(option.name, lambda: self.play(option.command, perform))

    def rest(self, side: int) -> list[Outcome]:
        """What a turn brings by itself, such as poison, or the end of a stun."""
        nothing = Command("pass", self.sides[side].id)
        return self.recall(("rest", side), lambda: self.play(nothing, _idle_turn))

    def play(
        self, command: Command, rule: Callable[[Scene], None], story: Story = _NO_STORY
    ) -> list[Outcome]:
        """The likeliest first. None at all if the picture cannot follow the command or story."""
        played = _guarded(lambda: list(trials(self.duel, command, rule, story)))
        if any(trial.answers for trial in played):
            return []
        sums: dict[tuple[Situation, tuple[int, int]], tuple[float, float]] = {}
        for trial in played:
            gain = self._gain(trial.scene.state)
            key = self._after(trial), (trial.spent(self.sides[0].id), trial.spent(self.sides[1].id))
            chance, total = sums.get(key, (0, 0))
            sums[key] = chance + trial.likelihood, total + trial.likelihood * gain
        outcomes = [Outcome(p, total / p, *key) for key, (p, total) in sums.items()]
        return sorted(outcomes, key=lambda outcome: -outcome.chance)

    def _gain(self, after: Encounter) -> float:
        team = self.sides[0].team
        return sum(
            _change(who, after.combatants[who.id]) * (1 if who.team == team else -1)
            for who in self.sides
        )

    def _after(self, trial: Trial) -> "Situation":
        """Once someone is out, the gain has said it all."""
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
        return self._notebook.situation(duel)


def _sideless(command: Command) -> bytes:
    """The left arm is as good an aim as the right."""
    part = command.part and command.part.removeprefix("left_").removeprefix("right_")
    return msgpack.encode(replace(command, part=part))


def _change(before: Combatant, after: Combatant) -> float:
    """The first pool is health. The others stand before it or beside it, and count for less."""
    change = 0.0
    for n, (pool, full) in enumerate(before.full.items()):
        whole = sum(before.full.values()) if n else full
        change += (after.pools[pool] - before.pools[pool]) / max(whole, 1)
    return max(change, -1) + _DOWNING * (after.fighting - before.fighting)


def _idle_turn(scene: Scene) -> None:
    who = scene.state.who(scene.command.actor)
    with scene.within(Unprompted()):
        turns.start_turn(scene, who)
        scene.after(ActionBegun(who, scene.command))
        turns.end_turn(scene, who)


def _guarded(work: Callable[[], list[T]]) -> list[T]:
    """A picture is partly guessed, so a rule may meet a state in it that no real fight has."""
    try:
        return work()
    except Exception:
        log.debug("A rule failed in the autopilot's picture of a fight.", exc_info=True)
        return []
