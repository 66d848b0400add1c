"""Which zones someone had better keep out of. It is found by stepping into each, in a duel."""

from functools import cached_property, partial
from itertools import islice

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter, Zone
from tussle.statemachine.autopilot.advantage import improvement
from tussle.statemachine.autopilot.duels import PUSHED, duel_of, opponent_of
from tussle.statemachine.autopilot.situations import Notebook, Outcome, Situation, expected
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.scene import Scene

_BEHIND = -1, 0
_HARMLESS = 0.005
_BEARABLE = 0.3
"""What does less harm than this is crossed if there is no way round."""


class Terrain:
    """For one decision of one combatant."""

    def __init__(self, state: Encounter, who: Combatant, notebook: Notebook) -> None:
        self._state, self._who, self._notebook = state, who, notebook

    @cached_property
    def _harm(self) -> dict[str, tuple[float, float]]:
        """By the name of a zone: of entering it, and of each turn in it."""
        state = self._state
        if not state.zones or (enemy := opponent_of(state, self._who)) is None:
            return {}
        duel, found = duel_of(state, self._who, enemy, close=True), {}
        for laid in {zone.laid.zone: zone.laid for zone in state.zones}.values():
            behind = Zone(
                replace(laid, id=1, squares=(), by=None, until=None), frozenset({_BEHIND})
            )
            outside = self._notebook.situation(replace(duel, zones=(behind,)))
            step = Command("move", outside.sides[0].id)
            entered = outside.recall("stepping back", partial(outside.play, step, _step_back))
            found[laid.zone] = _harm_of(outside, entered)
        return found

    def _squares(self, worse_than: float, kind: int = 0) -> frozenset[Square]:
        harmful = {name for name, harm in self._harm.items() if harm[kind] > worse_than}
        zones = (zone.squares for zone in self._state.zones if zone.laid.zone in harmful)
        return frozenset().union(*zones)

    @cached_property
    def hazards(self) -> frozenset[Square]:
        return self._squares(_HARMLESS)

    @cached_property
    def deadly(self) -> frozenset[Square]:
        return self._squares(_BEARABLE)

    def hurts_to_stay(self) -> bool:
        here = self._who.position
        return here in self.hazards and here in self._squares(_HARMLESS, kind=1)

    def lies_behind(self, who: Combatant, origin: Square) -> bool:
        """Whether a hazard is under them, or where a push or a retreat from `origin` leads."""
        if not self._state.zones:
            return False
        beyond = islice(grid.away(who.position, origin), PUSHED)
        return not self.hazards.isdisjoint((who.position, *beyond))

    def is_safe(self, command: Command, hazards: frozenset[Square] | None = None) -> bool:
        """Whether the actor's own moves in it keep clear of them."""
        hazards, start = self.hazards if hazards is None else hazards, self._who.position
        if not hazards:
            return True
        rules = rules_of(self._state)
        action = rules.by_name.get(command.action)
        walks = command.action not in rules.content_actions or (action and action.like)
        for to in filter(None, (command.to, command.then_to)):
            if not hazards.isdisjoint(grid.way(self._state, start, to) if walks else (to,)):
                return False
            start = to
        return True


def _harm_of(outside: Situation, entered: list[Outcome]) -> tuple[float, float]:
    if not entered:
        return 0, 0
    inside = entered[0].after
    each_turn = expected(outside.rest(0)) - expected(inside.rest(0))
    at_once = each_turn - expected(entered)
    if at_once <= _HARMLESS:
        states = outside.sides[0].states()
        changed = (o for o in entered if o.after.sides[0].states() != states)
        at_once -= sum(o.chance * improvement(outside, o.after) for o in changed)
    return at_once, each_turn


def _step_back(scene: Scene) -> None:
    scene.move(scene.state.who(scene.command.actor), _BEHIND, "move")
    scene.reactions.run_noted(scene)
