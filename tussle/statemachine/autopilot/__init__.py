"""Plays a combatant that nobody is playing, at one of three levels."""

from collections.abc import Sequence
from random import Random

from tussle.events.commands import AutopilotLevel, Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.footwork import with_footwork
from tussle.statemachine.autopilot.foresight import by_foresight
from tussle.statemachine.autopilot.habits import by_habit
from tussle.statemachine.autopilot.situations import Notebook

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
    who, notebook = state.who(options[0].actor), notebook or _shared_notebook()
    if len(options) == 1:
        return options[0]
    if (who.autopilot_level or level) == "dim" and random.random() < _BLUNDERS:
        return by_habit(state, _what_comes_to_mind(options, random), random, notebook)
    best = looks_ahead(state, who, level) and by_foresight(state, options, random, notebook)
    chosen = best or by_habit(state, options, random, notebook)
    return chosen if state.pending else with_footwork(state, who, chosen)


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
