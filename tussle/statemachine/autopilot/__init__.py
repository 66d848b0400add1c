"""Plays a combatant that nobody is playing, at one of three levels."""

from collections.abc import Sequence
from random import Random

from tussle.events.commands import AutopilotLevel, Command
from tussle.projections.state import Encounter
from tussle.statemachine.autopilot.foresight import by_foresight
from tussle.statemachine.autopilot.habits import by_habit
from tussle.statemachine.autopilot.situations import Notebook

__all__ = ["CROWD", "Notebook", "choose"]

CROWD = 20
"""With more combatants than this still fighting, `sharp` plays as `plain` does."""
_BLUNDERS = 0.4


def choose(
    state: Encounter,
    options: Sequence[Command],
    random: Random,
    level: AutopilotLevel = "plain",
    notebook: Notebook | None = None,
) -> Command:
    """One of `options`, which are all one combatant's. With nothing worth doing, it passes.

    `level` is for a combatant that has none of its own.
    """
    level = state.who(options[0].actor).autopilot_level or level
    looks_ahead = level == "sharp" and sum(w.fighting for w in state.combatants.values()) <= CROWD
    if looks_ahead and (best := by_foresight(state, options, notebook or Notebook())):
        return best
    if level == "dim" and random.random() < _BLUNDERS:
        options = _what_comes_to_mind(options, random)
    return by_habit(state, options, random)


def _what_comes_to_mind(options: Sequence[Command], random: Random) -> list[Command]:
    """One option at random, or doing nothing."""
    return [random.choice(options), *(o for o in options if o.action in ("pass", "decline"))]
