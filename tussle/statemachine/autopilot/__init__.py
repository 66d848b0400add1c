"""Plays a combatant that nobody is playing, at one of three levels."""

from collections.abc import Sequence
from random import Random

from tussle.events.commands import AutopilotLevel, Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.approach import Approach
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import opponent_of
from tussle.statemachine.autopilot.footwork import with_footwork
from tussle.statemachine.autopilot.foresight import by_foresight
from tussle.statemachine.autopilot.habits import by_habit
from tussle.statemachine.autopilot.search import is_move
from tussle.statemachine.autopilot.situations import Notebook
from tussle.statemachine.kernel.overlay import rules_of

__all__ = ["CROWD", "Notebook", "choose", "looks_ahead"]

CROWD = 20
"""With more combatants than this still fighting, `sharp` plays as `plain` does."""
_BLUNDERS = 0.4

_shared = [Notebook()]


def choose(
    state: Encounter,
    options: Sequence[Command],
    random: Random,
    level: AutopilotLevel = "plain",
    notebook: Notebook | None = None,
) -> Command:
    """One of `options`, which are all one combatant's, perhaps with other squares.

    `level` is for a combatant that has none of its own. With no `notebook`, it uses the process's.
    """
    if len(options) == 1:
        return options[0]
    who = state.who(options[0].actor)
    decision = Decision(state, who, random, notebook or _shared_notebook())
    if (who.autopilot_level or level) == "dim" and random.random() < _BLUNDERS:
        return by_habit(decision, _what_comes_to_mind(options, random))
    chosen = (
        _out_of_harm(decision, options)
        or (looks_ahead(state, who, level) and by_foresight(decision, options))
        or by_habit(decision, options)
    )
    return chosen if state.pending else with_footwork(decision, chosen)


def _out_of_harm(decision: Decision, options: Sequence[Command]) -> Command | None:
    """Nobody stays in a zone that hurts at every turn."""
    if decision.state.pending or not decision.terrain.hurts_to_stay():
        return None
    own = rules_of(decision.state).content_actions
    moves = [option for option in options if is_move(option) and option.action not in own]
    enemy = opponent_of(decision.state, decision.who)
    return Approach(decision, enemy, moves).out_of_harm() if enemy else None


def looks_ahead(state: Encounter, who: Combatant, level: AutopilotLevel = "plain") -> bool:
    """Whether its choices are of the costly kind."""
    sharp = (who.autopilot_level or level) == "sharp"
    return sharp and sum(other.fighting for other in state.combatants.values()) <= CROWD


def _shared_notebook() -> Notebook:
    """A full one is replaced and not emptied, since another thread may be deciding with it."""
    if _shared[0].is_full():
        _shared[0] = Notebook()
    return _shared[0]


def _what_comes_to_mind(options: Sequence[Command], random: Random) -> list[Command]:
    """One option at random, or doing nothing."""
    return [random.choice(options), *(o for o in options if o.action in ("pass", "decline"))]
