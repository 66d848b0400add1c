"""Whether it pays to back away from an enemy.

The search cannot tell, since it pictures each side acting while the other stands still. A flight
and the chase after it cost both sides the same time, so all that they change is the distance.
"""

from math import ceil

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.autopilot.search import best_attacks, harm_per_action, is_move
from tussle.statemachine.autopilot.situations import Situation
from tussle.statemachine.overlay import rules_of

_WORTHWHILE = 0.05
"""By how much one's share of all the harm must grow."""


def gain_by_flight(
    state: Encounter, situation: Situation, enemy: Combatant, option: Command
) -> float:
    """Above zero if the option is a flight that wins a better shot, once the enemy has followed.

    An enemy is taken to be only as fast as they have shown. If that is wrong, the chase shows it.
    """
    rules, who = rules_of(state), state.who(option.actor)
    if not (option.to and is_move(option) and rules.by_name[option.action].cost_of(option)):
        return 0
    # Everyone is told how many actions everyone has in a round.
    pace = enemy.stride * rules.actions_per_round(enemy) / rules.actions_per_round(who)
    gap = grid.distance(option.to, enemy.position) - ceil(pace)
    if gap <= situation.gap:
        return 0
    return situation.recall(("flight", gap), lambda: _gain_at(situation, gap))


def _gain_at(here: Situation, gap: int) -> float:
    if not (danger := _best_harm(here, 1)):
        return 0
    there = here.at_distance(gap)
    if not (shot := _best_harm(there, 0, from_the_spot=True)):
        return 0
    now = _best_harm(here, 0)
    growth = shot / (shot + _best_harm(there, 1)) - now / (now + danger)
    return growth * shot if growth > _WORTHWHILE else 0


def _best_harm(situation: Situation, side: int, *, from_the_spot: bool = False) -> float:
    options = [o for o in situation.options(side) if not (from_the_spot and o.command.to)]
    best = best_attacks(situation, side, options)
    return harm_per_action(situation, best[0]) if best else 0
