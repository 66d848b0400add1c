"""Whether it pays to back away from an enemy, or to stay away.

The search cannot tell, since it pictures each side acting while the other stands still. A flight
and the chase after it cost both sides the same time, so all that they change is the distance.
"""

from math import ceil

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.search import (
    best_attacks,
    harm_per_action,
    is_move,
    likely_options,
)
from tussle.statemachine.autopilot.situations import Situation
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of

_WORTHWHILE = 0.05
"""By how much one's share of all the harm must grow."""
_FEEBLE = 1 / 3
"""A shot that does less than this part of one's best blow is no reason to keep away."""


def gain_by_flight(
    state: Encounter, situation: Situation, enemy: Combatant, option: Command
) -> float:
    """Above zero if the option is a flight that wins a better shot, once the enemy has followed.

    An enemy is taken to be only as fast as they have shown. If that is wrong, the chase shows it.
    """
    rules, who = rules_of(state), state.who(option.actor)
    if not (option.to and is_move(option) and rules.by_name[option.action].cost_of(option)):
        return 0
    if not enemy.stride and situation.gap > 1:
        return 0  # They have shown no wish to come close, and may be shooting too.
    # Everyone is told how many actions everyone has in a round.
    pace = enemy.stride * rules.actions_per_round(enemy) / rules.actions_per_round(who)
    gap = grid.distance(option.to, enemy.position) - ceil(pace)
    if gap <= situation.gap or not _is_worth_keeping(far := situation.at_distance(gap)):
        return 0
    growth = _share(far) - _share(situation)
    return growth * _best_shot(far) if growth > _WORTHWHILE else 0


def gives_up_distance(situation: Situation, enemy: Combatant, option: Command) -> bool:
    """Whether it closes a gap that is worth keeping, by a move or by a charge."""
    closes = option.to is not None and grid.distance(option.to, enemy.position) < situation.gap
    return closes and _is_worth_keeping(situation)


def _is_worth_keeping(far: Situation) -> bool:
    in_range = any(option.command.target and not option.command.to for option in far.options(0))
    if not (in_range and (shot := _best_shot(far))):
        return False
    close = far.at_distance(1)
    return shot > _FEEBLE * _best_harm(close, 0) and _share(far) > _share(close) + _WORTHWHILE


def _share(situation: Situation) -> float:
    """One's own part of the harm, if each side makes its best attack."""
    ours, theirs = _best_harm(situation, 0), _best_harm(situation, 1)
    return ours / (ours + theirs) if theirs else 1


def _best_shot(situation: Situation) -> float:
    return _best_harm(situation, 0, from_the_spot=True)


def _best_harm(situation: Situation, side: int, *, from_the_spot: bool = False) -> float:
    def work_out() -> float:
        options = [
            o for o in likely_options(situation, side) if not (from_the_spot and o.command.to)
        ]
        best = best_attacks(situation, side, options)
        return harm_per_action(situation, best[0]) if best else 0

    return situation.recall(("harm", side, from_the_spot), work_out)
